//! Records written field by field, as CSV or JSON Lines, where their own text will not do.

use super::outline::Outline;
use super::place::Place;
use super::row::{Row, Value};
use super::text::Syntax;
use crate::io::original::ExtraField;

pub(super) struct Rebuilt {
    pub outline: Outline,
    pub syntax: Syntax,
}

impl Rebuilt {
    pub fn header(&self) -> Vec<u8> {
        let Outline { kept, own, .. } = &self.outline;
        self.syntax.header(kept.iter().chain(own.iter().map(|own| &own.name)).map(String::as_str))
    }

    /// `values` are those of the outline's own columns. Writes nothing if it fails.
    pub fn push<'a>(
        &self,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        row: &dyn Row,
        values: impl Iterator<Item = Value<'a>>,
    ) -> Result<(), ExtraField> {
        let data = self.outline.kept_data(place, row)?;
        let mut line = self.syntax.line(out);
        self.outline.kept.iter().zip(data).for_each(|(name, datum)| line.push_kept(name, &datum));
        self.outline.own.iter().zip(values).for_each(|(own, value)| line.push(&own.name, value));
        line.end();
        Ok(())
    }
}

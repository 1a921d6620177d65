//! What stands above a command's results.

use anyhow::{Context, Result, ensure};

use super::shard::Shard;
use crate::io::parse::{Delimiter, Format, Layout, Schema};
use crate::io::render::push_field;

pub(super) enum Heading {
    /// The command's own.
    Fixed(Vec<u8>),
    /// The input's own, since its records are copied.
    Copied,
    /// The input's own, with names for the fields that its records gain.
    Extended(Vec<&'static str>),
}

/// Gives a run one heading, however many inputs and shards it has.
#[derive(Default)]
pub(super) struct Headings {
    /// Of the first input that has records, with what goes before an appended field.
    first: Option<(Layout, Schema, Option<Delimiter>)>,
    is_written: bool,
}

impl Headings {
    pub fn first_layout(&self) -> Option<Layout> {
        self.first.as_ref().map(|&(layout, ..)| layout)
    }

    /// What to write above the results of the next input.
    pub fn next(
        &mut self,
        heading: &Heading,
        format: &Format,
        shard: Option<Shard>,
    ) -> Result<Vec<u8>> {
        let text = match heading {
            Heading::Fixed(text) => text.clone(),
            Heading::Copied => format.preamble.clone(),
            Heading::Extended(names) => extend(format, names)?,
        };
        if !format.is_empty {
            let delimiter = format.header.map(|header| header.delimiter);
            let (layout, schema, first_delimiter) =
                self.first.get_or_insert((format.layout, format.schema.clone(), delimiter));
            let is_alike = *layout == format.layout
                && schema.admits(&format.schema)
                && (*first_delimiter == delimiter || matches!(heading, Heading::Copied));
            ensure!(
                is_alike || matches!(heading, Heading::Fixed(_)),
                "its layout, separator, header or keys are not the first input's, so their records cannot share a file; run `ninefold convert` first"
            );
        }
        // A document is copied whole, so each has its own heading.
        if let (Heading::Copied, Some(envelope)) = (heading, &format.envelope) {
            ensure!(
                shard.is_none(),
                "--shard cannot copy the records of a JSON or XML document; run `ninefold convert --to jsonl` first"
            );
            return Ok(if envelope.keeps_preamble { text } else { Vec::new() });
        }
        let is_first = !self.is_written;
        self.is_written |= !text.is_empty() || !format.is_empty;
        Ok(if is_first && shard.is_none_or(Shard::is_first) { text } else { Vec::new() })
    }
}

/// An input's preamble, with `names` added to its header if it has one.
fn extend(format: &Format, names: &[&str]) -> Result<Vec<u8>> {
    let header = format
        .header
        .context("--append needs one puzzle a line; run `ninefold convert --to csv` first")?;
    let Some(end) = header.names_end else { return Ok(format.preamble.clone()) };
    let (above, below) = format.preamble.split_at(end);
    let mut extended = above.to_vec();
    for name in names {
        let name = format.unused_name(name);
        extended.push(header.delimiter.0);
        push_field(&mut extended, name.as_bytes(), header.delimiter);
    }
    extended.extend_from_slice(below);
    Ok(extended)
}

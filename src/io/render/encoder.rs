//! The forms that rows are written in, and the choice among them.

use std::fmt::Display;

use super::appended::Appended;
use super::grids::{Grids, Style};
use super::place::Place;
use super::row::{Fields, Judgement, Kind, Row, Value};
use super::table::{Table, TableStyle};
use super::text::{push_plain, push_text};
use crate::grid::cell_value;
use crate::io::parse::{Format, Layout, Refusal, Remedy};

/// How a [`Writer`](crate::io::Writer) writes rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A grid for each row, and its answer if there is a second field. Where a row has no grid,
    /// the puzzle is written as given, with its reason.
    Grids(Style),
    /// The same, in the layout of the first input.
    GridsAsRead,
    /// Each puzzle's number, its values, its status and its reason.
    Table(TableStyle),
    /// Each row's values alone on a line, with spaces between them.
    Plain,
    /// Each one-line record unchanged, and then its values. A row that fails has its status and
    /// reason in their place.
    Appended,
    /// Each one-line record unchanged, and then its values, its status and its reason.
    AppendedWithStatus,
    /// The record of each row, byte for byte, under the input's own header.
    Copied,
}

/// What a [`Writer`](crate::io::Writer) writes, and how.
#[derive(Clone, Debug)]
pub struct WriteOptions {
    pub(in crate::io) form: Form,
    fields: Fields,
    blank: Option<u8>,
    longest_name: Option<usize>,
    /// If the output is one of several parts: whether it is the first.
    pub(in crate::io) part: Option<bool>,
}

impl WriteOptions {
    /// For rows that have these `fields`.
    pub fn new(form: Form, fields: Fields) -> Self {
        Self { form, fields, blank: None, longest_name: None, part: None }
    }

    /// Writes the blanks of grids as `blank`. `None` unless it is one of `. 0 - _ x X *`, which
    /// read back.
    pub fn with_blank(self, blank: char) -> Option<Self> {
        let blank = u8::try_from(blank).ok().filter(|&blank| cell_value(blank) == Some(0))?;
        Some(Self { blank: Some(blank), ..self })
    }

    /// For the results of several inputs, whose longest name has this length: a text table opens
    /// with a column for the name, and elsewhere a damaged record gives it.
    #[must_use]
    pub fn with_input_names(self, longest: usize) -> Self {
        Self { longest_name: Some(longest), ..self }
    }

    /// For one of several outputs that will be joined. Only the first has a header.
    #[must_use]
    pub fn as_part(self, is_first: bool) -> Self {
        Self { part: Some(is_first), ..self }
    }
}

/// The input that rows come from.
#[derive(Clone, Copy)]
pub(in crate::io) struct Origin<'a> {
    pub name: &'a str,
    pub format: &'a Format,
    /// The layout of the first input that had records.
    pub first_layout: Layout,
}

/// Writes the rows of one input.
pub(in crate::io) struct Encoder {
    shape: Shape,
    fields: usize,
    /// What goes before the cause of a damaged record, where nothing else names its file.
    file_prefix: String,
    /// What stands above the rows.
    pub heading: Vec<u8>,
}

enum Shape {
    Grids(Grids),
    Table(Table),
    Plain,
    Appended(Appended),
    AppendedWithStatus(Appended),
    /// A record of a document leaves its line ends to the envelope.
    Copied {
        is_document: bool,
    },
}

impl Encoder {
    /// `origin` is `None` for rows that were not read.
    pub fn new(options: &WriteOptions, origin: Option<Origin<'_>>) -> Result<Self, Refusal> {
        let (name, format) =
            (origin.map_or("", |origin| origin.name), origin.map(|origin| origin.format));
        let fields = &options.fields;
        let grids = |style| {
            let are_grids = fields.all.iter().all(|field| field.kind == Kind::Grid);
            if !are_grids || !matches!(fields.all.len(), 1 | 2) {
                return Err(Refusal::new("a layout of grids takes one or two fields, both grids"));
            }
            let grids =
                Grids::new(style, fields, options.blank, format.map(|format| format.layout));
            Ok((grids.header(), Shape::Grids(grids)))
        };
        let appended = |shape: fn(Appended) -> Shape, more: &[&'static str]| {
            let (format, header) =
                format.and_then(|format| Some((format, format.header?))).ok_or_else(|| {
                    Refusal::new("adding fields needs one puzzle a line")
                        .with(Remedy::ConvertToLines)
                })?;
            let names = fields.all.iter().map(|field| field.name).chain(more.iter().copied());
            Ok::<_, Refusal>((Appended(header).header(format, names), shape(Appended(header))))
        };
        let (heading, shape) = match options.form {
            Form::Grids(style) => grids(style)?,
            Form::GridsAsRead => {
                grids(origin.map_or(Style::Line, |origin| origin.first_layout.into()))?
            }
            Form::Table(style) => {
                let table = Table::new(style, &fields.all, name, options.longest_name);
                (table.header(), Shape::Table(table))
            }
            Form::Plain => (Vec::new(), Shape::Plain),
            Form::Appended => appended(Shape::Appended, &[])?,
            Form::AppendedWithStatus => appended(Shape::AppendedWithStatus, &["status", "reason"])?,
            Form::Copied => {
                let format =
                    format.ok_or_else(|| Refusal::new("only what was read can be copied"))?;
                (format.preamble.clone(), Shape::Copied { is_document: format.envelope.is_some() })
            }
        };
        let file_prefix = options.longest_name.map(|_| format!("{name}: ")).unwrap_or_default();
        Ok(Self { shape, fields: fields.all.len(), file_prefix, heading })
    }

    #[inline(always)]
    pub fn push(&self, out: &mut Vec<u8>, place: &Place<'_>, row: &impl Row) {
        self.push_all(out, std::iter::once((*place, row)));
    }

    /// The forms that keep up with the engine have a loop each, so that each computes only the
    /// parts of a place that it writes.
    #[inline(always)]
    pub fn push_all<'a>(
        &self,
        out: &mut Vec<u8>,
        rows: impl Iterator<Item = (Place<'a>, impl Row)>,
    ) {
        match &self.shape {
            Shape::Grids(grids) if grids.are_bare_lines() => {
                for (place, row) in rows {
                    match (row.value(0), row.judgement().reason) {
                        (grid @ Value::Grid(_), None) => push_line(out, grid),
                        _ => self.push_any(out, place, &row, row.judgement()),
                    }
                }
            }
            Shape::Table(table) if table.is_bare_text() => {
                for (place, row) in rows {
                    Table::push_bare(out, place.number, row.judgement());
                }
            }
            Shape::Plain if self.fields == 1 => {
                for (place, row) in rows {
                    match row.judgement().reason {
                        None => push_line(out, row.value(0)),
                        Some(_) => self.push_any(out, place, &row, row.judgement()),
                    }
                }
            }
            _ => rows.for_each(|(place, row)| self.push_any(out, place, &row, row.judgement())),
        }
    }

    /// Writes what stands in for a record that could not be read.
    pub fn push_malformed(&self, out: &mut Vec<u8>, place: &Place<'_>, cause: &dyn Display) {
        let named = format!("{}{cause}", self.file_prefix);
        match &self.shape {
            Shape::Grids(grids) => grids.push_malformed(out, place.is_first, &named),
            Shape::Plain | Shape::Appended(_) => {
                self.push_any(out, *place, &(), Judgement::malformed(&named));
            }
            _ => self.push_any(out, *place, &(), Judgement::malformed(cause)),
        }
    }

    fn push_any(
        &self,
        out: &mut Vec<u8>,
        place: Place<'_>,
        row: &dyn Row,
        judgement: Judgement<'_>,
    ) {
        let (place, values) = (&place, (0..self.fields).map(|field| row.value(field)));
        let Judgement { status, reason, .. } = judgement;
        match (&self.shape, reason) {
            (Shape::Grids(grids), _) => grids.push(out, place, row, reason),
            (Shape::Table(table), _) => table.push(out, place, row, judgement),
            (Shape::Plain, Some(reason)) => push_text(out, format_args!("{status} # {reason}\n")),
            (Shape::Plain, None) => {
                for (field, value) in values.enumerate() {
                    out.extend((field > 0).then_some(b' '));
                    push_plain(out, value);
                }
                out.push(b'\n');
            }
            (Shape::Appended(appended), Some(reason)) => {
                let failure = format!("{status}: {reason}");
                let values =
                    [Value::Text(&failure)].into_iter().chain(std::iter::repeat(Value::Missing));
                appended.push(out, place, values.take(self.fields));
            }
            (Shape::Appended(appended), None) => appended.push(out, place, values),
            (Shape::AppendedWithStatus(appended), _) => {
                let judgement = [Value::Text(status), reason.map_or(Value::Missing, Value::Shown)];
                appended.push(out, place, values.chain(judgement));
            }
            (&Shape::Copied { is_document }, _) => {
                let (text, end) = place.text_and_end();
                out.extend_from_slice(text);
                out.extend_from_slice(if is_document { b"" } else { end });
            }
        }
    }
}

#[inline(always)]
fn push_line(out: &mut Vec<u8>, value: Value<'_>) {
    push_plain(out, value);
    out.push(b'\n');
}

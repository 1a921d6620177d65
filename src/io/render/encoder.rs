//! Rows as text: the shape that a form takes for one input.

use std::fmt::Display;

use super::appended::Appended;
use super::form::{Origin, OutputFormat, WriteOptions};
use super::grids::{GridStyle, Grids};
use super::outline::Outline;
use super::place::Place;
use super::rebuilt::Rebuilt;
use super::respell::Respeller;
use super::row::{Judgement, Kind, Row, Value};
use super::table::Table;
use super::text::{Syntax, push_plain, push_text};
use crate::io::original::ExtraField;
use crate::io::parse::{Delimiter, Envelope, Layout, Refusal};

/// Writes the rows of one input.
pub(in crate::io) struct Encoder {
    shape: Shape,
    form: OutputFormat,
    fields: usize,
    /// What goes before the cause of a damaged record, where nothing else names its file.
    file_prefix: String,
    /// What stands above the rows.
    pub heading: Vec<u8>,
    /// If the records of a document are copied. They leave their line ends to this.
    pub envelope: Option<Envelope>,
}

enum Shape {
    Grids(Grids),
    Table(Table),
    Columns(Table),
    Plain,
    Appended(Appended),
    Copied(Option<Respeller>),
    Rebuilt(Rebuilt),
}

impl Encoder {
    /// `origin` is `None` for rows that were not read.
    pub fn new(options: &WriteOptions, origin: Option<Origin<'_>>) -> Result<Self, Refusal> {
        let (name, format) =
            (origin.map_or("", |origin| origin.name), origin.map(|origin| origin.format));
        let fields = &options.fields;
        let grids = |style: Option<GridStyle>| {
            let are_grids = fields.all.iter().all(|field| field.kind == Kind::Grid);
            if !are_grids || !matches!(fields.all.len(), 1 | 2) {
                return Err(Refusal::new("a layout of grids takes one or two fields, both grids"));
            }
            let as_read = origin.map_or(GridStyle::Line, |origin| origin.first_layout.into());
            let layout = format.map(|format| format.layout);
            let grids = Grids::new(style.unwrap_or(as_read), fields, options.blank, layout);
            Ok((grids.header(), Shape::Grids(grids)))
        };
        let appended = |more: &[&'static str]| {
            let names = fields.all.iter().map(|field| field.name).chain(more.iter().copied());
            Appended::new(format, names).map(|(shape, heading)| (heading, Shape::Appended(shape)))
        };
        let rebuilt = |syntax| {
            let rebuilt = Rebuilt { outline: Outline::new(options, origin)?, syntax };
            Ok::<_, Refusal>((rebuilt.header(), Shape::Rebuilt(rebuilt)))
        };
        let table = |style| Table::new(style, &fields.all, name, options.longest_name);
        let has_no_text = format.is_some_and(|format| format.layout.is_columnar());
        let has_fields = format.is_some_and(|it| matches!(it.layout, Layout::Line | Layout::Json));
        let syntax = options.syntax.unwrap_or(Syntax::Delimited(Delimiter::COMMA));
        let is_json = format.is_some_and(|format| format.layout == Layout::Json);
        let is_renamed = options.syntax.is_some() && matches!(syntax, Syntax::Json) != is_json;
        let (heading, shape) = match options.form {
            OutputFormat::Grids(style) => grids(Some(style))?,
            OutputFormat::GridsAsRead => grids(None)?,
            OutputFormat::Table(style) => (table(style).header(), Shape::Table(table(style))),
            OutputFormat::Columns(style) => {
                (table(style).bare_header(), Shape::Columns(table(style)))
            }
            OutputFormat::Plain => (Vec::new(), Shape::Plain),
            OutputFormat::Replaced(Some(GridStyle::Csv)) => {
                rebuilt(Syntax::Delimited(Delimiter::COMMA))?
            }
            OutputFormat::Replaced(Some(GridStyle::Jsonl)) => rebuilt(Syntax::Json)?,
            OutputFormat::Replaced(None) if has_fields && is_renamed => rebuilt(syntax)?,
            OutputFormat::Replaced(style) if !has_fields && !has_no_text => grids(style)?,
            OutputFormat::Replaced(Some(style)) if style != GridStyle::Line => {
                return Err(Refusal::new("a grid of nine lines has no room for further fields"));
            }
            _ if has_no_text => rebuilt(syntax)?,
            OutputFormat::Appended => appended(&[])?,
            OutputFormat::AppendedWithStatus => appended(&["status", "reason"])?,
            OutputFormat::Copied | OutputFormat::Replaced(_) => {
                let preamble = format.ok_or_else(OutputFormat::needs_input)?.preamble.clone();
                (preamble, Shape::Copied(options.respeller()))
            }
        };
        let is_copied = matches!(shape, Shape::Copied(_));
        Ok(Self {
            shape,
            form: options.form,
            fields: fields.all.len(),
            file_prefix: options.longest_name.map(|_| format!("{name}: ")).unwrap_or_default(),
            heading,
            envelope: format.filter(|_| is_copied).and_then(|format| format.envelope.clone()),
        })
    }

    /// Whether a row may be refused, so that [`Encoder::push_all`] will not do.
    pub fn can_refuse(&self) -> bool {
        matches!(self.shape, Shape::Rebuilt(_))
    }

    #[inline(always)]
    pub fn push(
        &self,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        row: &impl Row,
    ) -> Result<(), ExtraField> {
        if self.can_refuse() {
            return self.push_any(out, *place, row, row.judgement());
        }
        self.push_all(out, std::iter::once((*place, row)));
        Ok(())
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
                        _ => _ = self.push_any(out, place, &row, row.judgement()),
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
                        Some(_) => _ = self.push_any(out, place, &row, row.judgement()),
                    }
                }
            }
            _ => rows.for_each(|(place, row)| _ = self.push_any(out, place, &row, row.judgement())),
        }
    }

    /// Writes what stands in for a record that could not be read.
    pub fn push_malformed(
        &self,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        cause: &dyn Display,
    ) -> Result<(), ExtraField> {
        let named = format!("{}{cause}", self.file_prefix);
        if let Shape::Grids(grids) = &self.shape {
            grids.push_malformed(out, place.is_first, &named);
            return Ok(());
        }
        let is_bare = matches!(self.form, OutputFormat::Plain | OutputFormat::Appended);
        self.push_any(out, *place, &(), Judgement::malformed(if is_bare { &named } else { cause }))
    }

    fn push_any(
        &self,
        out: &mut Vec<u8>,
        place: Place<'_>,
        row: &dyn Row,
        judgement: Judgement<'_>,
    ) -> Result<(), ExtraField> {
        let (place, Judgement { status, reason, .. }) = (&place, judgement);
        let failure = reason.filter(|_| self.form == OutputFormat::Appended);
        let failure = failure.map(|reason| format!("{status}: {reason}"));
        let values = (0..self.fields).map(|field| match &failure {
            Some(failure) if field == 0 => Value::Text(failure),
            Some(_) => Value::Missing,
            None => row.value(field),
        });
        let verdict = [Value::Text(status), reason.map_or(Value::Missing, Value::Shown)];
        let verdict = verdict.into_iter().filter(|_| self.form == OutputFormat::AppendedWithStatus);
        match (&self.shape, reason) {
            (Shape::Grids(grids), _) => grids.push(out, place, row, reason),
            (Shape::Table(table), _) => table.push(out, place, row, judgement),
            (Shape::Columns(table), _) => table.push_values(out, row),
            (Shape::Plain, Some(reason)) => push_text(out, format_args!("{status} # {reason}\n")),
            (Shape::Plain, None) => {
                for (field, value) in values.enumerate() {
                    out.extend((field > 0).then_some(b' '));
                    push_plain(out, value);
                }
                out.push(b'\n');
            }
            (Shape::Appended(appended), _) => appended.push(out, place, values.chain(verdict)),
            (Shape::Rebuilt(rebuilt), _) => rebuilt.push(out, place, row, values.chain(verdict))?,
            (&Shape::Copied(respeller), _) => {
                let (text, end) = place.text_and_end();
                match respeller {
                    Some(respeller) => place.push_respelled(out, respeller, row),
                    None => out.extend_from_slice(text),
                }
                out.extend_from_slice(if self.envelope.is_some() { b"" } else { end });
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn push_line(out: &mut Vec<u8>, value: Value<'_>) {
    push_plain(out, value);
    out.push(b'\n');
}

//! Giving an output one heading, however many inputs and parts it has.

use crate::io::parse::{Delimiter, Format, Layout, Refusal, Remedy, Schema};
use crate::io::render::{Form, WriteOptions};

#[derive(Default)]
pub(super) struct Headings {
    /// Of the first input that has records, with what goes before an appended field.
    first: Option<(Layout, Schema, Option<Delimiter>)>,
    is_written: bool,
    /// The heading of an input with no records, which the records of a later one need not fit.
    pub fallback: Vec<u8>,
}

impl Headings {
    pub fn first_layout(&self) -> Option<Layout> {
        self.first.as_ref().map(|&(layout, ..)| layout)
    }

    /// Whether `heading` is to be written above the rows of the next input, or of none.
    pub fn admit(
        &mut self,
        heading: &[u8],
        format: Option<&Format>,
        options: &WriteOptions,
    ) -> Result<bool, Refusal> {
        let has_records = format.is_none_or(|format| !format.is_empty);
        if let Some(format) = format.filter(|_| has_records) {
            self.ensure_alike(format, options.form)?;
        }
        // A document is copied whole, so each has its own heading.
        let envelope = format.and_then(|format| format.envelope.as_ref());
        if let (Form::Copied, Some(envelope)) = (options.form, envelope) {
            if options.part.is_some() {
                let cause = "the records of a JSON or XML document cannot be copied in parts";
                return Err(Refusal::new(cause).with(Remedy::ConvertToLines));
            }
            self.fallback.clear();
            return Ok(envelope.keeps_preamble);
        }
        let is_due = !self.is_written && options.part != Some(false);
        let is_own =
            matches!(options.form, Form::Copied | Form::Appended | Form::AppendedWithStatus);
        if is_own && !has_records {
            if is_due && self.fallback.is_empty() {
                self.fallback = heading.to_vec();
            }
            return Ok(false);
        }
        (self.is_written, self.fallback) = (true, Vec::new());
        Ok(is_due)
    }

    fn ensure_alike(&mut self, format: &Format, form: Form) -> Result<(), Refusal> {
        let delimiter = format.header.map(|header| header.delimiter);
        let (layout, schema, first_delimiter) =
            self.first.get_or_insert((format.layout, format.schema.clone(), delimiter));
        let is_alike = *layout == format.layout && schema.admits(&format.schema);
        let fits = match form {
            Form::Copied => is_alike,
            Form::Appended | Form::AppendedWithStatus => is_alike && *first_delimiter == delimiter,
            Form::Grids(_) | Form::GridsAsRead | Form::Table(_) | Form::Plain => true,
        };
        let cause = "its layout, separator, header or keys are not the first input's, so their records cannot share a file";
        if fits { Ok(()) } else { Err(Refusal::new(cause).with(Remedy::ConvertToLines)) }
    }
}

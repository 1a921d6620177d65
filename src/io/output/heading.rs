//! Giving an output one heading, however many inputs and parts it has.

use crate::io::parse::{Delimiter, Envelope, Format, Layout, Refusal, Remedy, Schema};
use crate::io::render::{Encoder, Origin, OutputFormat, TextKind, WriteOptions};

/// How an output holds the records that it keeps.
#[derive(Clone, Copy)]
pub(super) enum Records<'a> {
    AsText,
    InDocument(&'a Envelope),
    /// In columns, so that their fields must have one order.
    ByField,
}

impl<'a> Records<'a> {
    fn in_text(encoder: &'a Encoder) -> Self {
        let plain = if encoder.can_refuse() { Self::ByField } else { Self::AsText };
        encoder.envelope.as_ref().map_or(plain, Self::InDocument)
    }
}

#[derive(Default)]
pub(super) struct Headings {
    /// Of the first input that has records, with what goes before an appended field.
    first: Option<(Layout, Schema, Option<Delimiter>)>,
    first_names: Option<Vec<String>>,
    is_written: bool,
    /// The heading of an input with no records, which the records of a later one need not fit.
    pub fallback: Vec<u8>,
    /// What closes a fence that the heading opened.
    pub closing: Vec<u8>,
    /// Of the first input that has records, or else of the last.
    pub kind: TextKind,
}

impl Headings {
    pub fn first_layout(&self) -> Option<Layout> {
        self.first.as_ref().map(|&(layout, ..)| layout)
    }

    /// An encoder for text, with the heading, if that is still to be written.
    pub fn encoder(
        &mut self,
        origin: Option<Origin<'_>>,
        options: &WriteOptions,
    ) -> Result<(Encoder, Vec<u8>), Refusal> {
        let mut encoder = Encoder::new(options, origin)?;
        let heading = std::mem::take(&mut encoder.heading);
        let format = origin.map(|origin| origin.format);
        let is_first = !self.is_written && format.is_some_and(|format| !format.is_empty);
        self.kind = if self.first.is_none() { encoder.kind(format) } else { self.kind };
        let is_only_heading = !self.is_written && !heading.is_empty();
        let is_due = self.admit(&heading, format, Records::in_text(&encoder), options)?;
        // Only a copy of the preamble has its fence.
        let fence = format.filter(|_| encoder.copies_preamble());
        let fence = fence.map_or(&[][..], |format| &format.closing_fence);
        match &mut encoder.envelope {
            Some(envelope) => {
                envelope.footer.extend(fence.iter().filter(|_| envelope.keeps_preamble))
            }
            None if options.is_last_part
                && (is_first || (is_only_heading && self.fallback == heading)) =>
            {
                self.closing = fence.into();
            }
            None => {}
        }
        Ok((encoder, if is_due { heading } else { Vec::new() }))
    }

    /// Whether `heading` is to be written above the rows of the next input, or of none.
    pub fn admit(
        &mut self,
        heading: &[u8],
        format: Option<&Format>,
        records: Records<'_>,
        options: &WriteOptions,
    ) -> Result<bool, Refusal> {
        let has_records = format.is_none_or(|format| !format.is_empty);
        if let Some(format) = format.filter(|_| has_records) {
            self.ensure_alike(format, options.form, records)?;
        }
        // A document is copied whole, so each has its own heading.
        if let Records::InDocument(envelope) = records {
            if options.part.is_some() {
                let cause = "the records of a JSON or XML document cannot be copied in parts";
                return Err(Refusal::new(cause).with(Remedy::ConvertToLines));
            }
            self.fallback.clear();
            return Ok(envelope.keeps_preamble);
        }
        let is_due = !self.is_written && options.part != Some(false);
        if options.form.keeps_records() && !has_records {
            if is_due && self.fallback.is_empty() {
                self.fallback = heading.to_vec();
            }
            return Ok(false);
        }
        (self.is_written, self.fallback) = (true, Vec::new());
        Ok(is_due)
    }

    fn ensure_alike(
        &mut self,
        format: &Format,
        form: OutputFormat,
        records: Records<'_>,
    ) -> Result<(), Refusal> {
        let names = &format.field_names.all;
        let is_in_order = self.first_names.get_or_insert_with(|| names.clone()) == names;
        let delimiter = format.header.as_ref().map(|header| header.delimiter);
        let (layout, schema, first_delimiter) =
            self.first.get_or_insert((format.layout, format.schema.clone(), delimiter));
        let is_alike = *layout == format.layout
            && schema.admits(&format.schema)
            && (is_in_order || !matches!(records, Records::ByField));
        let fits = match form {
            OutputFormat::Copied | OutputFormat::Replaced(_) => is_alike,
            OutputFormat::Appended | OutputFormat::AppendedWithStatus => {
                is_alike && *first_delimiter == delimiter
            }
            _ => true,
        };
        let cause = "its layout, separator, header or keys are not the first input's, so their records cannot share a file";
        let refusal = match schema.unlike_column(&format.schema).map(String::from_utf8_lossy) {
            Some(name) if *layout == format.layout => Refusal::new(format!(
                "the place or the type of the column \"{name}\" is not the first input's, so their records cannot share a file"
            )),
            _ => Refusal::new(cause).with(Remedy::ConvertToLines),
        };
        if fits { Ok(()) } else { Err(refusal) }
    }
}

//! The part of an output that one input fills, while many threads work on it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::byte_sink::{self, ByteSink};
use crate::io::error::Error;
use crate::io::original::ExtraField;
use crate::io::parse::{Envelope, Refusal};
use crate::io::render::{AddRows, Encoder, Sheet, WriteGroup};

pub(in crate::io) struct Section<'a, 'w> {
    /// The names of the input and of the output.
    names: [&'a str; 2],
    pub(super) byte_sink: &'a ByteSink<'w>,
    pub(super) medium: Medium,
    is_at_start_of_list: AtomicBool,
}

pub(super) enum Medium {
    Text(Box<Encoder>),
    /// The sheet that each batch gets a fork of.
    Columns(Box<dyn Sheet>),
}

/// Some neighbouring rows, as bytes or as columns.
#[derive(Default)]
pub(in crate::io) struct EncodedRows {
    pub(super) bytes: Vec<u8>,
    pub(super) columns: Option<AddRows>,
    /// A record of a document brings a separator, which the first of a list must lose. Whether it
    /// is the first may show only once the rows before it are placed.
    pub(super) starts_with_separator: bool,
    pub(super) ends_at_start_of_list: bool,
    /// The line of the record that follows the rows, if it does not fit the output's columns.
    pub(super) extra: Option<(u64, ExtraField)>,
}

/// Work that [`Section::place`] leaves for any thread.
pub(in crate::io) enum DeferredWrite {
    Bytes(byte_sink::DeferredWrite),
    Columns(WriteGroup),
}

impl<'a, 'w> Section<'a, 'w> {
    pub(super) fn new(names: [&'a str; 2], byte_sink: &'a ByteSink<'w>, medium: Medium) -> Self {
        Self { names, byte_sink, medium, is_at_start_of_list: AtomicBool::new(true) }
    }

    fn envelope(&self) -> Option<&Envelope> {
        if let Medium::Text(encoder) = &self.medium { encoder.envelope.as_ref() } else { None }
    }

    fn failed(&self, cause: std::io::Error) -> Error {
        Error::writing(self.names[1], cause)
    }

    /// Takes the next rows in order.
    pub fn place(
        &self,
        mut encoded: EncodedRows,
        mut leave: impl FnMut(DeferredWrite),
    ) -> Result<(), Error> {
        if let Some(envelope) = self.envelope().filter(|_| !encoded.bytes.is_empty()) {
            let is_first = self.is_at_start_of_list.swap(encoded.ends_at_start_of_list, Relaxed);
            if is_first && encoded.starts_with_separator {
                encoded.bytes.drain(..envelope.separator.len());
            }
        }
        let placed = match encoded.columns {
            Some(add_rows) => {
                add_rows().map(|all| all.into_iter().map(DeferredWrite::Columns).for_each(leave))
            }
            None => self.byte_sink.place(encoded.bytes, |write| leave(DeferredWrite::Bytes(write))),
        };
        placed.map_err(|cause| self.failed(cause))?;
        let Some((line, ExtraField(field))) = encoded.extra else { return Ok(()) };
        let cause = format!("field {field} would be lost: the first record gives it no column");
        Err(Error::refused(self.names[0], Refusal::at(0, cause), line - 1))
    }

    pub fn write_deferred(&self, write: DeferredWrite) -> Result<(), Error> {
        let done = match write {
            DeferredWrite::Bytes(write) => self.byte_sink.write_deferred(write),
            DeferredWrite::Columns(write_group) => {
                write_group(&|bytes| self.byte_sink.write(bytes))
            }
        };
        done.map_err(|cause| self.failed(cause))
    }

    /// Closes a document, once all of it has been read.
    pub fn end(&self) -> Result<(), Error> {
        let Some(envelope) = self.envelope() else { return Ok(()) };
        self.byte_sink.write(&envelope.footer).map_err(|cause| self.failed(cause))
    }
}

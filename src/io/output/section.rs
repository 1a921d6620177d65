//! The part of an output that one input fills, while many threads work on it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::outlet::{self, Outlet};
use crate::io::columnar::{Filled, Plan, RowGroup, Sink};
use crate::io::error::Error;
use crate::io::original::Surplus;
use crate::io::parse::{Envelope, Refusal};
use crate::io::render::Encoder;

pub(in crate::io) struct Section<'a, 'w> {
    /// The names of the input and of the output.
    names: [&'a str; 2],
    pub(super) outlet: &'a Outlet<'w>,
    pub(super) medium: Medium<'a>,
    is_at_start_of_list: AtomicBool,
}

pub(super) enum Medium<'a> {
    Text(Box<Encoder>),
    Columns(&'a Sink, Box<Plan>),
}

/// Some neighbouring rows, as bytes or as columns.
#[derive(Default)]
pub(in crate::io) struct Passage {
    pub(super) bytes: Vec<u8>,
    pub(super) columns: Option<Filled>,
    /// A record of a document brings a separator, which the first of a list must lose. Whether it
    /// is the first may show only once the passages before it are placed.
    pub(super) starts_with_separator: bool,
    pub(super) ends_at_start_of_list: bool,
    /// The line of the record that follows the rows, if it does not fit the output's columns.
    pub(super) surplus: Option<(u64, Surplus)>,
}

/// Work that [`Section::place`] leaves for any thread.
pub(in crate::io) enum Chore {
    Bytes(outlet::Chore),
    Columns(RowGroup),
}

impl<'a, 'w> Section<'a, 'w> {
    pub(super) fn new(names: [&'a str; 2], outlet: &'a Outlet<'w>, medium: Medium<'a>) -> Self {
        Self { names, outlet, medium, is_at_start_of_list: AtomicBool::new(true) }
    }

    fn envelope(&self) -> Option<&Envelope> {
        if let Medium::Text(encoder) = &self.medium { encoder.envelope.as_ref() } else { None }
    }

    fn failed(&self, cause: std::io::Error) -> Error {
        Error::writing(self.names[1], cause)
    }

    /// Takes the next passage in order.
    pub fn place(&self, mut passage: Passage, mut leave: impl FnMut(Chore)) -> Result<(), Error> {
        if let Some(envelope) = self.envelope().filter(|_| !passage.bytes.is_empty()) {
            let is_first = self.is_at_start_of_list.swap(passage.ends_at_start_of_list, Relaxed);
            if is_first && passage.starts_with_separator {
                passage.bytes.drain(..envelope.separator.len());
            }
        }
        let placed = match (&self.medium, passage.columns) {
            (Medium::Columns(sink, _), Some(rows)) => {
                sink.add(rows, |it| leave(Chore::Columns(it)))
            }
            _ => self.outlet.place(passage.bytes, |chore| leave(Chore::Bytes(chore))),
        };
        placed.map_err(|cause| self.failed(cause))?;
        let Some((line, Surplus(field))) = passage.surplus else { return Ok(()) };
        let cause = format!("field {field} would be lost: the first record gives it no column");
        Err(Error::refused(self.names[0], Refusal::at(0, cause), line - 1))
    }

    pub fn do_chore(&self, chore: Chore) -> Result<(), Error> {
        let done = match (chore, &self.medium) {
            (Chore::Bytes(chore), _) => self.outlet.do_chore(chore),
            (Chore::Columns(group), Medium::Columns(sink, _)) => {
                sink.store(group, &|bytes| self.outlet.write(bytes))
            }
            (Chore::Columns(_), Medium::Text(_)) => unreachable!("only a sink makes row groups"),
        };
        done.map_err(|cause| self.failed(cause))
    }

    /// Closes a document, once all of it has been read.
    pub fn end(&self) -> Result<(), Error> {
        let Some(envelope) = self.envelope() else { return Ok(()) };
        self.outlet.write(&envelope.footer).map_err(|cause| self.failed(cause))
    }
}

//! The part of an output that one input fills, while many threads work on it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::outlet::{Chore, Outlet};
use crate::io::error::Error;
use crate::io::parse::Envelope;
use crate::io::render::Encoder;

pub(in crate::io) struct Section<'a, 'w> {
    name: &'a str,
    pub(super) outlet: &'a Outlet<'w>,
    pub(super) encoder: Encoder,
    /// If the records of a document are copied.
    pub(super) envelope: Option<Envelope>,
    is_at_start_of_list: AtomicBool,
}

/// Some neighbouring rows, as bytes.
#[derive(Default)]
pub(in crate::io) struct Passage {
    pub(super) bytes: Vec<u8>,
    /// A record of a document brings a separator, which the first of a list must lose. Whether it
    /// is the first may show only once the passages before it are placed.
    pub(super) starts_with_separator: bool,
    pub(super) ends_at_start_of_list: bool,
}

impl<'a, 'w> Section<'a, 'w> {
    pub(super) fn new(
        name: &'a str,
        outlet: &'a Outlet<'w>,
        encoder: Encoder,
        envelope: Option<Envelope>,
    ) -> Self {
        Self { name, outlet, encoder, envelope, is_at_start_of_list: AtomicBool::new(true) }
    }

    /// An empty buffer for a passage.
    pub fn buffer(&self) -> Vec<u8> {
        self.outlet.buffer()
    }

    /// Takes the next passage in order.
    pub fn place(&self, mut passage: Passage, leave: impl FnMut(Chore)) -> Result<(), Error> {
        if let Some(envelope) = self.envelope.as_ref().filter(|_| !passage.bytes.is_empty()) {
            let is_first = self.is_at_start_of_list.swap(passage.ends_at_start_of_list, Relaxed);
            if is_first && passage.starts_with_separator {
                passage.bytes.drain(..envelope.separator.len());
            }
        }
        self.outlet.place(passage.bytes, leave).map_err(|cause| Error::writing(self.name, cause))
    }

    pub fn do_chore(&self, chore: Chore) -> Result<(), Error> {
        self.outlet.do_chore(chore).map_err(|cause| Error::writing(self.name, cause))
    }

    /// Closes a document, once all of it has been read.
    pub fn end(&self) -> Result<(), Error> {
        let Some(envelope) = &self.envelope else { return Ok(()) };
        self.outlet.write(&envelope.footer).map_err(|cause| Error::writing(self.name, cause))
    }
}

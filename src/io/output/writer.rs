//! An output as its user holds it.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use same_file::Handle;

use super::heading::Headings;
use super::outlet::Outlet;
use super::section::Section;
use crate::io::error::Error;
use crate::io::parse::{Format, Refusal, Remedy};
use crate::io::render::{Encoder, Form, Origin, Place, Row, WriteOptions, printable};

/// Writes typed [`Row`]s in one [`Form`], from one input after another, under one heading.
///
/// Nothing is final until [`Writer::commit`]. A writer that is dropped before leaves no file behind.
pub struct Writer<'a> {
    name: String,
    outlet: Outlet<'a>,
    options: WriteOptions,
    headings: Headings,
    /// The rows that came from no input.
    own_rows: u64,
}

impl<'a> Writer<'a> {
    fn new(name: &str, outlet: Outlet<'a>, options: WriteOptions) -> Self {
        let name = printable(name).into();
        Self { name, outlet, options, headings: Headings::default(), own_rows: 0 }
    }

    /// Writes to a temporary file, which replaces the one at `path` on commit. A name that ends in
    /// `.gz` or `.zst` is compressed. Links are followed. A device, a FIFO, or an open descriptor
    /// such as `/dev/stderr` is written to directly.
    ///
    /// # Errors
    ///
    /// If the file cannot be made, or may not be written.
    pub fn create(path: impl AsRef<Path>, options: WriteOptions) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        let outlet = Outlet::create(path.as_ref());
        let outlet = outlet.map_err(|cause| Error::writing(&printable(&name), cause))?;
        Ok(Self::new(&name, outlet, options))
    }

    /// Writes to standard output, past the buffer and the lock of [`std::io::stdout`].
    ///
    /// # Errors
    ///
    /// If that is closed.
    pub fn stdout(options: WriteOptions) -> Result<Self, Error> {
        const NAME: &str = "standard output";
        let file = Handle::stdout().and_then(|handle| handle.as_file().try_clone());
        let file = file.map_err(|cause| Error::writing(NAME, cause))?;
        Ok(Self::new(NAME, Outlet::through(file), options))
    }

    /// Writes to any stream, such as a `&mut Vec<u8>`, in large pieces. `name` is for errors.
    pub fn to_stream(stream: impl Write + Send + 'a, name: &str, options: WriteOptions) -> Self {
        Self::new(name, Outlet::stream(stream), options)
    }

    /// Throws every row away unwritten, but refuses the inputs that another writer would.
    pub fn discarding(options: WriteOptions) -> Self {
        Self::new("", Outlet::nowhere(), options)
    }

    /// The file that a commit will create or replace, if there is one.
    pub fn target(&self) -> Option<&Path> {
        self.outlet.draft_paths().map(|(target, _)| target)
    }

    /// The file that is written meanwhile, for a program to remove if a signal ends it.
    pub fn temporary_file(&self) -> Option<&Path> {
        self.outlet.draft_paths().map(|(_, temporary)| temporary)
    }

    /// Whether the two would mix their bytes in one file or pipe, or one replace the other's.
    pub fn collides_with(&self, other: &Self) -> bool {
        self.outlet.collides_with(&other.outlet)
    }

    /// Writes rows that come from no input, numbered on from 1. The first call writes the heading.
    ///
    /// # Errors
    ///
    /// If they cannot be written, or the form needs an input's records.
    pub fn write_rows(&mut self, rows: impl IntoIterator<Item: Row>) -> Result<(), Error> {
        let (encoder, mut text) =
            self.encoder(None).map_err(|refusal| Error::refused(&self.name, refusal, 0))?;
        for row in rows {
            self.own_rows += 1;
            let (number, is_first) = (self.own_rows, self.own_rows == 1);
            let place = Place { number, line: number, is_first, puzzle: None, source: None };
            encoder.push(&mut text, &place, &row);
        }
        self.write_bytes(&text)
    }

    /// Writes bytes as they are.
    ///
    /// # Errors
    ///
    /// If they cannot be written.
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.outlet.write(bytes).map_err(|cause| Error::writing(&self.name, cause))
    }

    /// Ends an archive, and puts a file in its place. One that replaces another is synced first,
    /// and takes its owner, group and permissions.
    ///
    /// # Errors
    ///
    /// If that fails.
    pub fn commit(mut self) -> Result<(), Error> {
        let heading = std::mem::take(&mut self.headings.fallback);
        self.write_bytes(&heading)?;
        self.outlet.commit().map_err(|cause| Error::writing(&self.name, cause))
    }

    /// Starts on the rows of an input. `file` is given if it is a regular file.
    pub(in crate::io) fn begin(
        &mut self,
        name: &str,
        format: &Format,
        file: Option<&File>,
    ) -> Result<Section<'_, 'a>, Error> {
        let refused = |refusal| Error::refused(name, refusal, 0);
        if file.is_some_and(|file| self.outlet.feeds(file)) {
            return Err(refused(
                Refusal::new("the input is also the output").with(Remedy::Replace),
            ));
        }
        let first_layout = self.headings.first_layout().unwrap_or(format.layout);
        let (encoder, heading) =
            self.encoder(Some(Origin { name, format, first_layout })).map_err(refused)?;
        self.write_bytes(&heading)?;
        let envelope = format.envelope.clone().filter(|_| self.options.form == Form::Copied);
        Ok(Section::new(&self.name, &self.outlet, encoder, envelope))
    }

    /// With the heading, if that is still to be written.
    fn encoder(&mut self, origin: Option<Origin<'_>>) -> Result<(Encoder, Vec<u8>), Refusal> {
        let mut encoder = Encoder::new(&self.options, origin)?;
        let heading = std::mem::take(&mut encoder.heading);
        let format = origin.map(|origin| origin.format);
        let is_due = self.headings.admit(&heading, format, &self.options)?;
        Ok((encoder, if is_due { heading } else { Vec::new() }))
    }
}

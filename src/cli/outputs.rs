//! The files that a run writes.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, ensure};

use super::options::Common;
use crate::pipeline::Sink;

/// A failure to write, which ends the whole run where a bad input ends only its own part.
#[derive(Debug, thiserror::Error)]
#[error("{name}")]
pub(super) struct WriteError {
    name: String,
    source: io::Error,
}

/// Whether the reader of our output has gone, as `head` does. That needs no message.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .root_cause()
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// A sink with a name for its errors, or nowhere.
#[derive(Default)]
pub(super) struct Destination(Option<(Sink, String)>);

impl Destination {
    /// Where the common options send results.
    pub fn for_results(options: &Common) -> Result<Self, WriteError> {
        match options.output.as_deref().unwrap_or(Path::new("-")) {
            path if options.quiet && path == Path::new("-") => Ok(Self(None)),
            path => Self::create(path),
        }
    }

    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let (sink, name) = if path == Path::new("-") {
            (Sink::stdout(), "standard output".into())
        } else {
            (Sink::create(path), path.display().to_string())
        };
        match sink {
            Ok(sink) => Ok(Self(Some((sink, name)))),
            Err(source) => Err(WriteError { name, source }),
        }
    }

    pub fn is_nowhere(&self) -> bool {
        self.0.is_none()
    }

    /// The file that is replaced at the end.
    pub fn target(&self) -> Option<&Path> {
        self.0.as_ref()?.0.target()
    }

    pub fn ensure_distinct_from(&self, other: &Self) -> Result<()> {
        ensure!(
            self.target().is_none() || self.target() != other.target(),
            "-o and --report name the same file"
        );
        Ok(())
    }

    pub fn feeds(&self, input: &File) -> bool {
        self.0.as_ref().is_some_and(|(sink, _)| sink.feeds(input))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        let Some((sink, name)) = &mut self.0 else { return Ok(()) };
        sink.write(bytes).map_err(|source| WriteError { name: name.clone(), source })
    }

    pub fn commit(self) -> Result<(), WriteError> {
        self.0.map_or(Ok(()), |(sink, name)| {
            sink.commit().map_err(|source| WriteError { name, source })
        })
    }
}

/// Writes a command's whole output at once.
pub(super) fn write_all(options: &Common, bytes: &[u8]) -> Result<()> {
    let mut destination = Destination::for_results(options)?;
    destination.write(bytes)?;
    Ok(destination.commit()?)
}

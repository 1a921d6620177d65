//! A writer whose temporary file goes if a signal ends the program.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::io::{Fields, ONLY_READ, OutputFormat, WriteOptions, Writer, format_in_name};
use anyhow::Result;

use super::message::complain;
use super::progress::Progress;
use crate::cli::process::{Removal, uninterrupted};

pub(in crate::cli) struct Destination<'a> {
    pub writer: Writer<'a>,
    _removal: Option<Removal>,
}

impl<'a> Destination<'a> {
    /// `path` is `-` for standard output, and `None` for nowhere.
    pub fn create(
        path: Option<&Path>,
        options: WriteOptions,
        progress: Option<&'a Progress>,
    ) -> Result<Self> {
        let writer = match (path, progress) {
            (None, _) => Writer::discarding(options),
            (Some(path), _) if path != Path::new("-") => return Self::create_file(path, options),
            (Some(_), Some(progress)) if io::stdout().is_terminal() => {
                let terminal = Terminal { stdout: Writer::stdout(options.clone())?, progress };
                Writer::to_stream(terminal, "standard output", options)
            }
            (Some(_), _) => Writer::stdout(options)?,
        };
        Ok(Self { writer, _removal: None })
    }

    /// For text that is no rows.
    pub fn for_text(path: Option<&Path>) -> Result<Self> {
        Self::create(path, WriteOptions::new(OutputFormat::Plain, Fields::default()), None)
    }

    fn create_file(path: &Path, options: WriteOptions) -> Result<Self> {
        if format_in_name(path).is_some_and(|end| ONLY_READ.contains(&end)) {
            let name = path.display();
            complain(format_args!("{name} gets text; only .parquet and .npy get typed columns"));
        }
        let create = || {
            let writer = Writer::create(path, options)?;
            Ok(Self { _removal: writer.temporary_file().map(Removal::on_signal), writer })
        };
        // No signal may find a temporary file made and unknown. A FIFO gets none, and may keep us
        // waiting for its reader.
        if path.exists() && !path.is_file() { create() } else { uninterrupted(create) }
    }

    pub fn commit(self) -> Result<()> {
        let Self { writer, _removal } = self;
        // A file that cannot be renamed over is overwritten, and must not be left half way.
        Ok(if writer.target().is_some() {
            uninterrupted(|| writer.commit())
        } else {
            writer.commit()
        }?)
    }
}

/// Writes a command's whole output at once.
pub(in crate::cli) fn write_text(path: Option<&Path>, text: &[u8]) -> Result<()> {
    let mut destination = Destination::for_text(path)?;
    destination.writer.write_bytes(text)?;
    destination.commit()
}

/// Keeps results above the progress bar.
struct Terminal<'a> {
    stdout: Writer<'a>,
    progress: &'a Progress,
}

impl Write for Terminal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.progress.aside(|| self.stdout.write_bytes(bytes));
        written
            .map(|()| bytes.len())
            .map_err(|error| io::Error::new(error.cause().kind(), error.cause().to_string()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

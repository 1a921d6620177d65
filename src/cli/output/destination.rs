//! A writer whose temporary file goes if a signal ends the program.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::io::{Fields, OutputFormat, WriteOptions, Writer, format_in_name};
use anyhow::Result;

use super::message::complain;
use super::naming::surprise;
use super::progress::Progress;
use crate::cli::process::{Removal, uninterrupted};

pub(in crate::cli) struct Destination<'a> {
    pub writer: Writer<'a>,
    /// As its user named it.
    path: Option<PathBuf>,
    json: Option<bool>,
    removal: Option<Removal>,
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
        Ok(Self { writer, path: None, json: None, removal: None })
    }

    /// For text that is no rows.
    pub fn for_text(path: Option<&Path>) -> Result<Self> {
        Self::create(path, WriteOptions::new(OutputFormat::Plain, Fields::default()), None)
    }

    /// For HTML or SVG, whichever the caller has chosen.
    pub fn for_markup(path: Option<&Path>) -> Result<Self> {
        let mut destination = Self::for_text(path)?;
        if let Some(path) = destination.path.take().filter(|path| path.extension().is_some())
            && let Some(ending) = format_in_name(&path).map(str::to_ascii_lowercase)
            && !["html", "htm", "svg"].contains(&&*ending)
        {
            complain(format_args!(
                "{} gets SVG or HTML, which a browser can print or save as PDF",
                path.display()
            ));
        }
        Ok(destination)
    }

    /// Writes the whole output at once.
    pub fn finish_with(mut self, text: &[u8]) -> Result<()> {
        self.writer.write_bytes(text)?;
        self.commit()
    }

    fn create_file(path: &Path, options: WriteOptions) -> Result<Self> {
        let create = || {
            let writer = Writer::create(path, options)?;
            let removal = writer.temporary_file().map(Removal::on_signal);
            Ok(Self { writer, path: Some(path.into()), json: None, removal })
        };
        // No signal may find a temporary file made and unknown. A FIFO gets none, and may keep us
        // waiting for its reader.
        if path.exists() && !path.is_file() { create() } else { uninterrupted(create) }
    }

    /// For a command that writes its own JSON: whether `--json` was given.
    pub fn with_json_flag(self, json: Option<bool>) -> Self {
        Self { json, ..self }
    }

    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    /// Replaces either all the files or none.
    pub fn commit_all(all: Vec<Self>) -> Result<()> {
        let surprise = |it: &Self| surprise(it.path.as_deref()?, &it.writer, it.json);
        let surprises: Vec<_> = all.iter().filter_map(surprise).collect();
        let (writers, _removals): (Vec<_>, Vec<_>) =
            all.into_iter().map(|it| (it.writer, it.removal)).unzip();
        let (files, streams): (Vec<_>, Vec<_>) =
            writers.into_iter().partition(|writer| writer.target().is_some());
        Writer::commit_all(streams)?;
        // A signal must not leave some files new and others old, or one half overwritten.
        uninterrupted(|| Writer::commit_all(files))?;
        surprises.iter().for_each(complain);
        Ok(())
    }
}

/// Writes a command's whole output at once.
pub(in crate::cli) fn write_text(path: Option<&Path>, text: &[u8]) -> Result<()> {
    Destination::for_text(path)?.finish_with(text)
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

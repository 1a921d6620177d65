//! What each argument stands for, and how it is opened.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::io::{Blocking, Error, ReadOptions, Reader, printable};
use crate::{Candidates, Grid};
use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::spool::Spool;

pub(in crate::cli) enum Origin {
    Stdin,
    File(PathBuf),
    /// Puzzles that were given as arguments or are built in, one a line.
    Arguments(Vec<u8>),
    Spooled {
        name: String,
        spool: Spool,
    },
}

/// The argument's cells, if it is a grid and no file.
pub(in crate::cli) fn as_grid(argument: &Path) -> Option<&str> {
    let cells = argument.to_str()?;
    let is_grid = match cells.len() {
        81 => cells.parse::<Grid>().is_ok(),
        length => length == 729 && cells.parse::<Candidates>().is_ok(),
    };
    (is_grid && !argument.exists()).then_some(cells)
}

/// Keeps a grid that starts with a dash from being taken for an option.
pub(in crate::cli) fn shield_grid_argument(argument: OsString) -> OsString {
    match as_grid(argument.as_ref()) {
        Some(cells) if cells.starts_with('-') => cells.replace('-', ".").into(),
        _ => argument,
    }
}

impl Origin {
    pub fn list(arguments: &[PathBuf]) -> Vec<Self> {
        let mut origins = Vec::new();
        for argument in arguments {
            match (as_grid(argument).map(|cells| format!("{cells}\n")), origins.last_mut()) {
                (Some(line), Some(Self::Arguments(lines))) => lines.extend(line.bytes()),
                (Some(line), _) => origins.push(Self::Arguments(line.into())),
                (None, _) if argument.as_os_str() == "-" => origins.push(Self::Stdin),
                (None, _) => origins.push(Self::File(argument.clone())),
            }
        }
        if origins.is_empty() { vec![Self::Stdin] } else { origins }
    }

    /// The name in tables and messages.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "-".into(),
            Self::File(path) => printable(&path.to_string_lossy()).into(),
            Self::Arguments(_) => "(argument)".into(),
            Self::Spooled { name, .. } => name.clone(),
        }
    }

    /// Whether a second reader can open it beside the first.
    pub fn can_reopen(&self) -> bool {
        match self {
            Self::Stdin => false,
            Self::File(path) => path.metadata().map_or(true, |metadata| metadata.is_file()),
            Self::Arguments(_) | Self::Spooled { .. } => true,
        }
    }

    /// Whether it is a regular file that standard output is written to.
    pub fn is_standard_output(&self) -> bool {
        let own = match self {
            Self::Stdin => Handle::stdin().ok(),
            Self::File(path) if path.is_file() => Handle::from_path(path).ok(),
            _ => None,
        };
        let is_file = |own: &Handle| own.as_file().metadata().is_ok_and(|own| own.is_file());
        own.is_some_and(|own| is_file(&own) && Handle::stdout().is_ok_and(|stdout| stdout == own))
    }

    /// Fails if two of them are one pipe, as `-` and `/dev/stdin` are: the first would leave
    /// nothing for the second.
    pub fn ensure_distinct_pipes<'a>(origins: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let mut seen = Vec::new();
        for pipe in origins.into_iter().filter(|origin| !origin.can_reopen()) {
            let path = if let Self::File(path) = pipe { path } else { Path::new("/dev/stdin") };
            let identity = path.canonicalize().or_else(|_| last_link(path)).unwrap_or(path.into());
            ensure!(
                !seen.contains(&identity),
                "{}: only one file can be standard input, or any one pipe",
                pipe.name()
            );
            seen.push(identity);
        }
        Ok(())
    }

    /// An origin that [can be reopened](Origin::can_reopen).
    pub fn spooled(self) -> Result<Self> {
        self.ensure_usable()?;
        let pipe: Box<dyn Read + Send> = match &self {
            _ if self.can_reopen() => return Ok(self),
            Self::File(path) => Box::new(Blocking(File::open(path).context(self.name())?)),
            _ => Box::new(Blocking(io::stdin())),
        };
        Ok(Self::Spooled { name: self.name(), spool: Spool::new(pipe) })
    }

    pub fn open(&self, options: &ReadOptions) -> Result<Reader<'_>> {
        self.ensure_usable()?;
        Ok(self.reopen(options)?)
    }

    /// As [`Origin::open`], once that has worked.
    pub fn reopen(&self, options: &ReadOptions) -> Result<Reader<'_>, Error> {
        match self {
            Self::Stdin => Reader::stdin(options),
            Self::File(path) => Reader::open(path, options),
            Self::Arguments(lines) => Reader::from_stream(&lines[..], &self.name(), options),
            Self::Spooled { name, spool } => Reader::from_stream(spool.reader(), name, options),
        }
    }

    /// Catches two slips, for which the system's own answer would be no help.
    fn ensure_usable(&self) -> Result<()> {
        match self {
            Self::Stdin => ensure!(
                !io::stdin().is_terminal(),
                "-: standard input is a terminal; name a file, or pipe puzzles in"
            ),
            Self::File(path) => {
                let name = self.name();
                let is_cell = |cell: char| cell.to_string().repeat(81).parse::<Grid>().is_ok();
                ensure!(
                    name.len() <= 40 || !name.chars().all(is_cell) || path.exists(),
                    "{name}: no file, and no grid either: it has {} cells, expected 81",
                    name.len()
                );
            }
            Self::Arguments(_) | Self::Spooled { .. } => {}
        }
        Ok(())
    }
}

/// Where links lead if that is no path, such as `pipe:[7]` on Linux.
fn last_link(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let links = std::iter::successors(Some(path.read_link()?), |link| link.read_link().ok());
    Ok(links.take(MOST_LINKS).last().unwrap_or_default())
}

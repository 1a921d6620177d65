//! Turning arguments into open inputs.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::grid::is_cell;
use crate::io::parse::parse_grid;
use crate::io::render::printable;
use crate::pipeline::{Source, Watch};

#[derive(Clone)]
pub(super) enum Origin {
    Stdin,
    File(PathBuf),
    /// Puzzles that were given as arguments or are built in, one a line.
    Arguments(Vec<u8>),
    /// What a pipe held, in a temporary file that only one reader at a time may have open.
    Copy {
        name: String,
        file: Arc<File>,
    },
}

/// The argument's cells, if it is a grid and no file.
fn as_grid(argument: &Path) -> Option<&[u8]> {
    let cells = argument.as_os_str().as_encoded_bytes();
    (parse_grid(cells.try_into().ok()?).is_some() && !argument.exists()).then_some(cells)
}

/// Keeps a grid that starts with a dash from being taken for an option.
pub(super) fn shield_grid_argument(argument: OsString) -> OsString {
    match as_grid(argument.as_ref()) {
        Some([b'-', ..]) => argument.to_string_lossy().replace('-', ".").into(),
        _ => argument,
    }
}

impl Origin {
    pub fn list(arguments: &[PathBuf]) -> Vec<Self> {
        let mut origins = Vec::new();
        for argument in arguments {
            match (as_grid(argument), origins.last_mut()) {
                (Some(cells), Some(Self::Arguments(lines))) => {
                    lines.extend([cells, b"\n"].concat())
                }
                (Some(cells), _) => origins.push(Self::Arguments([cells, b"\n"].concat())),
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
            Self::Copy { name, .. } => name.clone(),
        }
    }

    /// Whether a second reader can open it beside the first.
    pub fn can_reopen(&self) -> bool {
        match self {
            Self::File(path) => path.metadata().map_or(true, |metadata| metadata.is_file()),
            Self::Arguments(_) => true,
            Self::Stdin | Self::Copy { .. } => false,
        }
    }

    /// Whether both name one file, as `-` and `/dev/stdin` do.
    pub fn is_same(&self, other: &Self) -> bool {
        let place = |origin: &Self| match origin {
            Self::Stdin => Some(Path::new("/dev/stdin").to_owned()),
            Self::File(path) => Some(path.clone()),
            _ => None,
        };
        let target = |origin| place(origin).map(|path| path.canonicalize().unwrap_or(path));
        target(self).is_some() && target(self) == target(other)
    }

    /// An origin that can be read more than once.
    pub fn keep(self) -> Result<Self> {
        let mut file = match &self {
            Self::Stdin if !io::stdin().is_terminal() => Handle::stdin()?.as_file().try_clone()?,
            Self::File(path) if !self.can_reopen() => open_file(path).context(self.name())?,
            _ => return Ok(self),
        };
        let mut copy = tempfile::tempfile().context("no temporary file to hold a pipe's text")?;
        io::copy(&mut file, &mut copy).context(self.name())?;
        Ok(Self::Copy { name: self.name(), file: copy.into() })
    }

    /// Opens the input, unless `is_output` says that the run would read what it writes.
    pub fn open(
        &self,
        may_map: bool,
        is_output: &dyn Fn(&File) -> bool,
    ) -> Result<(Source, Watch)> {
        let file = match self {
            Self::Arguments(lines) => {
                return Ok((Source::from_bytes(lines.clone()), Watch::default()));
            }
            Self::Stdin if io::stdin().is_terminal() => {
                bail!("standard input is a terminal; name a file, or pipe puzzles in")
            }
            Self::Stdin => Handle::stdin()?.as_file().try_clone()?,
            Self::File(path) => open_file(path)?,
            Self::Copy { file, .. } => (&**file).rewind().and_then(|()| file.try_clone())?,
        };
        if is_output(&file) {
            bail!("the input is also the output; use -o to replace a file safely");
        }
        Ok(Source::open(file, &self.name(), may_map)?)
    }
}

fn open_file(path: &Path) -> Result<File> {
    let name = path.as_os_str().as_encoded_bytes();
    let file = File::open(path);
    if name.len() > 40 && name.iter().all(|&byte| is_cell(byte)) {
        return file.with_context(|| {
            format!("no file, and no grid either: it has {} cells, expected 81", name.len())
        });
    }
    Ok(file?)
}

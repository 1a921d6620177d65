//! Asking a solver for the solutions of a file, whatever it then does.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::cli::process::Family;
use crate::io::{Fields, GridStyle, OutputFormat, ReadOptions, Reader, WriteOptions, Writer};
use crate::jobs::Kind;
use crate::picture::{counted, excerpt};
use crate::sized::Shape;
use crate::{Run, Solver};

/// What a shell gives for a command that it cannot run, and for one that it cannot find. Anything higher
/// is the end by a signal.
const NOT_STARTED: [i32; 2] = [126, 127];

pub(super) enum Contestant<'a> {
    /// In this process, but from the same file to the same kind of lines.
    Ninefold(&'a Run, Solver),
    Rival {
        command: &'a str,
        timeout: Duration,
    },
}

/// A line for each puzzle.
pub(super) struct Reply {
    pub text: String,
    pub seconds: f64,
}

/// Why a run gave no reply.
#[derive(thiserror::Error, Debug)]
pub(super) enum Trouble {
    #[error("did not end within {} s", .0.as_secs_f64())]
    Hung(Duration),
    #[error("crashed ({0})")]
    Crashed(String),
    #[error("printed {} for {}{start}", counted(*.lines as u64, "line"), counted(*.puzzles as u64, "puzzle"))]
    Miscounted { lines: usize, puzzles: usize, start: String },
    #[error("printed far more than a line for each puzzle")]
    Flooded,
}

impl Contestant<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Ninefold(..) => "ninefold",
            Self::Rival { command, .. } => command,
        }
    }

    /// The `file` has so many `puzzles` of one shape.
    pub fn ask(&self, file: &Path, puzzles: usize, shape: Shape) -> Result<Result<Reply, Trouble>> {
        match *self {
            Self::Ninefold(run, solver) => solve(run, &solver, file, shape).map(Ok),
            Self::Rival { command, timeout } => ask_rival(command, timeout, file, puzzles),
        }
    }
}

fn solve(run: &Run, solver: &Solver, file: &Path, shape: Shape) -> Result<Reply> {
    let (started, mut text) = (Instant::now(), Vec::new());
    let options = WriteOptions::new(OutputFormat::Grids(GridStyle::Line), Fields::solutions());
    let mut writer = Writer::to_stream(&mut text, "", options);
    let mut reader =
        Reader::open(file, &ReadOptions::new().with_sizes(|_| true).with_shape(Some(shape)))?;
    reader.write_with(run, [&mut writer], |batch, [rows]| {
        anyhow::Ok(match batch.sized() {
            [] => rows.extend(solver.solve_batch(batch.grids())),
            sized => rows.extend(Kind::solve(run, solver, sized)?),
        }?)
    })?;
    writer.commit()?;
    Ok(Reply { seconds: started.elapsed().as_secs_f64(), text: String::from_utf8(text)? })
}

/// The result of `work`, from a thread that nobody need wait for.
fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work())).map(|_| receiver)
}

/// The first `most` bytes of a pipe.
fn head(pipe: &mut impl Read, most: usize) -> String {
    let mut bytes = Vec::new();
    // What has arrived before an error is still its output.
    _ = pipe.take(most as u64).read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into()
}

fn ask_rival(
    command: &str,
    timeout: Duration,
    file: &Path,
    puzzles: usize,
) -> Result<Result<Reply, Trouble>> {
    let (input, most) = (File::open(file)?, (64 << 10) + 2048 * puzzles);
    let started = Instant::now();
    let (family, mut shell) = Family::start(command, file, |shell| {
        shell.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    })?;
    let (mut stdout, mut stderr) =
        shell.stdout.take().zip(shell.stderr.take()).expect("both are piped");
    let output = in_background(move || head(&mut stdout, most))?;
    let messages = in_background(move || {
        (head(&mut stderr, 64 << 10), io::copy(&mut stderr, &mut io::sink())).0
    })?;
    let ending = in_background(move || (shell.wait(), started.elapsed()))?.recv_timeout(timeout);
    drop(family);
    let (Ok((status, took)), Ok(text)) = (ending, output.recv_timeout(timeout)) else {
        return Ok(Err(Trouble::Hung(timeout)));
    };
    let (status, lines) = (status?, text.lines().count());
    // A last empty line is an answer only if one is missing.
    let is_whole = (text.trim_end().lines().count()..=lines).contains(&puzzles);
    let describe = || describe(status, &messages.recv_timeout(timeout).unwrap_or_default());
    Ok(match status.code() {
        _ if text.len() >= most => Err(Trouble::Flooded),
        Some(code) if NOT_STARTED.contains(&code) && lines == 0 => {
            bail!("cannot run `{command}` ({})", describe())
        }
        // A solver may well end with 1 if some puzzle has no solution.
        Some(0..126) if is_whole => Ok(Reply { text, seconds: took.as_secs_f64() }),
        Some(0) => {
            let start = text.lines().next().map(|line| format!(", from \"{}\"", excerpt(line, 30)));
            Err(Trouble::Miscounted { lines, puzzles, start: start.unwrap_or_default() })
        }
        _ => Err(Trouble::Crashed(describe())),
    })
}

fn describe(status: ExitStatus, messages: &str) -> String {
    let last = messages.lines().map(str::trim).rfind(|line| !line.is_empty());
    format!("{status}{}", last.map(|line| format!(": {}", excerpt(line, 160))).unwrap_or_default())
}

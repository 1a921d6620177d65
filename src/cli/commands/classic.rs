//! `ninefold` with no command: `puzzles.txt` in, `solutions.txt` out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use super::check;
use crate::cli::context::Context;
use crate::cli::output::complain;
use crate::cli::run::Status;

const PUZZLES: &str = "puzzles.txt";
const SOLUTIONS: &str = "solutions.txt";

pub(in crate::cli) fn run(mut context: Context) -> Result<Status> {
    if !Path::new(PUZZLES).exists() {
        (context.program)().print_help()?;
        return Ok(Status::Passed);
    }
    if context.options.outputs.is_empty() {
        ensure!(
            may_replace(SOLUTIONS).context(SOLUTIONS)?,
            "{SOLUTIONS} is not a table that ninefold wrote, so it was left alone; move it, or run `ninefold check {PUZZLES} -o FILE`"
        );
        context.options.outputs.push(SOLUTIONS.into());
    }
    let mut check = check::Args::default();
    check.inputs.files.push(PUZZLES.into());
    let ending = check.pass(&context)?;
    let status = ending.summarize(&context, "");
    if ending.is_written {
        let table = context.options.outputs[0].display();
        complain(format_args!("wrote the table for {PUZZLES} to {table}"));
    }
    Ok(status)
}

/// Whether a file is absent, or holds `check`'s table and nothing else.
fn may_replace(path: &str) -> io::Result<bool> {
    const LONGEST_ROW: u64 = 4096;
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        file => BufReader::new(file?),
    };
    let (mut line, mut has_header) = (Vec::new(), false);
    while (&mut file).take(LONGEST_ROW).read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(&line);
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["Puzzle", "Status", "Reason"] if !has_header => has_header = true,
            [number, "solved" | "valid"] | [number, "invalid" | "unknown" | "malformed", ..]
                if has_header && number.parse::<u64>().is_ok() => {}
            _ => return Ok(false),
        }
        line.clear();
    }
    Ok(has_header)
}

//! The command line: options in, exit status out.
//!
//! A command is a [`task::Task`] that maps a batch of records to output. [`run`] does the rest:
//! it opens each [`input`], cuts it into [`chunks`], and writes the results in order.

mod answer_file;
mod batch;
mod chunks;
mod commands;
mod feed;
mod grid_results;
mod heading;
mod input;
mod job;
mod notice;
mod options;
mod outputs;
mod progress;
mod run;
mod session;
mod shard;
mod tally;
mod task;
mod verdicts;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::io::render::printable;
use crate::pipeline::{install_signal_handlers, reuse_freed_memory};
use session::Session;
use tally::Status;

/// Validates and solves 9x9 Sudoku in bulk.
///
/// With no command, in a folder that has puzzles.txt, writes that file's table to solutions.txt.
///
/// Reads one puzzle a line (in any field of CSV or the like), nine-line grids, numbered grids,
/// JSON and OpenSudoku XML, plain or compressed. The layout is told from the content.
///
/// Exit status: 0 if every puzzle passed; 1 if some puzzle is invalid or unknown; 2 for a usage
/// error, an I/O error or a malformed record.
#[derive(Parser)]
#[command(name = "ninefold", max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<commands::Command>,
    #[command(flatten)]
    common: options::Common,
    /// Print the version and the back end in use
    #[arg(short = 'V', long, global = true, help_heading = options::COMMON)]
    version: bool,
}

impl Arguments {
    /// With every command described, as help needs.
    fn described() -> clap::Command {
        let mut program = Self::command();
        program.build();
        program
    }

    /// Exits after help or a usage error.
    fn from_process() -> Self {
        let words = || std::env::args_os().map(input::shield_grid_argument);
        Self::try_parse_from(words()).unwrap_or_else(|error| {
            Self::described().try_get_matches_from(words()).err().unwrap_or(error).exit()
        })
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    install_signal_handlers();
    reuse_freed_memory();
    let arguments = Arguments::from_process();
    let status = execute(arguments).unwrap_or_else(|error| {
        if outputs::is_closed_pipe(&error) {
            return Status::Passed;
        }
        complain(format_args!("{error:#}"));
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn execute(arguments: Arguments) -> Result<Status> {
    let session = Session::new(arguments.common)?;
    if arguments.version {
        writeln!(io::stdout(), "ninefold {} ({})", env!("CARGO_PKG_VERSION"), session.backend)?;
        return Ok(Status::Passed);
    }
    match arguments.command {
        Some(command) => command.run(&session),
        None => commands::classic::run(session),
    }
}

/// Writes a message to standard error, where a failure has nobody left to be told to.
fn complain(message: impl Display) {
    let line = format!("ninefold: {}\n", printable(&message.to_string()));
    let _ = io::stderr().write_all(line.as_bytes());
}

//! The command line: options in, exit status out.
//!
//! A command is a [`run::Task`] that maps a batch of records to typed rows. [`run`] does the rest:
//! it opens each [`input`], lets the library work through it, and commits the [`output`].

mod arguments;
mod choices;
mod commands;
mod context;
mod input;
mod options;
mod output;
mod process;
mod run;

use std::process::ExitCode;

use anyhow::Result;

use self::arguments::Arguments;
use self::context::Context;
use self::output::{complain_of, is_closed_pipe, write_text};
use self::run::Status;

/// Runs the program.
pub fn main() -> ExitCode {
    process::prepare();
    let status = execute(Arguments::from_process()).unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Passed;
        }
        complain_of(&error);
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn execute(arguments: Arguments) -> Result<Status> {
    let context = Context::new(arguments.common)?;
    if arguments.version {
        let version =
            format!("ninefold {} ({})\n", env!("CARGO_PKG_VERSION"), context.options.backend);
        return write_text(Some("-".as_ref()), version.as_bytes()).map(|()| Status::Passed);
    }
    match arguments.command {
        Some(command) => command.run(&context, Arguments::described),
        None => commands::classic::run(context, Arguments::described),
    }
}

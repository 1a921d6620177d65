//! One file per command, with its help beside it.

mod check;
pub(super) mod classic;
mod convert;
mod count;
mod filter;
mod manual;
mod solve;
mod solve_all;
mod verify;

use anyhow::Result;

use super::session::Session;
use super::tally::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Check(check::Args),
    Solve(solve::Args),
    Count(count::Args),
    Convert(convert::Args),
    Verify(verify::Args),
    Filter(filter::Args),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

impl Command {
    pub fn run(self, session: &Session) -> Result<Status> {
        match self {
            Self::Check(args) => args.run(session),
            Self::Solve(args) => args.run(session),
            Self::Count(args) => args.run(session),
            Self::Convert(args) => args.run(session),
            Self::Verify(args) => args.run(session),
            Self::Filter(args) => args.run(session),
            Self::Completions(args) => args.run(session),
            Self::Man(args) => args.run(session),
        }
    }
}

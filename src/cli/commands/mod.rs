//! One file per command, with its help beside it.

mod bench;
mod canon;
mod check;
pub(super) mod classic;
mod convert;
mod count;
mod dedup;
mod explain;
mod filter;
mod generate;
mod manual;
mod minimize;
mod rate;
mod shuffle;
mod solve;
mod solve_all;
mod verify;

use anyhow::Result;

use super::session::Session;
use super::tally::Status;

// Deferred, since describing every command takes longer than solving a puzzle.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    Check(check::Args),
    Solve(solve::Args),
    Count(count::Args),
    Convert(convert::Args),
    Verify(verify::Args),
    Filter(filter::Args),
    Generate(generate::Args),
    Shuffle(shuffle::Args),
    Bench(bench::Args),
    Explain(explain::Args),
    Rate(rate::Args),
    Minimize(minimize::Args),
    Canon(canon::Args),
    Dedup(dedup::Args),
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
            Self::Generate(args) => args.run(session),
            Self::Shuffle(args) => args.run(session),
            Self::Bench(args) => args.run(session),
            Self::Explain(args) => args.run(session),
            Self::Rate(args) => args.run(session),
            Self::Minimize(args) => args.run(session),
            Self::Canon(args) => args.run(session),
            Self::Dedup(args) => args.run(session),
            Self::Completions(args) => args.run(session),
            Self::Man(args) => args.run(session),
        }
    }
}

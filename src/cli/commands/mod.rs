//! One file per command, with its help beside it.

mod bench;
mod canon;
mod check;
pub(super) mod classic;
mod convert;
mod count;
mod dedup;
mod expand;
mod explain;
mod filter;
mod generate;
mod judged;
mod manual;
mod minimize;
mod neighbours;
mod rate;
mod shuffle;
mod solve;
mod solve_all;
mod transform;
mod verify;

use anyhow::Result;

use super::context::Context;
use super::run::Status;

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
    Expand(expand::Args),
    Neighbours(neighbours::Args),
    Canon(canon::Args),
    Dedup(dedup::Args),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

impl Command {
    /// `describe` gives the whole program.
    pub fn run(self, context: &Context, describe: fn() -> clap::Command) -> Result<Status> {
        match self {
            Self::Check(args) => args.run(context),
            Self::Solve(args) => args.run(context),
            Self::Count(args) => args.run(context),
            Self::Convert(args) => args.run(context),
            Self::Verify(args) => args.run(context),
            Self::Filter(args) => args.run(context),
            Self::Generate(args) => args.run(context),
            Self::Shuffle(args) => args.run(context),
            Self::Bench(args) => args.run(context),
            Self::Explain(args) => args.run(context),
            Self::Rate(args) => args.run(context),
            Self::Minimize(args) => args.run(context),
            Self::Expand(args) => args.run(context),
            Self::Neighbours(args) => args.run(context),
            Self::Canon(args) => args.run(context),
            Self::Dedup(args) => args.run(context),
            Self::Completions(args) => args.run(context, describe()),
            Self::Man(args) => args.run(context, describe()),
        }
    }
}

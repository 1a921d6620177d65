//! One file per command, with its help beside it.

mod against;
mod answer_file;
mod audit;
mod bench;
mod canon;
mod check;
pub(super) mod classic;
mod convert;
mod count;
mod dedup;
mod draw;
mod expand;
mod explain;
mod filter;
mod generate;
mod hint;
mod inspect;
mod judged;
mod kinds;
mod leaks;
mod manual;
mod minimize;
mod neighbours;
mod page;
mod rate;
mod shuffle;
mod solve;
mod split;
mod transform;
mod verify;

use anyhow::Result;

use super::context::Context;
use super::run::Status;

/// Takes each job with its commands, in the order of the help.
macro_rules! commands {
    ($($job:literal: $($name:ident($args:ty)),+;)+) => {
        // Deferred, since describing every command takes longer than solving a puzzle.
        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        pub(super) enum Command {
            $($($name($args),)+)+
        }

        impl Command {
            /// Each job, and how many commands it has.
            pub const JOBS: &[(&str, usize)] = &[$(($job, [$(stringify!($name)),+].len())),+];

            pub fn name(&self) -> String {
                match self {
                    $($(Self::$name(_) => stringify!($name).to_lowercase(),)+)+
                }
            }

            pub fn run(self, context: &Context) -> Result<Status> {
                match self {
                    $($(Self::$name(args) => args.run(context),)+)+
                }
            }
        }
    };
}

commands! {
    "Check and solve":
        Check(check::Args), Solve(solve::Args), Count(count::Args), Verify(verify::Args);
    "Explain and rate":
        Explain(explain::Args), Hint(hint::Args), Rate(rate::Args), Draw(draw::Args);
    "Make puzzles":
        Generate(generate::Args), Shuffle(shuffle::Args), Minimize(minimize::Args),
        Expand(expand::Args), Neighbours(neighbours::Args);
    "Manage collections":
        Audit(audit::Args), Inspect(inspect::Args), Convert(convert::Args), Filter(filter::Args),
        Canon(canon::Args), Dedup(dedup::Args), Split(split::Args), Leaks(leaks::Args);
    "Others":
        Bench(bench::Args), Completions(manual::Completions), Man(manual::ManPage);
}

//! `ninefold count`

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};

use anyhow::Result;

use crate::cli::batch::{Batch, Input};
use crate::cli::heading::Heading;
use crate::cli::options::{DEFAULT_LIMIT, Inputs, parse_limit};
use crate::cli::run::run;
use crate::cli::session::Session;
use crate::cli::tally::{Outcome, Status};
use crate::cli::task::{Output, Task};
use crate::io::render::{Value, push_malformed, push_number};
use crate::pipeline::Workers;
use crate::{Candidates, Grid, PartialCount, Solver};

/// Count each puzzle's solutions
///
/// A count of 0 is a result, not a failure.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Stop at N solutions and print `N+`; `none` counts them all
    #[arg(long, value_name = "N", default_value = DEFAULT_LIMIT, value_parser = parse_limit)]
    limit: u64,
    /// Write each one-line record unchanged, with its count as a further field
    #[arg(long)]
    append: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let Self { limit, append, inputs } = self;
        run(
            session,
            &inputs,
            Count { solver: session.solver, workers: session.workers, limit, append },
        )
    }
}

struct Count {
    solver: Solver,
    workers: &'static Workers,
    limit: u64,
    append: bool,
}

impl Task for Count {
    fn heading(&self, _: &Input) -> Heading {
        if self.append { Heading::Extended(vec!["count"]) } else { Heading::Fixed(Vec::new()) }
    }

    fn process(&self, batch: &Batch<'_>, out: &mut Output<'_, '_>) -> Result<()> {
        let counts = self.count_sharing(batch.grids());
        let unsolvable = counts.iter().filter(|&&count| count == 0).count();
        out.tally.add(Outcome::Unsolvable, unsolvable);
        out.tally.add(Outcome::Solvable, counts.len() - unsolvable);
        for (entry, record) in batch.zip(counts) {
            let text = &mut out.text;
            match record {
                Ok((_, count)) if self.append => {
                    let more = if count == self.limit { "+" } else { "" };
                    entry.append(text, &[Value::Shown(&format_args!("{count}{more}"))]);
                }
                Ok((_, count)) => {
                    push_number(text, count);
                    text.extend((count == self.limit).then_some(b'+'));
                    text.push(b'\n');
                }
                Err(malformed) if self.append => entry.append_malformed(text, malformed),
                Err(malformed) => push_malformed(text, &malformed),
            }
            out.flush_if_full()?;
        }
        Ok(())
    }
}

impl Count {
    /// Counts each puzzle's solutions, and shares work that outlasts its batch with other threads.
    fn count_sharing(&self, puzzles: &[Grid]) -> Vec<u64> {
        let Self { solver, limit, .. } = *self;
        if self.workers.threads == 1 {
            return solver.count_batch(puzzles, limit);
        }
        let PartialCount { mut counts, unexplored, .. } = solver.count_partly(puzzles, limit);
        if unexplored.is_empty() {
            return counts;
        }
        let Some(pool) = self.workers.spare_pool() else {
            return solver.count_batch(puzzles, limit);
        };
        let (done, all_done) = channel();
        let share = |parts: &[(usize, Candidates)]| {
            let (puzzle, parts) = (parts[0].0, parts.to_vec());
            let found = Arc::new(AtomicU64::new(counts[puzzle]));
            let count = SharedCount { solver, limit, found: found.clone(), _done: done.clone() };
            pool.spawn(move || count.spawn_halves(&parts));
            (puzzle, found)
        };
        let shared: Vec<_> = unexplored.chunk_by(|a, b| a.0 == b.0).map(share).collect();
        // Not a rayon scope: a thread that waits in one takes up later chunks, which may in turn
        // wait for this one's output. The channel closes when the last turn ends.
        drop(done);
        all_done.iter().for_each(drop);
        for (puzzle, found) in shared {
            counts[puzzle] = found.load(Relaxed).min(limit);
        }
        counts
    }
}

/// One puzzle's count, which many threads add to.
#[derive(Clone)]
struct SharedCount {
    solver: Solver,
    limit: u64,
    found: Arc<AtomicU64>,
    _done: Sender<()>,
}

impl SharedCount {
    fn spawn_halves(&self, parts: &[(usize, Candidates)]) {
        // Alternating gives both halves large and small parts alike.
        for half in 0..parts.len().min(2) {
            let parts: Vec<_> = parts.iter().skip(half).step_by(2).map(|&(_, part)| part).collect();
            let count = self.clone();
            // From a thread of a pool, this spawns on that pool.
            rayon::spawn(move || count.take_turn(&parts));
        }
    }

    fn take_turn(&self, parts: &[Candidates]) {
        let wanted = self.limit.saturating_sub(self.found.load(Relaxed));
        if wanted > 0 {
            let turn = self.solver.count_candidates_partly(parts, wanted);
            self.found.fetch_add(turn.counts.iter().sum(), Relaxed);
            self.spawn_halves(&turn.unexplored);
        }
    }
}

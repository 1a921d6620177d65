//! `ninefold generate`

use std::ops::{Range, RangeInclusive};

use anyhow::{Result, ensure};

use crate::Solver;
use crate::cli::options::parse_range;
use crate::cli::outputs::Destination;
use crate::cli::progress::Progress;
use crate::cli::session::Session;
use crate::cli::tally::Status;
use crate::corpus::{Generated, Recipe, Symmetry};
use crate::io::render::{GridEntry, GridWriter, Style};
use crate::pipeline::{Emit, Job};

/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: u8 = 17;
/// The attempts in a row that may miss a request before it is given up.
const PATIENCE: u64 = 200_000;
const ATTEMPTS_PER_JOB: u64 = 256;

/// Make minimal puzzles with one solution
///
/// The same options give the same bytes on any machine and thread count. A request that 200,000
/// attempts in a row miss is given up, with status 2.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How many to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Another seed gives other puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Stop removing clues within this range, so that puzzles need not be minimal
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    clues: Option<RangeInclusive<u8>>,
    /// The symmetry of the pattern of clues
    #[arg(long, value_name = "KIND", default_value = "none", default_missing_value = "rotate180", num_args = 0..=1)]
    symmetry: Symmetry,
    /// Keep only puzzles whose depth, the lowest --smax that solves them, is in this range
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    depth: Option<RangeInclusive<u8>>,
    /// Make full grids instead
    #[arg(long, conflicts_with_all = ["clues", "symmetry", "depth", "with_solution"])]
    grids: bool,
    /// Write each puzzle's solution after it
    #[arg(long)]
    with_solution: bool,
    /// How to write grids
    #[arg(long, value_name = "LAYOUT", default_value = "line")]
    to: Style,
}

/// Ends the endless run of attempts.
#[derive(Debug, thiserror::Error)]
#[error("enough puzzles were made")]
struct Enough;

struct Attempts {
    recipe: Recipe,
    solver: Solver,
    indices: Range<u64>,
}

impl Job for Attempts {
    /// The puzzles, and how many attempts have been made in all.
    type Piece = (Vec<Generated>, u64);

    fn is_tiny(&self) -> bool {
        self.indices.end < ATTEMPTS_PER_JOB
    }

    fn run(self, emit: &mut Emit<'_, Self::Piece>) -> Result<()> {
        emit((self.recipe.attempts(&self.solver, self.indices.clone()), self.indices.end))
    }
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        ensure!(
            self.clues.as_ref().is_none_or(|clues| *clues.end() >= FEWEST_CLUES),
            "no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution; raise --clues"
        );
        let fields: &[_] = if self.with_solution { &["puzzle", "solution"] } else { &["puzzle"] };
        let writer = GridWriter::new(self.to, fields);
        let mut destination = Destination::for_results(&session.options)?;
        destination.write(&writer.header())?;
        let mut progress = Progress::new(&session.options);
        progress.restart(Some(self.count));

        let (mut made, mut tried) = (0, 0);
        let ended = session.workers.run_in_order(self.jobs(session.solver), &mut |(puzzles, attempts)| {
            let (mut text, before) = (Vec::new(), made);
            for Generated { index, puzzle, solution } in puzzles.iter().take((self.count - made).try_into().unwrap_or(usize::MAX)) {
                let answer = self.with_solution.then_some(solution);
                writer.push(&mut text, &GridEntry { answer, ..GridEntry::new(puzzle, made == 0, made + 1) });
                (made, tried) = (made + 1, index + 1);
            }
            destination.write(&text)?;
            progress.advance(made - before, made);
            ensure!(made < self.count, Enough);
            ensure!(
                attempts - tried < PATIENCE,
                "gave up after {made} of {} puzzles: {PATIENCE} attempts in a row missed the request; widen --clues or --depth",
                self.count
            );
            Ok(())
        });
        progress.clear();
        ended.or_else(|error| error.downcast::<Enough>().map(drop))?;
        destination.commit()?;
        session.summarize(|| {
            format!(
                "{made} made from {tried} attempts in {:.2} s",
                progress.elapsed().as_secs_f64()
            )
        });
        Ok(Status::Passed)
    }

    fn jobs(&self, solver: Solver) -> impl Iterator<Item = Result<Attempts>> + use<> {
        let recipe = Recipe {
            seed: self.seed,
            clues: self.clues.clone(),
            symmetry: self.symmetry,
            depth: self
                .depth
                .as_ref()
                .map(|depth| u32::from(*depth.start())..=u32::from(*depth.end())),
            full_grids: self.grids,
        };
        let first = 0..self.count.min(ATTEMPTS_PER_JOB);
        let ranges =
            std::iter::successors(Some(first), |last| Some(last.end..last.end + ATTEMPTS_PER_JOB));
        ranges.map(move |indices| Ok(Attempts { recipe: recipe.clone(), solver, indices }))
    }
}

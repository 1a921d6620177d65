//! `ninefold generate`

use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range, RangeInclusive};

use anyhow::{Result, ensure};
use ninefold::io::{Field, Fields, Form, Style, Value, WriteOptions};
use ninefold::{Generated, Recipe, Symmetry};

use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::parse_range;
use crate::cli::output::{Destination, Progress, complain};
use crate::cli::run::Status;

/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: u8 = 17;
/// The attempts in a row that may miss a request before it is given up.
const PATIENCE: u64 = 200_000;
const ATTEMPTS_PER_JOB: u64 = 256;

/// Make puzzles with one solution
///
/// They are minimal unless --clues or --symmetry is given. With a symmetry, no group of clues that
/// it ties together can go, though a single clue might.
///
/// The same options give the same bytes on any machine and thread count. A request that 200,000
/// attempts in a row miss is given up, with status 2.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How many to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// A number, or `random` to draw one and print it. One seed gives the same solutions at every
    /// --clues, so give each set of puzzles its own
    #[arg(long, value_name = "S", default_value = "0", value_parser = parse_seed)]
    seed: Seed,
    /// Stop removing clues within this range, so that puzzles need not be minimal
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    clues: Option<RangeInclusive<u8>>,
    /// The symmetry of the pattern of clues
    #[arg(long, value_name = "KIND", default_value = "none", default_missing_value = "rotate180", num_args = 0..=1, value_parser = choices::symmetry())]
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
    #[arg(long, value_name = "LAYOUT", default_value = "line", value_parser = choices::style())]
    to: Style,
}

#[derive(Clone, Copy)]
enum Seed {
    Given(u64),
    Random,
}

fn parse_seed(text: &str) -> Result<Seed, &'static str> {
    let seed = if text == "random" { Ok(Seed::Random) } else { text.parse().map(Seed::Given) };
    seed.map_err(|_| "expected a whole number from 0, or `random`")
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        ensure!(
            self.clues.as_ref().is_none_or(|clues| *clues.end() >= FEWEST_CLUES),
            "no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution; raise --clues"
        );
        let names = ["puzzle"].into_iter().chain(self.with_solution.then_some("solution"));
        let options = WriteOptions::new(Form::Grids(self.to), Fields::new(names.map(Field::grid)));
        let (recipe, progress) = (self.recipe(), &Progress::new());
        let destination = Destination::create(context.results_path(), options, Some(progress))?;
        progress.restart(Some(self.count));

        let mut harvest = Harvest { destination, progress, wanted: self.count, made: 0, tried: 0 };
        let mut jobs = self.jobs();
        // Most requests never miss, and then no thread should be busy beyond the last puzzle.
        let first_round = self.count.div_ceil(ATTEMPTS_PER_JOB).max(1);
        for round in [first_round.try_into().unwrap_or(usize::MAX), usize::MAX] {
            let attempt =
                |job: Range<u64>| (context.solver.generate(&recipe, job.clone()), job.end);
            context.run.in_order(jobs.by_ref().take(round), attempt, |(puzzles, attempts)| {
                harvest.add(&puzzles, attempts)
            })?;
            if harvest.made == self.count {
                break;
            }
        }
        let summary = harvest.summary();
        harvest.destination.commit()?;
        progress.end();
        context.summarize(|| format!("{summary} in {:.2} s", progress.seconds()));
        Ok(Status::Passed)
    }

    fn recipe(&self) -> Recipe {
        let seed = match self.seed {
            Seed::Given(seed) => seed,
            Seed::Random => {
                // The system keys this hasher anew in every process.
                let seed = RandomState::new().hash_one(());
                complain(format_args!("to make these again, give --seed {seed}"));
                seed
            }
        };
        let depth =
            self.depth.as_ref().map(|depth| (*depth.start()).into()..=(*depth.end()).into());
        let recipe = Recipe::new(seed).with_clues(self.clues.clone()).with_symmetry(self.symmetry);
        recipe.with_depth(depth).with_full_grids(self.grids)
    }

    /// The attempts of each job, without end.
    fn jobs(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let first = 0..self.count.min(ATTEMPTS_PER_JOB);
        std::iter::successors(Some(first), |last| Some(last.end..last.end + ATTEMPTS_PER_JOB))
    }
}

/// Writes puzzles until there are enough.
struct Harvest<'a> {
    destination: Destination<'a>,
    progress: &'a Progress,
    wanted: u64,
    made: u64,
    /// The attempts up to the last puzzle.
    tried: u64,
}

impl Harvest<'_> {
    /// `attempts` have been made in all.
    fn add(&mut self, puzzles: &[Generated], attempts: u64) -> Result<ControlFlow<()>> {
        let puzzles = &puzzles[..(puzzles.len() as u64).min(self.wanted - self.made) as usize];
        let rows =
            puzzles.iter().map(|made| [Value::Grid(&made.puzzle), Value::Grid(&made.solution)]);
        self.destination.writer.write_rows(rows)?;
        self.made += puzzles.len() as u64;
        self.tried = puzzles.last().map_or(self.tried, |last| last.index + 1);
        let Self { made, wanted, .. } = *self;
        self.progress
            .advance(puzzles.len() as u64, || format!("{made} made from {attempts} attempts"));
        if made == wanted {
            return Ok(ControlFlow::Break(()));
        }
        ensure!(
            attempts - self.tried < PATIENCE,
            "gave up after {made} of {wanted} puzzles: {PATIENCE} attempts in a row missed the request; widen --clues or --depth"
        );
        Ok(ControlFlow::Continue(()))
    }

    fn summary(&self) -> String {
        format!("{} made from {} attempts", self.made, self.tried)
    }
}

//! `ninefold generate`

use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range, RangeInclusive};

use crate::io::{Field, Fields, GridStyle, OutputFormat, Value, WriteOptions};
use crate::{Generated, Rater, Recipe, Solver, Stopped, Symmetry, Unit};
use anyhow::{Result, ensure};

use super::rate::{Band, ScaleOptions};
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::parse_range;
use crate::cli::output::{Destination, Progress, complain};
use crate::cli::run::Status;

/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: u8 = 17;

/// How the attempts are dealt out and given up, which goes by what one costs.
#[derive(Clone, Copy)]
struct Effort {
    attempts_per_job: u64,
    /// The attempts in a row that may miss a request before it is given up.
    patience: u64,
    advice: &'static str,
}

const CARVING: Effort =
    Effort { attempts_per_job: 256, patience: 200_000, advice: "widen --clues or --depth" };
const PATTERN: Effort = Effort {
    attempts_per_job: 16,
    patience: 2_000,
    advice: "add cells to --pattern, widen any --depth, or try another --seed",
};

/// Make puzzles with one solution
///
/// They are minimal unless --clues, --symmetry or --pattern is given. With a symmetry, no group of clues that
/// it ties together can go, though a single clue might.
///
/// The same options give the same bytes on any machine and thread count. A request that 200,000
/// attempts in a row miss, or 2,000 with --pattern, is given up with status 2.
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
    /// Put clues in exactly these cells: 81 characters, with x, *, # or 1 to 9 for a clue and
    /// ., 0, - or _ for a blank
    #[arg(long, value_name = "MASK", value_parser = parse_pattern, conflicts_with_all = ["clues", "symmetry", "grids"])]
    pattern: Option<[bool; 81]>,
    /// Keep only puzzles whose depth, the lowest --smax that solves them, is in this range
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    depth: Option<RangeInclusive<u8>>,
    #[command(flatten)]
    scale: ScaleOptions,
    /// Make full grids instead
    #[arg(long, conflicts_with_all = ["clues", "symmetry", "depth", "se", "grade", "with_solution"])]
    grids: bool,
    /// Write each puzzle's solution after it
    #[arg(long)]
    with_solution: bool,
    /// How to write grids
    #[arg(long, value_name = "LAYOUT", default_value = "line", value_parser = choices::style())]
    to: GridStyle,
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

/// Refuses a pattern that plainly has no puzzle, rather than search it in vain.
fn parse_pattern(text: &str) -> Result<[bool; 81], String> {
    let cells = text.chars().filter(|cell| !cell.is_whitespace()).map(|cell| match cell {
        'x' | 'X' | '*' | '#' | '1'..='9' => Ok(true),
        '.' | '0' | '-' | '_' => Ok(false),
        _ => Err(format!("{cell:?} is neither a clue, such as x, nor a blank, such as a dot")),
    });
    let pattern: [bool; 81] = (cells.collect::<Result<Vec<_>, _>>()?.try_into())
        .map_err(|cells: Vec<_>| format!("it has {} cells, expected 81", cells.len()))?;
    let clues = pattern.iter().filter(|&&is_clue| is_clue).count();
    if clues < FEWEST_CLUES.into() {
        return Err(format!(
            "it has {clues} clues, and no puzzle with fewer than {FEWEST_CLUES} has exactly one solution"
        ));
    }
    // The rows and then the columns, three to a band or stack.
    let lines: Vec<_> = Unit::all().take(18).collect();
    let is_empty = |line: &&Unit| line.cells().iter().all(|cell| !pattern[cell.index()]);
    for band in lines.chunks(3) {
        if let [first, second, ..] = band.iter().filter(is_empty).collect::<Vec<_>>()[..] {
            return Err(format!(
                "{first} and {second} have no clue, so any solution can swap them"
            ));
        }
    }
    Ok(pattern)
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        ensure!(
            self.clues.as_ref().is_none_or(|clues| *clues.end() >= FEWEST_CLUES),
            "no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution; raise --clues"
        );
        let band = self.scale.band()?;
        let names = ["puzzle"].into_iter().chain(self.with_solution.then_some("solution"));
        let options =
            WriteOptions::new(OutputFormat::Grids(self.to), Fields::new(names.map(Field::grid)));
        let (recipe, progress) = (self.recipe(), &Progress::new());
        let destination = Destination::create(context.results_path(), options, Some(progress))?;
        progress.restart(Some(self.count));

        let mut effort = if self.pattern.is_some() { PATTERN } else { CARVING };
        if band.is_some() {
            effort.advice = "widen --se or --grade, or whatever else narrows it";
        }
        let mut harvest =
            Harvest { destination, progress, effort, wanted: self.count, made: 0, tried: 0 };
        let mut jobs = self.jobs(effort.attempts_per_job);
        // Most requests never miss, and then no thread should be busy beyond the last puzzle.
        let first_round = self.count.div_ceil(effort.attempts_per_job).max(1);
        for round in [first_round.try_into().unwrap_or(usize::MAX), usize::MAX] {
            let attempt = |job: Range<u64>| {
                let puzzles = context.solver.generate(&recipe, job.clone());
                (within(band.as_ref(), context.solver, puzzles), job.end)
            };
            context.run.in_order(jobs.by_ref().take(round), attempt, |(puzzles, attempts)| {
                harvest.add(&puzzles?, attempts)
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
        recipe.with_depth(depth).with_full_grids(self.grids).with_pattern(self.pattern)
    }

    /// The attempts of each job, without end.
    fn jobs(&self, size: u64) -> impl Iterator<Item = Range<u64>> + use<> {
        let first = 0..self.count.min(size);
        std::iter::successors(Some(first), move |last| Some(last.end..last.end + size))
    }
}

/// The puzzles that are rated within the band, if there is one.
fn within(
    band: Option<&Band>,
    solver: Solver,
    mut made: Vec<Generated>,
) -> Result<Vec<Generated>, Stopped> {
    if let Some(band) = band {
        let puzzles: Vec<_> = made.iter().map(|made| made.puzzle).collect();
        let mut admitted = band.admits(Rater::new(solver), &puzzles)?.into_iter();
        made.retain(|_| admitted.next() == Some(true));
    }
    Ok(made)
}

/// Writes puzzles until there are enough.
struct Harvest<'a> {
    destination: Destination<'a>,
    progress: &'a Progress,
    effort: Effort,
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
        let Self { made, wanted, effort: Effort { patience, advice, .. }, .. } = *self;
        self.progress
            .advance(puzzles.len() as u64, || format!("{made} made from {attempts} attempts"));
        if made == wanted {
            return Ok(ControlFlow::Break(()));
        }
        ensure!(
            attempts - self.tried < patience,
            "gave up after {made} of {wanted} puzzles: {patience} attempts in a row missed the request; {advice}"
        );
        Ok(ControlFlow::Continue(()))
    }

    fn summary(&self) -> String {
        format!("{} made from {} attempts", self.made, self.tried)
    }
}

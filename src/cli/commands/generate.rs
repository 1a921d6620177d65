//! `ninefold generate`

use std::ops::RangeInclusive;

use anyhow::{Error, Result, anyhow, ensure};

use super::rate::SeOptions;
use crate::Symmetry;
use crate::cli::choices;
use crate::cli::context::Context;
use crate::cli::options::SizeOptions;
use crate::cli::run::Status;
use crate::cli::seed::Seed;
use crate::io::{Field, Fields, GridStyle, OutputFormat, Value, WriteOptions};
use crate::jobs::{self, Aim, GenerateError, Request, parse_clues, parse_pattern, parse_range};
use crate::sized::{Alphabet, Shape, SizedGenerated, SizedRecipe};

/// Make puzzles that have one solution
///
/// The puzzles are minimal, so that no clue can be removed, unless --clues, --symmetry or --pattern
/// is given. With a symmetry, no group of matching clues can be removed, though a single clue might.
///
/// The same options give the same puzzles on any machine and with any number of threads. If 200,000
/// attempts in a row miss the request, or 2,000 with --pattern or above 9x9, or 100 with --climb, the command
/// gives up with status 2.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// A number that chooses the puzzles, or `random` to draw one and print it. The default is fixed,
    /// and a seed gives the same solutions whatever --clues or --grade is. So give each set of
    /// puzzles a seed of its own [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// Leave out the first N puzzles, so that batches together give what one run would
    #[arg(long, value_name = "N", default_value_t = 0)]
    start: u64,
    /// Stop removing clues when from A to B are left, so that puzzles need not be minimal
    #[arg(long, value_name = "A..B", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// The symmetry of the pattern of clues
    #[arg(long, value_name = "KIND", default_value = "none", default_missing_value = "rotate180", num_args = 0..=1, value_parser = choices::of::<Symmetry>())]
    symmetry: Symmetry,
    /// Put clues in exactly these cells: 81 characters, with x, *, # or 1 to 9 for a clue and
    /// ., 0, - or _ for a blank
    #[arg(long, value_name = "MASK", value_parser = parse_pattern, conflicts_with_all = ["clues", "symmetry", "grids"])]
    pattern: Option<[bool; 81]>,
    /// Keep only puzzles whose depth, the lowest --smax that solves them, is in this range
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    depth: Option<RangeInclusive<u8>>,
    #[command(flatten)]
    scale: SeOptions,
    /// Steer towards --se or --grade, instead of waiting for a random puzzle to lie there. That is far
    /// faster from a rating of about 9. No two of the puzzles are isomorphs
    #[arg(long, conflicts_with_all = ["pattern", "grids"])]
    climb: bool,
    /// Make full grids instead
    #[arg(long, conflicts_with_all = ["clues", "symmetry", "depth", "se", "grade", "technique", "with_solution"])]
    grids: bool,
    /// Write each puzzle's solution after it
    #[arg(long)]
    with_solution: bool,
    /// How to write grids
    #[arg(long, value_name = "LAYOUT", default_value = "line", value_parser = choices::of::<GridStyle>())]
    to: GridStyle,
    #[command(flatten)]
    size: SizeOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        let aim = Aim::new(self.scale.band()?, self.climb);
        let aim = aim.map_err(|error| self.with_advice(error.into(), false))?;
        let names = ["puzzle"].into_iter().chain(self.with_solution.then_some("solution"));
        let options =
            WriteOptions::new(OutputFormat::Grids(self.to), Fields::new(names.map(Field::grid)));
        let (shape, has_band) =
            (self.size.shape()?.unwrap_or(Shape::NINE), !matches!(aim, Aim::Any));
        let is_held = options.holds_sizes() && context.options.to_cells.is_none();
        ensure!(
            is_held || shape == Shape::NINE,
            "only 9x9 has --to-cells, pencil marks and the numbered layout"
        );
        let recipe =
            SizedRecipe::new(shape, Seed::settle(self.seed)?).with_clues(self.clues.clone());
        let recipe = recipe.with_symmetry(self.symmetry).with_full_grids(self.grids);
        let request = Request::new(recipe, self.pattern, self.depth.clone(), aim);
        let request = request.map_err(|error| self.with_advice(error.into(), has_band))?;
        let alphabet = self.size.alphabet.unwrap_or(Alphabet::Digits);
        context.produce(options, self.count, |writer, progress| {
            let (mut made, mut tried) = (0, 0);
            let write = |puzzles: &[SizedGenerated], attempts| {
                let grids = puzzles
                    .iter()
                    .map(|it| [it.puzzle, it.solution].map(|it| it.with_alphabet(alphabet)));
                writer.write_rows(
                    Vec::from_iter(grids).iter().map(|it| it.each_ref().map(Value::from)),
                )?;
                made += puzzles.len();
                tried = puzzles.last().map_or(tried, |last| last.index + 1);
                let so_far = || format!("{made} made from {attempts} attempts");
                progress.advance(puzzles.len() as u64, so_far);
                Ok(())
            };
            jobs::generate(&context.run, &context.solver, &request, self.start, self.count, write)
                .map_err(|error| self.with_advice(error, has_band))?;
            Ok(format!("{made} made from {tried} attempts"))
        })?;
        Ok(Status::Passed)
    }

    fn with_advice(&self, error: Error, has_band: bool) -> Error {
        let advice = match error.downcast_ref() {
            None => return error,
            Some(GenerateError::TooFewClues(_)) => "raise --clues",
            Some(GenerateError::TooManyClues(_)) => "lower --clues, or give --size",
            Some(GenerateError::OnlyNine(_)) => {
                "leave out --pattern, --depth, --se, --grade and --technique"
            }
            Some(GenerateError::PastTheEnd) => "lower --start",
            Some(GenerateError::NowhereToClimb) => "give --se or --grade, such as --se 9..",
            _ if self.scale.technique.is_some() => {
                "few puzzles need that --technique, so try another --seed, or widen whatever else narrows it"
            }
            _ if has_band && !self.climb && self.pattern.is_none() => {
                "widen --se or --grade, or whatever else narrows it; for ratings from 9, add --climb"
            }
            _ if has_band => "widen --se or --grade, or whatever else narrows it",
            _ if self.pattern.is_none() => "widen --clues or --depth",
            _ => "add cells to --pattern, widen any --depth, or try another --seed",
        };
        match error.downcast_ref() {
            Some(GenerateError::GaveUp { made: made @ 1.., .. }) => {
                anyhow!("{error}; give -n {made} to keep those that were found, or {advice}")
            }
            _ => anyhow!("{error}; {advice}"),
        }
    }
}

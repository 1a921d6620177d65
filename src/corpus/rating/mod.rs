//! How hard a puzzle is, by measures that do not depend on the engine's choices.

mod backdoor;
#[cfg(feature = "io")]
mod band;
mod guesses;
mod rater;

use std::slice;

use self::backdoor::backdoors;
#[cfg(feature = "io")]
pub use self::band::Band;
pub use self::rater::{Rater, SeExplanation, Stopped};
use super::depth::{capped_depths, depths};
use super::minimize::are_minimal;
use super::waves::PUZZLES_AT_ONCE;
use crate::engine::Solver;
use crate::grid::{Candidates, Grid, Puzzle, Puzzles, Reason};
use crate::logic::basic::{Technique, hardest_after};

/// Which of the costly fields of a [`Rating`] to work out.
///
/// ```
/// use ninefold::{Grid, RatingFields, Solver};
///
/// let mut fields = RatingFields::NONE;
/// fields.depth = true;
/// let full = Solver::new().solve(&Grid::EMPTY)?;
/// let rating = Solver::new().rate_batch(&[full], fields)[0];
/// assert_eq!((rating.depth, rating.backdoor), (Some(0), None));
/// # Ok::<(), ninefold::Reason>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RatingFields {
    /// Work out [`Rating::minimal`].
    pub minimal: bool,
    /// Work out [`Rating::depth`].
    pub depth: bool,
    /// Work out [`Rating::technique`].
    pub technique: bool,
    /// Work out [`Rating::backdoor`].
    pub backdoor: bool,
}

impl RatingFields {
    /// Every field.
    pub const ALL: Self = Self { minimal: true, depth: true, technique: true, backdoor: true };
    /// Only the clues, the solutions and the reason.
    pub const NONE: Self = Self { minimal: false, depth: false, technique: false, backdoor: false };
}

/// What [`Solver::rate`] says of a puzzle. A field is `None` if it was skipped or is undefined.
///
/// All fields but `depth` and `reason` are equal for isomorphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rating {
    /// How many cells hold a digit.
    pub clues: u8,
    /// 0, 1, or 2 for several.
    pub solutions: u8,
    /// For a puzzle with one solution: whether removing any clue would allow another.
    pub minimal: Option<bool>,
    /// The lowest cap under which [`Solver::with_smax`] finds a solution. For a puzzle with
    /// several solutions it is `None` if that is above 8.
    pub depth: Option<u32>,
    /// For a puzzle with blanks and one solution: the hardest technique that it needs.
    pub technique: Option<Technique>,
    /// For a puzzle with one solution: the fewest cells to reveal so that singles finish it.
    pub backdoor: Option<u8>,
    /// For a puzzle with no solution: why it has none.
    pub reason: Option<Reason>,
}

impl Rating {
    /// The fields that come with looking for a puzzle's only solution.
    fn basic(puzzle: &Grid, outcome: &Result<Grid, Reason>) -> Self {
        let (solutions, reason) = match *outcome {
            Ok(_) => (1, None),
            Err(Reason::MultipleSolutions) => (2, None),
            Err(reason) => (0, Some(reason)),
        };
        let clues = puzzle.clues() as u8;
        Self {
            clues,
            solutions,
            minimal: None,
            depth: None,
            technique: None,
            backdoor: None,
            reason,
        }
    }
}

impl<P: Puzzle> Solver<P> {
    /// Works out every field of a puzzle's rating. No option but the back end applies.
    ///
    /// The `clues` of pencil marks are the cells with one candidate. They get no `backdoor`, which
    /// can take dozens of cells, and no `depth` with several solutions. Their `minimal` costs what
    /// [`Solver::minimize`] does.
    ///
    /// ```
    /// use ninefold::{Grid, Solver, Technique};
    ///
    /// let puzzle: Grid =
    ///     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
    /// let rating = Solver::new().rate(&puzzle);
    /// assert_eq!((rating.clues, rating.solutions, rating.minimal), (17, 1, Some(true)));
    /// assert_eq!(rating.technique, Some(Technique::HiddenSingle));
    /// # Ok::<(), ninefold::ParseGridError>(())
    /// ```
    pub fn rate(&self, puzzle: &P) -> Rating {
        self.rate_batch(slice::from_ref(puzzle), RatingFields::ALL)[0]
    }

    /// [`Solver::rate`] for each puzzle, in order, with only the `fields` that are asked for.
    pub fn rate_batch(&self, puzzles: &[P], fields: RatingFields) -> Vec<Rating> {
        let chunks = puzzles.chunks(PUZZLES_AT_ONCE);
        chunks.flat_map(|chunk| rate_together(self, chunk, fields)).collect()
    }
}

fn rate_together<P: Puzzle>(
    solver: &Solver<P>,
    puzzles: &[P],
    mut fields: RatingFields,
) -> Vec<Rating> {
    let outcomes = solver.only_solutions(puzzles);
    let basic = |(puzzle, outcome): (&P, _)| Rating::basic(&puzzle.to_givens(), outcome);
    let mut ratings: Vec<_> = puzzles.iter().zip(&outcomes).map(basic).collect();
    match P::all(puzzles) {
        Puzzles::Givens(grids) if fields.depth => {
            let (ambiguous, their_ratings) = with_solutions(2, grids, &mut ratings);
            for (rating, depth) in
                their_ratings.into_iter().zip(capped_depths(&solver.of(), &ambiguous))
            {
                rating.depth = depth;
            }
        }
        Puzzles::Givens(_) => {}
        Puzzles::Candidates(_) => fields.backdoor = false,
    }

    let solutions: Vec<Grid> = outcomes.into_iter().flatten().collect();
    let (unique, mut their_ratings) = with_solutions(1, puzzles, &mut ratings);
    if fields.minimal {
        let minimal = match P::all(&unique) {
            Puzzles::Givens(grids) => are_minimal(&solver.of(), grids, &solutions),
            Puzzles::Candidates(_) => {
                let minimized = solver.minimize_batch(&unique).into_iter().zip(&unique);
                minimized.map(|(minimized, marks)| minimized == Ok(*marks)).collect()
            }
        };
        for (rating, minimal) in their_ratings.iter_mut().zip(minimal) {
            rating.minimal = Some(minimal);
        }
    }
    if fields.depth || fields.technique || fields.backdoor {
        let candidates = unique.into_iter().map(P::into).collect();
        rate_by_logic(&solver.of(), candidates, &solutions, fields, their_ratings);
    }
    ratings
}

/// The puzzles that have so many solutions, and their ratings.
fn with_solutions<'a, P: Copy>(
    solutions: u8,
    puzzles: &[P],
    ratings: &'a mut [Rating],
) -> (Vec<P>, Vec<&'a mut Rating>) {
    puzzles.iter().copied().zip(ratings).filter(|(_, rating)| rating.solutions == solutions).unzip()
}

fn rate_by_logic(
    solver: &Solver,
    mut fixpoints: Vec<Candidates>,
    solutions: &[Grid],
    fields: RatingFields,
    ratings: Vec<&mut Rating>,
) {
    // Singles go first, the easier kind before the other. Most fields need no more for most puzzles.
    let by_naked_singles = solver.apply_naked_singles(&mut fixpoints);
    let by_singles = solver.apply_singles(&mut fixpoints);
    let (mut stalled, mut their_solutions, mut their_ratings) =
        (Vec::new(), Vec::new(), Vec::new());
    for (index, rating) in ratings.into_iter().enumerate() {
        if by_singles[index] {
            let technique = if by_naked_singles[index] {
                Technique::NakedSingle
            } else {
                Technique::HiddenSingle
            };
            rating.technique = (fields.technique && rating.clues < 81).then_some(technique);
            (rating.depth, rating.backdoor) =
                (fields.depth.then_some(0), fields.backdoor.then_some(0));
        } else {
            stalled.push(fixpoints[index]);
            their_solutions.push(solutions[index]);
            their_ratings.push(rating);
        }
    }
    rate_stalled(solver, stalled, &their_solutions, fields, their_ratings);
}

/// Rates the puzzles that singles do not finish, from where those stall.
fn rate_stalled(
    solver: &Solver,
    fixpoints: Vec<Candidates>,
    solutions: &[Grid],
    fields: RatingFields,
    mut ratings: Vec<&mut Rating>,
) {
    if fields.technique {
        for (rating, fixpoint) in ratings.iter_mut().zip(&fixpoints) {
            rating.technique = Some(hardest_after(fixpoint));
        }
    }
    if fields.backdoor {
        for (rating, backdoor) in ratings.iter_mut().zip(backdoors(solver, &fixpoints, solutions)) {
            rating.backdoor = Some(backdoor);
        }
    }
    if fields.depth {
        for (rating, depth) in ratings.iter_mut().zip(depths(solver, fixpoints, solutions)) {
            rating.depth = Some(depth);
        }
    }
}

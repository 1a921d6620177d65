//! The puzzles that lie a few clues away from another.

mod bases;
mod open;
mod pairs;
mod single;

use self::bases::{Base, Removals};
use super::minimize::are_minimal;
use crate::engine::{FEWEST_CLUES, Solver};
use crate::grid::{CELLS, Grid};

/// How far to look round a puzzle: so many clues off, and then so many on.
///
/// A clue may go into any blank, even back where it was. The puzzle itself need not have one
/// solution. The search comes in jobs, so that the caller can use threads, show progress, or stop.
///
/// ```
/// use std::collections::HashSet;
///
/// use ninefold::{Neighbourhood, Recipe, Solver};
///
/// let solver = Solver::new();
/// let puzzle = solver.generate(&Recipe::new(1), 0..1)[0].puzzle;
/// let nearby = Neighbourhood::new(1, 1).unwrap().with_minimal(true);
///
/// // One for each class, other than the puzzle's own.
/// let mut classes = HashSet::from([puzzle.canonical()?]);
/// let found = nearby.jobs(&puzzle).flat_map(|job| solver.neighbours(&job));
/// for neighbour in found.filter(|neighbour| classes.insert(neighbour.canonical)) {
///     assert_eq!(solver.minimize(&neighbour.puzzle), Ok(neighbour.puzzle));
/// }
/// assert!(classes.len() > 1);
/// # Ok::<(), ninefold::Reason>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbourhood {
    off: u8,
    on: u8,
    minimal: bool,
}

/// A part of the search round one puzzle, for [`Solver::neighbours`]. It takes milliseconds.
#[derive(Clone, Debug)]
pub struct NeighbourJob {
    bases: Vec<Base>,
    /// The clues that each base still lacks: two at most.
    lacking: u8,
    minimal: bool,
    progress: f64,
}

/// A puzzle with one solution that a search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Neighbour {
    /// The puzzle, turned as the one that it came from.
    pub puzzle: Grid,
    /// Its [`Grid::canonical`] form.
    pub canonical: Grid,
}

impl Neighbourhood {
    /// `None` if either is above 6. Each further clue off takes about ten times as long, and each
    /// further clue on about a hundred.
    pub fn new(off: u8, on: u8) -> Option<Self> {
        const MOST: u8 = 6;
        (off.max(on) <= MOST).then_some(Self { off, on, minimal: false })
    }

    /// Keeps only the puzzles that need every clue.
    #[must_use]
    pub fn with_minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// The jobs of the search round `puzzle`, made as they are asked for.
    ///
    /// Their results, joined, have every neighbour, in an order that is the same on any machine. One
    /// may come up several times. Where a job ends may change between releases.
    pub fn jobs(self, puzzle: &Grid) -> impl Iterator<Item = NeighbourJob> + Send + use<> {
        let Self { off, on, minimal } = self;
        let clues = (puzzle.clues() + usize::from(on)).saturating_sub(off.into());
        let is_possible = (FEWEST_CLUES as usize..=CELLS).contains(&clues);
        let removals = is_possible.then(|| Removals::new(*puzzle, off.into()));
        // Work is shared over the last two clues. Any before those are tried one by one.
        let lacking = on.min(2);
        let mut bases = removals.into_iter().flatten().flat_map(move |(base, progress)| {
            base.extended(on - lacking).map(move |base| (base, progress))
        });
        let bases_per_job = [1024, 32, 1][usize::from(lacking)];
        std::iter::from_fn(move || {
            let (bases, progress): (_, Vec<_>) = bases.by_ref().take(bases_per_job).unzip();
            Some(NeighbourJob { bases, lacking, minimal, progress: *progress.last()? })
        })
    }
}

impl NeighbourJob {
    /// Roughly how far the search round its puzzle has come with this job, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress
    }
}

impl Solver {
    /// Does one job of a [`Neighbourhood`]. No option but the back end applies.
    pub fn neighbours(&self, job: &NeighbourJob) -> Vec<Neighbour> {
        let grids = || job.bases.iter().map(|base| base.grid);
        let mut puzzles: Vec<Grid> = match job.lacking {
            0 => {
                let counts = self.count_batch(&grids().collect::<Vec<_>>(), 2);
                grids()
                    .zip(counts)
                    .filter_map(|(grid, count)| (count == 1).then_some(grid))
                    .collect()
            }
            1 => single::completions(self, &job.bases),
            _ => job.bases.iter().flat_map(|base| pairs::completions(self, base)).collect(),
        };
        if job.minimal {
            let solutions: Vec<_> =
                self.plain().solve_batch(&puzzles).into_iter().flatten().collect();
            let mut are_minimal = are_minimal(self, &puzzles, &solutions).into_iter();
            puzzles.retain(|_| are_minimal.next() == Some(true));
        }
        let neighbour = |puzzle: Grid| {
            let canonical = puzzle.canonical().expect("a puzzle with a solution breaks no rule");
            Neighbour { puzzle, canonical }
        };
        puzzles.into_iter().map(neighbour).collect()
    }
}

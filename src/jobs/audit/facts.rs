//! What each record shows by itself.

use super::finding::{Cause, Charge, Fault};
use super::repeats::Keys;
use super::source::Entry;
use crate::choice::Choice;
use crate::jobs::grid_map::Key;
use crate::jobs::kind::Kind;
use crate::sized::{AnyGrid, Shape, SizedGrid, SizedSolver};
use crate::{Cancelled, Grid, Reason, Run, Solver, Symmetry};

#[derive(Default)]
pub(super) struct Facts {
    /// `None` if it is malformed.
    pub look: Option<Look>,
    /// Its class by solution. `None` if it has no solution.
    pub class: Option<Key>,
    is_unique: bool,
    /// Whether a stored answer was checked.
    pub has_answer: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub shape: Shape,
    pub clues: usize,
    /// For each [`Symmetry`]. It has `None` if it has no other.
    pub symmetries: [bool; Symmetry::ALL.len()],
}

impl Look {
    fn of(puzzle: &SizedGrid) -> Self {
        let (shape, mut symmetries) = (puzzle.shape(), [false; Symmetry::ALL.len()]);
        for symmetry in Symmetry::values().filter(|&it| it != Symmetry::None) {
            symmetries[symmetry as usize] = symmetry.holds_in(puzzle.cells(), shape.side());
        }
        symmetries[Symmetry::None as usize] = !symmetries.contains(&true);
        Self { shape, clues: AnyGrid::from(puzzle).clues(), symmetries }
    }
}

impl Facts {
    /// `None` if it has no solution, and so is compared with nothing.
    pub fn keys(&self, entry: &Entry) -> Option<Box<Keys>> {
        let (puzzle, class) = (entry.puzzle.as_ref().ok()?, self.class.clone()?);
        let (form, solution) =
            if self.is_unique { (form_of(puzzle), Some(class)) } else { (class, None) };
        Some(Box::new(Keys { exact: Key::new(puzzle), form, solution }))
    }

    /// Its puzzle, if that has a rating.
    pub fn ratable<'a>(&self, entry: &'a Entry) -> Option<&'a Grid> {
        entry.nine().filter(|grid| self.is_unique && !grid.is_full())
    }
}

/// A grid of a size that has no canonical form stands for itself.
pub(super) fn form_of(grid: &SizedGrid) -> Key {
    Key::new(grid.canonical().as_ref().and_then(|form| form.as_ref().ok()).unwrap_or(grid))
}

/// What `work` makes of each entry and its position, on any threads that are idle.
pub(super) fn each<T: Send>(
    run: &Run,
    entries: &[Entry],
    work: &(dyn Fn(usize, &Entry) -> T + Sync),
) -> Result<Vec<T>, Cancelled> {
    run.map_ranges(entries.len(), 2048..=2048, &|range| {
        Ok(range.map(|nth| work(nth, &entries[nth])).collect())
    })
}

/// The facts of each entry, and the faults that need no other record. `solver` must ask for one solution.
pub(super) fn examine(
    run: &Run,
    solver: &Solver,
    entries: &[Entry],
) -> Result<(Vec<Facts>, Vec<Charge>), Cancelled> {
    /// Enough to fill the lanes, and few enough to stay in the cache.
    const AT_ONCE: usize = 512;
    let examined = run.map_ranges(entries.len(), AT_ONCE..=AT_ONCE, &|range| {
        let puzzles =
            Vec::from_iter(entries[range.clone()].iter().flat_map(|it| &it.puzzle).copied());
        let outcomes = Kind::solve(run, solver, &puzzles)?;
        let (mut outcomes, mut charges) = (outcomes.iter(), Vec::new());
        let facts = Vec::from_iter(range.map(|nth| {
            let charge =
                &mut |fault, words| charges.push(Charge { nth, fault, cause: Cause::Own(words) });
            match &entries[nth].puzzle {
                Ok(puzzle) => {
                    let outcome = outcomes.next().expect("each puzzle has an outcome");
                    judge(solver, puzzle, outcome, entries[nth].answer.as_ref(), charge)
                }
                Err(cause) => {
                    charge(Fault::Malformed, cause.clone());
                    Facts::default()
                }
            }
        }));
        Ok(vec![(facts, charges)])
    })?;
    let (facts, charges): (Vec<_>, Vec<_>) = examined.into_iter().unzip();
    Ok((facts.into_iter().flatten().collect(), charges.into_iter().flatten().collect()))
}

fn judge(
    solver: &Solver,
    puzzle: &SizedGrid,
    outcome: &Result<SizedGrid, Reason>,
    answer: Option<&Result<SizedGrid, String>>,
    charge: &mut dyn FnMut(Fault, String),
) -> Facts {
    let look = Some(Look::of(puzzle));
    match outcome {
        Ok(_) => {}
        Err(reason @ Reason::MultipleSolutions) => charge(Fault::Ambiguous, reason.to_string()),
        Err(reason) => {
            charge(Fault::Invalid, reason.to_string());
            return Facts { look, ..Facts::default() };
        }
    }
    match answer {
        Some(Ok(answer)) if outcome.as_ref() != Ok(answer) => {
            let mistake = SizedSolver::from(*solver).verify(puzzle, answer).err();
            mistake.iter().for_each(|mistake| charge(Fault::WrongAnswer, mistake.to_string()));
        }
        Some(Err(cause)) => charge(Fault::WrongAnswer, format!("answer is malformed: {cause}")),
        _ => {}
    }
    let class = Some(form_of(outcome.as_ref().unwrap_or(puzzle)));
    Facts { look, class, is_unique: outcome.is_ok(), has_answer: answer.is_some() }
}

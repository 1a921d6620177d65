//! What to tell a player who is stuck.

use std::fmt;

use super::explained::Ladder;
use super::step::AnyStep;
use crate::jobs::rate::with_rater;
use crate::logic::{Until, basic};
use crate::{Cancelled, Cell, Grid, Reason, Run, Solver, Unit};

/// What a board needs next. Prints as that in words, on one line or on several.
pub enum Hint {
    /// The puzzle has no solution or several, so no digit can be called right.
    Invalid(Reason),
    /// The cells in which the board departs from the solution.
    Wrong(Vec<WrongCell>),
    /// The easiest step. If that only rules out candidates, which a board does not record, the further
    /// steps to the next digit follow it.
    Steps(Vec<AnyStep>),
    /// The board is the solution.
    Solved {
        /// Whether the puzzle is too, which suggests that the two were swapped.
        is_given: bool,
    },
}

pub struct WrongCell {
    pub cell: Cell,
    pub digit: u8,
    pub right: u8,
    is_given: bool,
    /// One in which the digit is also a given, or else has also been written.
    clash: Option<Unit>,
}

/// A hint for each puzzle and its board. A given that a board leaves blank still counts.
pub fn hint(
    run: &Run,
    solver: &Solver,
    puzzles: &[Grid],
    boards: &[Grid],
    ladder: Ladder,
) -> Result<Vec<Hint>, Cancelled> {
    let solutions = run.solve(&solver.plain().with_unique(true), puzzles)?;
    let hint = |nth: usize| {
        let (puzzle, own) = (&puzzles[nth], &boards[nth]);
        let board = &own.givens().fold(*puzzle, |board, cell| board.with(cell, own[cell]));
        match &solutions[nth] {
            Err(reason) => Ok(Hint::Invalid(*reason)),
            Ok(solution) if solution == board => Ok(Hint::Solved { is_given: puzzle.is_full() }),
            Ok(solution) if !solution.extends(board) => {
                Ok(Hint::Wrong(wrong_cells(puzzle, board, solution)))
            }
            Ok(solution) => next_steps(run, solver, board, solution, ladder).map(Hint::Steps),
        }
    };
    run.map_ranges(puzzles.len(), 1..=64, &|range| range.map(hint).collect())
}

fn wrong_cells(puzzle: &Grid, board: &Grid, solution: &Grid) -> Vec<WrongCell> {
    let describe = |cell: Cell| {
        let clash_in = |grid: &Grid| {
            let repeats =
                |unit: &Unit| unit.cells().iter().any(|&it| it != cell && grid[it] == board[cell]);
            cell.units().into_iter().find(repeats)
        };
        let clash = clash_in(puzzle).or_else(|| clash_in(board));
        WrongCell {
            cell,
            digit: board[cell],
            right: solution[cell],
            is_given: puzzle[cell] != 0,
            clash,
        }
    };
    board.givens().filter(|&cell| board[cell] != solution[cell]).map(describe).collect()
}

fn next_steps(
    run: &Run,
    solver: &Solver,
    board: &Grid,
    solution: &Grid,
    ladder: Ladder,
) -> Result<Vec<AnyStep>, Cancelled> {
    let board = (*board).into();
    if ladder == Ladder::Se
        && let Some(found) =
            with_rater(run, solver, |it| it.explain_until(board, Until::FirstDigit))?
        && let Some(last) = found.steps.iter().position(|step| step.placed.is_some())
    {
        return Ok(found.steps[..=last].iter().map(Into::into).collect());
    }
    // This ladder always gets on, if only by a guess.
    let steps = basic::steps(&board, solution);
    let first = steps.split_inclusive(|step| step.placed.is_some()).next();
    Ok(first.unwrap_or_default().iter().map(Into::into).collect())
}

impl Hint {
    /// `invalid`, `wrong`, `valid` or `solved`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::Wrong(_) => "wrong",
            Self::Steps(_) => "valid",
            Self::Solved { .. } => "solved",
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = match self {
            Self::Invalid(reason) => return write!(f, "the puzzle itself is invalid: {reason}"),
            Self::Solved { is_given: true } => {
                return f.write_str("the puzzle itself has no blanks");
            }
            Self::Solved { .. } => return f.write_str("the board is the solution"),
            Self::Wrong(cells) => cells.iter().map(WrongCell::to_string).collect(),
            Self::Steps(steps) => {
                steps.iter().map(|it| format!("{} ({})", it.text, it.technique)).collect()
            }
        };
        f.write_str(&lines.join("\n"))
    }
}

/// It does not give away the right digit, unless that is a given.
impl fmt::Display for WrongCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, digit, right, is_given, clash } = self;
        write!(f, "{cell} is not {digit}: ")?;
        match clash {
            _ if *is_given => write!(f, "the puzzle gives {right} there"),
            Some(unit) => write!(f, "{unit} has another {digit}"),
            None => write!(f, "it repeats no digit yet, but the puzzle cannot be finished with it"),
        }
    }
}

//! Puzzles as pictures, with their answers marked, and as a booklet with their solutions.

use super::kind::Kind;
use crate::picture::{Card, Figure, MOST_PER_PAGE, booklet};
use crate::sized::SizedGrid;
use crate::{Cancelled, Candidates, Reason, Run, Solver};

/// One record to draw.
#[derive(Clone)]
pub struct Drawn {
    /// The error is the cause of a record that is malformed.
    pub puzzle: Result<SizedGrid, String>,
    /// The pencil marks that the puzzle is the givens of.
    pub marks: Option<Candidates>,
    /// An answer, or a board that is partly filled.
    pub answer: Option<SizedGrid>,
    /// Words to stand below it.
    pub caption: String,
}

/// Some records, with the solutions that it takes to draw them.
pub struct Drawing {
    all: Vec<(Drawn, Option<Result<SizedGrid, Reason>>)>,
    shows_solutions: bool,
}

impl Drawing {
    /// A page is held in memory, here and in a browser.
    const MOST_GRIDS: usize = 10_000;

    /// Reads how many puzzles a sheet is to have.
    pub fn parse_per_page(text: &str) -> Result<usize, String> {
        let count = text.parse().ok().filter(|count| (1..=MOST_PER_PAGE).contains(count));
        count.ok_or_else(|| format!("expected a number from 1 to {MOST_PER_PAGE}"))
    }

    /// Fails if a page cannot have so many `grids`.
    pub fn admit(grids: usize) -> Result<(), String> {
        let refusal = || format!("a page has at most {} grids", Self::MOST_GRIDS);
        (grids <= Self::MOST_GRIDS).then_some(()).ok_or_else(refusal)
    }

    /// Solves the puzzles that have an answer, or all if it `shows_solutions`.
    pub fn new(
        run: &Run,
        solver: &Solver,
        all: Vec<Drawn>,
        shows_solutions: bool,
    ) -> Result<Self, Cancelled> {
        let solver = solver.plain().with_unique(true);
        let solve = |drawn: &Drawn| match (&drawn.puzzle, drawn.marks) {
            _ if drawn.answer.is_none() && !shows_solutions => Ok(None),
            (Ok(_), Some(marks)) => {
                Ok(Some(Kind::solve(run, &solver, &[marks])?[0].map(Into::into)))
            }
            (Ok(puzzle), None) => Ok(Some(Kind::solve(run, &solver, &[*puzzle])?[0])),
            (Err(_), _) => Ok(None),
        };
        let solutions =
            run.map_ranges(all.len(), 16..=256, &|range| all[range].iter().map(solve).collect())?;
        Ok(Self { all: all.into_iter().zip(solutions).collect(), shows_solutions })
    }

    /// The position and the reason of each puzzle whose solution is to be shown, but is not its only one.
    pub fn failures(&self) -> impl Iterator<Item = (usize, Reason)> {
        let shown = self.all.iter().enumerate().filter(|_| self.shows_solutions);
        shown.filter_map(|(nth, (_, solution))| Some((nth, solution.as_ref()?.err()?)))
    }

    /// `None` unless there is exactly one record, and that has a grid. It is filled with its solution
    /// if those are shown.
    pub fn to_svg(&self) -> Option<String> {
        let [(drawn, solution)] = &self.all[..] else { return None };
        let solved = drawn.solved(solution).filter(|_| self.shows_solutions);
        Some(solved.or_else(|| drawn.figure(solution))?.to_svg(&drawn.caption))
    }

    /// A booklet, with `per_page` as [`Drawing::parse_per_page`] gives it.
    pub fn to_html(&self, per_page: Option<usize>) -> String {
        let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
        for (number, (drawn, solution)) in (1..).zip(&self.all) {
            let text = drawn
                .puzzle
                .as_ref()
                .map_or_else(|it| format!("malformed: {it}"), |_| drawn.caption.clone());
            let card = Card {
                figure: drawn.figure(solution),
                title: format!("{number}."),
                text,
                ..Card::default()
            };
            if self.shows_solutions {
                let failure = solution.and_then(Result::err).map(|reason| reason.to_string());
                solutions.push(Card {
                    figure: drawn.solved(solution),
                    title: format!("Solution {number}."),
                    text: failure.unwrap_or_else(|| card.text.clone()),
                    ..Card::default()
                });
            }
            puzzles.push(card);
        }
        booklet("Sudoku", &puzzles, &solutions, per_page)
    }
}

impl Drawn {
    /// Without one solution to go by, only a changed given is known to be a mistake.
    fn figure(&self, solution: &Option<Result<SizedGrid, Reason>>) -> Option<Figure> {
        let puzzle = *self.puzzle.as_ref().ok()?;
        let figure = Figure::new(puzzle).with_marks(self.marks);
        let Some(answer) = &self.answer else { return Some(figure) };
        Some(figure.filled(answer).corrected(&solution.and_then(Result::ok).unwrap_or(puzzle)))
    }

    fn solved(&self, solution: &Option<Result<SizedGrid, Reason>>) -> Option<Figure> {
        Some(Figure::new(*self.puzzle.as_ref().ok()?).filled(&solution.as_ref()?.ok()?))
    }
}

//! An explanation as pictures: one of the puzzle, and one for each step.

use std::fmt::Display;

use super::explained::Explained;
use super::links::write_branch;
use super::step::AnyStep;
use crate::grid::Digits;
use crate::picture::{Card, Figure, Page, counted};
use crate::{Candidates, Cell, Explanation, Grid};

fn positions(cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    cells.into_iter().map(Cell::index).collect()
}

impl Explained {
    /// The puzzle with the givens that conflict, or a solution with the cells in which a second differs,
    /// or else the only solution.
    pub fn figure(&self) -> Figure {
        let puzzle = Figure::new(self.givens.into());
        match &self.explanation {
            Explanation::Solved { solution, .. } => puzzle.filled(&(*solution).into()),
            Explanation::Unsolvable { conflict, .. } => {
                puzzle.with_marks(self.marks).ringing(positions(conflict.clone()))
            }
            Explanation::Ambiguous { solutions } => self.one_of_several(&solutions[0]),
        }
    }

    fn one_of_several(&self, solution: &Grid) -> Figure {
        let filled = Figure::new(self.givens.into()).filled(&(*solution).into());
        filled.framing(positions(self.differences()), Vec::new())
    }

    /// The board at each step.
    pub fn step_figures(&self) -> Vec<Figure> {
        let (mut board, mut allowed) = (self.givens, self.marks.unwrap_or(Candidates::ALL));
        // Pencil marks would only be in the way of the singles that come first.
        let mut shows_marks = self.marks.is_some();
        let draw = |step: AnyStep| {
            shows_marks |= !step.removed.is_empty();
            let mut left = board.candidates();
            left.0.iter_mut().zip(allowed.0).for_each(|(mask, allowed)| *mask &= allowed);
            step.placed.iter().for_each(|&(cell, digit)| board = board.with(cell, digit));
            step.removed.iter().for_each(|&(cell, digit)| allowed.remove(cell, Digits::of(digit)));
            let framed = positions(step.cells.into_iter().chain(step.placed.map(|it| it.0)));
            (Figure::new(self.givens.into()).filled(&board.into()))
                .with_marks(shows_marks.then_some(left))
                .framing(framed, positions(step.units.iter().flat_map(|unit| unit.cells())))
                .striking(step.removed.iter().map(|&(cell, digit)| (cell.index(), digit)).collect())
        };
        self.steps().into_iter().map(draw).collect()
    }

    fn add_to(&self, page: &mut Page) {
        let card = |figure, title: &str| Card {
            figure: Some(figure),
            title: title.into(),
            ..Card::default()
        };
        match &self.explanation {
            Explanation::Solved { .. } => {
                let steps = self.steps();
                let rated = self.se.as_ref().map(|it| format!(", and is rated {}", it.rating.se));
                let count = counted(steps.len() as u64, "step");
                page.verdict(
                    true,
                    &format!(
                        "It has one solution{}. That takes {count}.",
                        rated.unwrap_or_default()
                    ),
                );
                let puzzle =
                    card(Figure::new(self.givens.into()).with_marks(self.marks), "The puzzle");
                let steps = steps.into_iter().zip(self.step_figures()).zip(1..).map(step_card);
                page.gallery(
                    [puzzle].into_iter().chain(steps).chain([card(self.figure(), "The solution")]),
                );
            }
            Explanation::Unsolvable { reason, likely_typos, .. } => {
                page.verdict(false, &format!("It is invalid: {reason}."));
                let typos = (!likely_typos.is_empty()).then(|| Card {
                    text: "Removing any one of the framed givens leaves exactly one solution."
                        .into(),
                    ..card(
                        Figure::new(self.givens.into())
                            .framing(positions(likely_typos.clone()), Vec::new()),
                        "Likely typos.",
                    )
                });
                page.gallery([card(self.figure(), "The conflict")].into_iter().chain(typos));
            }
            Explanation::Ambiguous { solutions } => {
                page.verdict(
                    false,
                    "It has more than one solution. These two differ in the framed cells.",
                );
                let titles = solutions.iter().zip(["One solution", "Another"]);
                page.gallery(
                    titles.map(|(solution, title)| card(self.one_of_several(solution), title)),
                );
            }
        }
    }
}

fn step_card(((step, figure), number): ((AnyStep, Figure), usize)) -> Card {
    let (mut title, mut details) = (format!("{number}. {}", step.technique), String::new());
    if let Some((score, branches)) = &step.scaled {
        title += &format!(", {score}");
        branches.iter().for_each(|branch| _ = write_branch(&mut details, "", branch));
    }
    Card { figure: Some(figure), title: title + ":", text: step.text, details }
}

/// A page of explanations.
pub struct Walkthrough(Page);

impl Default for Walkthrough {
    fn default() -> Self {
        Self(Page::new("Sudoku, step by step"))
    }
}

impl Walkthrough {
    /// Fails if a page cannot have so many `puzzles`, each of which takes dozens of pictures.
    pub fn admit(puzzles: usize) -> Result<(), &'static str> {
        (puzzles <= 100).then_some(()).ok_or("a page explains at most 100 puzzles")
    }

    /// Adds a puzzle under its `name`, or the cause if it is malformed.
    pub fn add(&mut self, name: &str, explained: Result<&Explained, impl Display>) {
        self.0.heading(name);
        match explained {
            Ok(explained) => explained.add_to(&mut self.0),
            Err(cause) => self.0.verdict(false, &format!("It is malformed: {cause}.")),
        }
    }

    /// The whole page.
    pub fn into_html(self) -> String {
        self.0.into_html()
    }
}

//! An explanation for people: drawn grids and numbered steps.

use std::fmt::{self, Display, Result, Write};

use crate::io::{Malformed, Record, drawing};
use crate::{Candidates, Cell, Explanation, Grid, SeExplanation, SeRating, Step, Technique};
use anstyle::{AnsiColor, Style};

use crate::jobs::{Explained, write_branch};

/// That of the links under a step.
const INDENT: &str = "           ";
const GIVEN: Style = Style::new().bold();
const FILLED: Style = AnsiColor::Cyan.on_default();
const MARKED: Style = AnsiColor::Red.on_default().bold();

struct Page<'a> {
    out: &'a mut String,
    puzzle: &'a Grid,
    marks: Option<&'a Candidates>,
    is_coloured: bool,
}

/// `file` is given in a run of several.
pub(super) fn page(
    record: &Record<'_>,
    file: Option<&str>,
    explained: std::result::Result<&Explained, Malformed>,
    is_coloured: bool,
) -> std::result::Result<String, fmt::Error> {
    let mut page = String::with_capacity(8 << 10);
    let out = &mut page;
    write!(out, "{}Puzzle {}", if record.index() == 0 { "" } else { "\n" }, record.number())?;
    if let Some(file) = file {
        write!(out, " of {file}")?;
    }
    match explained {
        Err(malformed) => writeln!(out, ": malformed: {malformed}")?,
        Ok(explained @ Explained { givens, marks, se, .. }) => {
            write!(out, ": {}", explained.verdict())?;
            let mut page = Page { out, puzzle: givens, marks: marks.as_ref(), is_coloured };
            match se {
                Some(scaled) => page.explain_on_the_scale(scaled)?,
                None => page.explain(explained)?,
            }
        }
    }
    Ok(page)
}

impl Page<'_> {
    fn explain(&mut self, explained: &Explained) -> Result {
        match &explained.explanation {
            Explanation::Solved { steps, solution } if steps.is_empty() => {
                writeln!(self.out)?;
                self.draw(solution, &[])
            }
            Explanation::Solved { steps, solution } => {
                writeln!(self.out, ", with one solution")?;
                self.draw_puzzle()?;
                self.list_steps(steps)?;
                self.draw(solution, &[])
            }
            Explanation::Unsolvable { reason, .. } if self.marks.is_some() => {
                writeln!(self.out, ": {reason}")?;
                self.draw_puzzle()
            }
            Explanation::Unsolvable { reason, conflict, likely_typos } => {
                writeln!(self.out, ": {reason}")?;
                self.draw(self.puzzle, conflict)?;
                self.list_givens(
                    "These givens (*) conflict, and none of them can be left out:",
                    conflict,
                )?;
                if likely_typos.is_empty() {
                    return writeln!(
                        self.out,
                        "No single given's removal leaves exactly one solution."
                    );
                }
                self.list_givens(
                    "Likely typos. Removing any one of these leaves exactly one solution:",
                    likely_typos,
                )
            }
            Explanation::Ambiguous { solutions } => {
                let cells = explained.differences();
                writeln!(
                    self.out,
                    ", with more than one solution. These two differ in {} cells (*):",
                    cells.len()
                )?;
                solutions.iter().try_for_each(|solution| self.draw(solution, &cells))?;
                let [first, second] = solutions;
                cells.iter().try_for_each(|&cell| {
                    writeln!(self.out, "  {cell} is {} or {}", first[cell], second[cell])
                })
            }
        }
    }

    fn explain_on_the_scale(&mut self, scaled: &SeExplanation) -> Result {
        let SeRating { se, pearl, diamond, .. } = scaled.rating;
        writeln!(self.out, ", with one solution, rated {se} (pearl {pearl}, diamond {diamond})")?;
        self.draw_puzzle()?;
        for (number, step) in (1..).zip(&scaled.steps) {
            write!(self.out, "{number:>3}. {:>4}  ", step.score)?;
            self.paint(FILLED, format_args!("{:20}", step.technique))?;
            writeln!(self.out, "  {step}")?;
            step.branches.iter().try_for_each(|branch| write_branch(self.out, INDENT, branch))?;
        }
        if scaled.steps.iter().all(|step| step.score < se.score) {
            writeln!(self.out, "No technique of the scale goes any further.")?;
        }
        self.draw(&scaled.solution, &[])
    }

    fn list_steps(&mut self, steps: &[Step]) -> Result {
        for (number, step) in (1..).zip(steps) {
            write!(self.out, "{number:>3}. ")?;
            let style = if step.technique == Technique::Guess { MARKED } else { FILLED };
            self.paint(style, format_args!("{:17}", step.technique))?;
            writeln!(self.out, "  {step}")?;
        }
        Ok(())
    }

    fn list_givens(&mut self, title: &str, cells: &[Cell]) -> Result {
        writeln!(self.out, "{title}")?;
        cells
            .iter()
            .try_for_each(|&cell| writeln!(self.out, "  the {} at {cell}", self.puzzle[cell]))
    }

    fn draw_puzzle(&mut self) -> Result {
        let Some(marks) = self.marks else { return self.draw(self.puzzle, &[]) };
        let mut drawn = Vec::new();
        drawing::push_marks(&mut drawn, marks);
        self.out.write_str(&String::from_utf8_lossy(&drawn))
    }

    /// A star follows each `marked` cell, so that colour is never the only sign.
    fn draw(&mut self, grid: &Grid, marked: &[Cell]) -> Result {
        let (mut cells, mut drawn) = (Cell::all(), Vec::new());
        drawing::push_framed(&mut drawn, |out, _| {
            for cell in cells.by_ref().take(3) {
                let (symbol, style, after) = match grid[cell] {
                    0 => (b'.', Style::new(), b' '),
                    digit if marked.contains(&cell) => (b'0' + digit, MARKED, b'*'),
                    digit => {
                        (b'0' + digit, if self.puzzle[cell] == 0 { FILLED } else { GIVEN }, b' ')
                    }
                };
                let style = Some(style).filter(|_| self.is_coloured);
                out.extend(style.iter().flat_map(|style| style.to_string().into_bytes()));
                out.extend([symbol, after]);
                out.extend(style.iter().flat_map(|style| format!("{style:#}").into_bytes()));
            }
        });
        self.out.write_str(&String::from_utf8_lossy(&drawn))
    }

    fn paint(&mut self, style: Style, text: impl Display) -> Result {
        if self.is_coloured {
            write!(self.out, "{style}{text}{style:#}")
        } else {
            write!(self.out, "{text}")
        }
    }
}

//! Making a number of puzzles, or giving up on a request that is missed too often.

use std::iter;
use std::ops::{ControlFlow, Range};

use super::rate::with_rater;
use super::select::Band;
use crate::cancel::Cancelled;
use crate::engine::FEWEST_CLUES;
use crate::run::Run;
use crate::{Generated, Recipe, Solver, Unit};

/// Why puzzles cannot be made as they were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The range of clues ends too low.
    #[error("no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution")]
    TooFewClues,
    /// So many attempts in a row gave no puzzle.
    #[error(
        "gave up after {made} of {wanted} puzzles: {misses} attempts in a row missed the request"
    )]
    #[expect(missing_docs, reason = "the message explains them")]
    GaveUp { made: u64, wanted: u64, misses: u64 },
}

/// Reads the cells that are to hold clues. The error says why a text is no pattern, or why the
/// pattern plainly has no puzzle, so that nobody searches it in vain.
pub fn parse_pattern(text: &str) -> Result<[bool; 81], String> {
    let cells = text.chars().filter(|cell| !cell.is_whitespace()).map(|cell| match cell {
        'x' | 'X' | '*' | '#' | '1'..='9' => Ok(true),
        '.' | '0' | '-' | '_' => Ok(false),
        _ => Err(format!("{cell:?} is neither a clue, such as x, nor a blank, such as a dot")),
    });
    let pattern: [bool; 81] = (cells.collect::<Result<Vec<_>, _>>()?.try_into())
        .map_err(|cells: Vec<_>| format!("it has {} cells, expected 81", cells.len()))?;
    let clues = pattern.iter().filter(|&&is_clue| is_clue).count();
    if clues < FEWEST_CLUES as usize {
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

/// Makes the first `wanted` puzzles that meet the recipe and lie in the band. `consume` gets them in
/// order, some at a time, with the number of attempts so far.
pub fn generate<E: From<GenerateError> + From<Cancelled> + Send>(
    run: &Run,
    solver: &Solver,
    recipe: &Recipe,
    band: Option<&Band>,
    wanted: u64,
    mut consume: impl FnMut(&[Generated], u64) -> Result<(), E> + Send,
) -> Result<(), E> {
    if recipe.most_clues() < FEWEST_CLUES {
        return Err(GenerateError::TooFewClues.into());
    }
    // An attempt at a pattern is a search of its own, and takes a thousand times as long.
    let (per_job, misses) = if recipe.has_pattern() { (16, 2_000) } else { (256, 200_000) };
    let attempt = |job: Range<u64>| {
        let mut made = solver.generate(recipe, job.clone());
        if let Some(band) = band {
            let puzzles: Vec<_> = made.iter().map(|made| made.puzzle).collect();
            let admitted = with_rater(run, solver, |rater| band.admits(rater, &puzzles))?;
            let mut admitted = admitted.into_iter();
            made.retain(|_| admitted.next() == Some(true));
        }
        Ok::<_, Cancelled>((made, job.end))
    };
    let first = 0..wanted.min(per_job);
    let mut jobs = iter::successors(Some(first), |last| Some(last.end..last.end + per_job));
    let (mut made, mut last_hit) = (0, 0);
    // Most requests never miss, and then no thread should be busy beyond the last puzzle.
    let first_round = wanted.div_ceil(per_job).max(1).try_into().unwrap_or(usize::MAX);
    for round in [first_round, usize::MAX] {
        run.in_order(jobs.by_ref().take(round), attempt, |done| -> Result<_, E> {
            let (puzzles, attempts) = done?;
            let puzzles = &puzzles[..(puzzles.len() as u64).min(wanted - made) as usize];
            consume(puzzles, attempts)?;
            made += puzzles.len() as u64;
            last_hit = puzzles.last().map_or(last_hit, |last| last.index + 1);
            match attempts - last_hit {
                _ if made == wanted => Ok(ControlFlow::Break(())),
                missed if missed < misses => Ok(ControlFlow::Continue(())),
                _ => Err(GenerateError::GaveUp { made, wanted, misses }.into()),
            }
        })?;
        if made == wanted {
            break;
        }
    }
    Ok(())
}

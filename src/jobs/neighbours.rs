//! The neighbours of many puzzles, one for each class.

use std::ops::ControlFlow;

use super::grid_map::{GridMap, Key, NoRoom};
use crate::cancel::Cancelled;
use crate::run::Run;
use crate::{Grid, Neighbourhood, Solver};

/// Searches round the first puzzle of each class, since its isomorphs have neighbours of the same
/// classes, and says how many those were. A grid that repeats a digit is skipped.
///
/// `consume` gets the neighbours of new classes, some at a time, with the share of the search that
/// is done. The classes of the `puzzles` are not new.
pub fn neighbours<E: From<NoRoom> + From<Cancelled> + Send>(
    run: &Run,
    solver: &Solver,
    nearby: Neighbourhood,
    puzzles: &[Grid],
    mut consume: impl FnMut(&[Grid], f64) -> Result<(), E> + Send,
) -> Result<usize, E> {
    let mut classes = GridMap::default();
    let mut keep_new = |found: Vec<(Grid, Key)>, new: &mut Vec<Grid>| {
        for (grid, class) in found {
            new.extend(classes.insert(class, ())?.is_none().then_some(grid));
        }
        Ok::<_, E>(())
    };

    let mut firsts = Vec::new();
    let classify = |&grid: &Grid| Some((grid, Key::new(&grid.canonical().ok()?)));
    run.in_order(
        puzzles.chunks(1024),
        |puzzles| puzzles.iter().filter_map(classify).collect(),
        |found| keep_new(found, &mut firsts).map(ControlFlow::Continue),
    )?;

    let jobs = firsts.iter().enumerate().flat_map(|(nth, puzzle)| {
        nearby.jobs(puzzle).map(move |job| (nth as f64 + job.progress(), job))
    });
    run.in_order(
        jobs,
        |(searched, job)| {
            let found = solver.neighbours(&job).into_iter();
            (searched, found.map(|it| (it.puzzle, Key::new(&it.canonical))).collect())
        },
        |(searched, found)| {
            let mut new = Vec::new();
            keep_new(found, &mut new)?;
            consume(&new, searched / firsts.len() as f64).map(ControlFlow::Continue)
        },
    )?;
    Ok(firsts.len())
}

//! A batch's puzzles by their kind: givens, or pencil marks.

use crate::io::Batch;
use crate::{Candidates, Grid};

/// Those of `items`, one for each of a batch's grids, that go with givens, and those that go with
/// pencil marks.
pub(super) fn divide<T: Copy>(batch: &Batch<'_>, items: &[T]) -> [Vec<T>; 2] {
    let is_marks = |nth: usize| batch.marks().get(nth).is_some_and(Option::is_some);
    [false, true].map(|wanted| {
        (0..items.len()).filter(|&nth| is_marks(nth) == wanted).map(|nth| items[nth]).collect()
    })
}

/// A result for each of a batch's grids, from the work that suits its kind.
#[inline]
pub(super) fn try_by_kind<T, E>(
    batch: &Batch<'_>,
    on_givens: impl FnOnce(&[Grid]) -> Result<Vec<T>, E>,
    on_marks: impl FnOnce(&[Candidates]) -> Result<Vec<T>, E>,
) -> Result<Vec<T>, E> {
    if batch.marks().is_empty() {
        return on_givens(batch.grids());
    }
    let [givens, _] = divide(batch, batch.grids());
    let marks: Vec<_> = batch.marks().iter().flatten().copied().collect();
    let mut results = [on_givens(&givens)?, on_marks(&marks)?].map(Vec::into_iter);
    Ok(batch
        .marks()
        .iter()
        .map_while(|marks| results[usize::from(marks.is_some())].next())
        .collect())
}

#[inline]
pub(super) fn by_kind<T>(
    batch: &Batch<'_>,
    on_givens: impl FnOnce(&[Grid]) -> Vec<T>,
    on_marks: impl FnOnce(&[Candidates]) -> Vec<T>,
) -> Vec<T> {
    let never = Ok::<_, std::convert::Infallible>;
    let Ok(results) = try_by_kind(batch, |it| never(on_givens(it)), |it| never(on_marks(it)));
    results
}

/// Each of a batch's puzzles as pencil marks, for work that treats both kinds alike.
pub(super) fn as_marks(batch: &Batch<'_>) -> Vec<Candidates> {
    let marks = batch.marks().iter().copied().chain(std::iter::repeat(None));
    batch.grids().iter().zip(marks).map(|(&grid, marks)| marks.unwrap_or(grid.into())).collect()
}

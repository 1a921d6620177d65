//! A batch's puzzles by their kind: givens, or pencil marks.

use std::ops::Range;

use crate::io::{Batch, Record};
use crate::{Candidates, Puzzle};

/// A result for each of a batch's grids, from an expression that is compiled for both kinds.
///
/// It is given a stretch of puzzles of one kind, and their range among the batch's grids.
macro_rules! by_kind {
    ($batch:expr, |$puzzles:ident $(, $range:ident)?| $results:expr) => {{
        let mut all = Vec::new();
        for (range, marks) in $crate::cli::commands::kinds::stretches($batch) {
            $(let $range = range.clone();)?
            let results = if let Some($puzzles) = marks.as_deref() {
                $results
            } else {
                let $puzzles = &$batch.grids()[range];
                $results
            };
            // Nearly every batch is one stretch, which then needs no copy.
            if all.is_empty() { all = results } else { all.extend(results) }
        }
        all
    }};
}
pub(super) use by_kind;

/// The ranges of a batch's grids that are of one kind, each with its pencil marks if it has some.
pub(super) fn stretches(batch: &Batch<'_>) -> Vec<(Range<usize>, Option<Vec<Candidates>>)> {
    if batch.marks().is_empty() {
        return vec![(0..batch.grids().len(), None)];
    }
    let mut end = 0;
    let stretch = |marks: &[Option<Candidates>]| {
        end += marks.len();
        (end - marks.len()..end, marks.iter().copied().collect())
    };
    batch.marks().chunk_by(|a, b| a.is_some() == b.is_some()).map(stretch).collect()
}

/// A malformed record goes with the grids.
pub(super) fn are_of_one_kind(first: &Record<'_>, second: &Record<'_>) -> bool {
    first.marks().is_some() == second.marks().is_some()
}

/// `None` if the record is malformed.
pub(super) fn puzzle_of<P: Puzzle>(record: &Record<'_>) -> Option<P> {
    record.marks().copied().map(P::from_marks).or_else(|| Some((*record.grid().ok()?).into()))
}

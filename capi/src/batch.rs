//! The caller's arrays, and the batch calls over them for puzzles in either form.
//!
//! Puzzles are copied in and results are copied out, a chunk at a time. So memory is bounded, an
//! output need not be initialised, and solutions may overwrite their puzzles.

use std::ffi::c_char;
use std::ops::Range;
use std::str::FromStr;

use library::{Candidates, Grid, Mistake, Reason, Verdict};

use crate::codes::{NinefoldOutcome, NinefoldStatus};

const CHUNK: usize = 4096;

type Done = Result<(), NinefoldStatus>;

/// A puzzle that C holds as 81 numbers.
pub trait Puzzle: Sized {
    type Cell: Copy;

    fn from_c(cells: [Self::Cell; 81]) -> Option<Self>;
}

impl Puzzle for Grid {
    type Cell = u8;

    fn from_c(cells: [u8; 81]) -> Option<Self> {
        Self::from_cells(cells)
    }
}

impl Puzzle for Candidates {
    type Cell = u16;

    fn from_c(masks: [u16; 81]) -> Option<Self> {
        Self::from_masks(masks)
    }
}

/// An array of sound puzzles.
pub struct Input<P: Puzzle> {
    start: *const [P::Cell; 81],
    count: usize,
}

impl<P: Puzzle> Input<P> {
    /// # Safety
    ///
    /// Unless it is refused as a pointer, `cells` can be read for `count` puzzles while this lives.
    pub unsafe fn new(cells: *const P::Cell, count: usize) -> Result<Self, NinefoldStatus> {
        let input = Self { start: cells.cast(), count };
        ensure_array(input.start, count)?;
        let is_sound = input.read(0..count).all(|puzzle| puzzle.is_some());
        if is_sound { Ok(input) } else { Err(NinefoldStatus::BadPuzzle) }
    }

    fn read(&self, range: Range<usize>) -> impl Iterator<Item = Option<P>> {
        assert!(range.end <= self.count);
        // SAFETY: the index is within the array, which `new` was promised can be read.
        range.map(|index| P::from_c(unsafe { self.start.add(index).read() }))
    }

    fn chunks(&self) -> impl Iterator<Item = Vec<P>> {
        let chunk = |first: usize| {
            let mut puzzles = Vec::with_capacity(CHUNK.min(self.count));
            puzzles.extend(self.read(first..self.count.min(first + CHUNK)).flatten());
            puzzles
        };
        (0..self.count).step_by(CHUNK).map(chunk)
    }
}

/// An array that is filled from its start.
pub struct Output<T> {
    start: *mut T,
    unfilled: Range<usize>,
}

impl<T> Output<T> {
    /// # Safety
    ///
    /// Unless it is refused, `start` can be written for `count` values while this lives.
    pub unsafe fn new(start: *mut T, count: usize) -> Result<Self, NinefoldStatus> {
        ensure_array(start, count).map(|()| Self { start, unfilled: 0..count })
    }

    pub fn push(&mut self, value: T) {
        let index = self.unfilled.next().expect("there is one result for each puzzle");
        // SAFETY: the index is within the array, which `new` was promised can be written.
        unsafe { self.start.add(index).write(value) }
    }
}

/// Refuses what cannot be an array. An empty one may be null.
fn ensure_array<T>(start: *const T, count: usize) -> Done {
    let fits = count <= isize::MAX as usize / size_of::<T>();
    let is_array = count == 0 || (!start.is_null() && start.is_aligned() && fits);
    if is_array { Ok(()) } else { Err(NinefoldStatus::BadArgument) }
}

/// # Safety
///
/// Unless it is refused as a pointer, `text` can be read for `length` bytes.
pub unsafe fn parse<P: FromStr>(text: *const c_char, length: usize) -> Result<P, NinefoldStatus> {
    ensure_array(text, length.max(1))?;
    // SAFETY: it is not null, and the caller promises the rest.
    let bytes = unsafe { std::slice::from_raw_parts(text.cast(), length) };
    str::from_utf8(bytes).ok().and_then(|text| text.parse().ok()).ok_or(NinefoldStatus::BadPuzzle)
}

pub fn check<P: Puzzle>(
    puzzles: Input<P>,
    mut outcomes: Output<NinefoldOutcome>,
    check: impl Fn(&[P]) -> Vec<Verdict>,
) -> Done {
    let verdicts = puzzles.chunks().flat_map(|chunk| check(&chunk));
    verdicts.for_each(|verdict| outcomes.push(verdict.into()));
    Ok(())
}

pub fn solve<P: Puzzle>(
    puzzles: Input<P>,
    mut solutions: Output<[u8; 81]>,
    mut outcomes: Output<NinefoldOutcome>,
    solve: impl Fn(&[P]) -> Vec<Result<Grid, Reason>>,
) -> Done {
    for result in puzzles.chunks().flat_map(|chunk| solve(&chunk)) {
        solutions.push(*result.unwrap_or(Grid::EMPTY).cells());
        outcomes.push(result.map_or_else(NinefoldOutcome::from, |_| NinefoldOutcome::Solved));
    }
    Ok(())
}

pub fn count<P: Puzzle>(
    puzzles: Input<P>,
    mut counts: Output<u64>,
    count: impl Fn(&[P]) -> Vec<u64>,
) -> Done {
    puzzles.chunks().flat_map(|chunk| count(&chunk)).for_each(|found| counts.push(found));
    Ok(())
}

pub fn verify<P: Puzzle>(
    puzzles: Input<P>,
    answers: Input<Grid>,
    mut outcomes: Output<NinefoldOutcome>,
    verify: impl Fn(&[P], &[Grid]) -> Vec<Result<(), Mistake>>,
) -> Done {
    let chunks = puzzles.chunks().zip(answers.chunks());
    let grades = chunks.flat_map(|(puzzles, answers)| verify(&puzzles, &answers));
    grades.for_each(|grade| outcomes.push(grade.into()));
    Ok(())
}

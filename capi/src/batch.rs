//! The caller's arrays, and the batch calls over them for puzzles in either form.
//!
//! Puzzles are copied in and results are copied out, a chunk at a time. So memory is bounded, an
//! output need not be initialised, and solutions may overwrite their puzzles.
//!
//! Each call is safe under what the header asks of the functions that forward to it.

use std::ffi::c_char;
use std::ops::Range;
use std::str::FromStr;

use library::{Candidates, Grid};

use crate::codes::{NinefoldOutcome, NinefoldStatus, guarded};
use crate::solver::{NinefoldSolver, options};

const CHUNK: usize = 4096;

type Done = Result<(), NinefoldStatus>;

/// A puzzle that C holds as 81 numbers.
pub trait Puzzle: library::Puzzle + FromStr {
    type Cell: Copy;

    fn from_c(cells: [Self::Cell; 81]) -> Option<Self>;

    fn to_c(&self) -> [Self::Cell; 81];
}

impl Puzzle for Grid {
    type Cell = u8;

    fn from_c(cells: [u8; 81]) -> Option<Self> {
        Self::from_cells(cells)
    }

    fn to_c(&self) -> [u8; 81] {
        *self.cells()
    }
}

impl Puzzle for Candidates {
    type Cell = u16;

    fn from_c(masks: [u16; 81]) -> Option<Self> {
        Self::from_masks(masks)
    }

    fn to_c(&self) -> [u16; 81] {
        *self.masks()
    }
}

/// An array of sound puzzles.
struct Input<P: Puzzle> {
    start: *const [P::Cell; 81],
    count: usize,
}

impl<P: Puzzle> Input<P> {
    /// # Safety
    ///
    /// Unless it is refused as a pointer, `cells` can be read for `count` puzzles while this lives.
    unsafe fn new(cells: *const P::Cell, count: usize) -> Result<Self, NinefoldStatus> {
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
struct Output<T> {
    start: *mut T,
    unfilled: Range<usize>,
}

impl<T> Output<T> {
    /// # Safety
    ///
    /// Unless it is refused, `start` can be written for `count` values while this lives.
    unsafe fn new(start: *mut T, count: usize) -> Result<Self, NinefoldStatus> {
        ensure_array(start, count).map(|()| Self { start, unfilled: 0..count })
    }

    fn push(&mut self, value: T) {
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

pub unsafe fn parse<P: Puzzle>(
    text: *const c_char,
    length: usize,
    cells: *mut P::Cell,
) -> NinefoldStatus {
    // SAFETY: the header asks for `length` bytes of text, and room for one puzzle.
    guarded(|| unsafe {
        ensure_array(text, length.max(1))?;
        let text = str::from_utf8(std::slice::from_raw_parts(text.cast(), length)).ok();
        let puzzle: P = text.and_then(|text| text.parse().ok()).ok_or(NinefoldStatus::BadPuzzle)?;
        Output::new(cells.cast(), 1).map(|mut cells| cells.push(puzzle.to_c()))
    })
}

pub unsafe fn check<P: Puzzle>(
    solver: *const NinefoldSolver,
    puzzles: *const P::Cell,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: the header asks for a live solver or none, and for arrays of `count`.
    guarded(|| unsafe {
        let (puzzles, mut outcomes) =
            (Input::<P>::new(puzzles, count)?, Output::new(outcomes, count)?);
        let verdicts = puzzles.chunks().flat_map(|chunk| options(solver).of().check_batch(&chunk));
        verdicts.for_each(|verdict| outcomes.push(verdict.into()));
        Ok(())
    })
}

pub unsafe fn solve<P: Puzzle>(
    solver: *const NinefoldSolver,
    puzzles: *const P::Cell,
    count: usize,
    solutions: *mut u8,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: as above.
    guarded(|| unsafe {
        let mut solutions = Output::new(solutions.cast(), count)?;
        let (puzzles, mut outcomes) =
            (Input::<P>::new(puzzles, count)?, Output::new(outcomes, count)?);
        for result in puzzles.chunks().flat_map(|chunk| options(solver).of().solve_batch(&chunk)) {
            solutions.push(result.unwrap_or(Grid::EMPTY).to_c());
            outcomes.push(result.map_or_else(NinefoldOutcome::from, |_| NinefoldOutcome::Solved));
        }
        Ok(())
    })
}

pub unsafe fn count<P: Puzzle>(
    solver: *const NinefoldSolver,
    puzzles: *const P::Cell,
    count: usize,
    limit: u64,
    counts: *mut u64,
) -> NinefoldStatus {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (puzzles, mut counts) = (Input::<P>::new(puzzles, count)?, Output::new(counts, count)?);
        let found = puzzles.chunks().flat_map(|it| options(solver).of().count_batch(&it, limit));
        found.for_each(|found| counts.push(found));
        Ok(())
    })
}

pub unsafe fn verify<P: Puzzle>(
    solver: *const NinefoldSolver,
    puzzles: *const P::Cell,
    answers: *const u8,
    count: usize,
    outcomes: *mut NinefoldOutcome,
) -> NinefoldStatus {
    // SAFETY: as above.
    guarded(|| unsafe {
        let (puzzles, answers) = (Input::<P>::new(puzzles, count)?, Input::new(answers, count)?);
        let mut outcomes = Output::new(outcomes, count)?;
        for (puzzles, answers) in puzzles.chunks().zip(answers.chunks()) {
            let grades = options(solver).of().verify_batch(&puzzles, &answers);
            grades.into_iter().for_each(|grade| outcomes.push(grade.into()));
        }
        Ok(())
    })
}

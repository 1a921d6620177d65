//! Digits and possible blanks, and the grid that some neighbouring ones make.
//!
//! A dot, a dash or a star may be a blank or mere punctuation. But a grid writes all its blanks in
//! one way, so each kind is tried in turn, and the others then only part the cells.

use std::ops::Range;

use crate::grid::{CELLS, Candidates, Grid, is_cell};
use crate::io::parse::damage::Damage;
use crate::io::parse::given::Given;
use crate::io::parse::names::Role;

/// These stand for `None` or the like, for an empty field, and for `-1`.
pub(super) const MISSING: u8 = b'n';
pub(super) const EMPTY: u8 = b'e';
pub(super) const MINUS_ONE: u8 = b'm';
/// Takes every usual blank at once.
pub(super) const ANY: u8 = b'a';
/// A 0 is always a blank, so it also stands for a grid that has none.
pub(super) const BLANKS: [u8; 11] =
    [b'0', b'.', b'_', b'-', b'*', b'x', b'?', MISSING, EMPTY, MINUS_ONE, ANY];

/// With fewer cells of several digits, a grid is more likely a full one with typos than pencil
/// marks. No position that singles leave open has fewer.
pub(crate) const FEWEST_LISTS: usize = 4;
/// Half a grid. Anything less is not told from other numbers.
pub(super) const FEWEST_CELLS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Mark,
    /// A closing bracket, a slash or a semicolon.
    RowEnd,
}

#[derive(Clone, Copy)]
pub(super) struct Symbol {
    /// A digit, or one of the [`BLANKS`].
    pub mark: u8,
    /// What parts it from the one before.
    pub gap: Gap,
    pub start: usize,
    pub end: usize,
}

/// A grid in free text, or what is left of one.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// From its first cell to its last.
    pub span: Range<usize>,
    pub given: Result<Given, Damage>,
    /// Whether it has no blank, even if it is damaged.
    pub is_full: bool,
    /// The last word before it.
    pub label: String,
}

impl Found {
    /// `cells` must not be empty.
    pub(super) fn new(cells: &[Symbol], given: Result<Given, Damage>) -> Self {
        let has_blank = cells.iter().any(|cell| cell.mark == b'0');
        let is_full = !has_blank && !matches!(given, Ok(Given::Marks(_)));
        Self {
            span: cells[0].start..cells[cells.len() - 1].end,
            given,
            is_full,
            label: String::new(),
        }
    }

    /// Its givens, unless it is damaged.
    pub fn grid(&self) -> Option<Grid> {
        self.given.ok().map(Given::givens)
    }

    /// Whether it is an answer, if it follows `puzzle`. One with blanks must be labelled as such.
    pub fn answers(&self, puzzle: &Self) -> bool {
        let keeps_most_givens = |(own, given): (Grid, Grid)| {
            let kept = own.0.iter().zip(given.0).filter(|&(&own, given)| given > 0 && own == given);
            2 * kept.count() > given.clues()
        };
        let is_attempt = || {
            self.label != puzzle.label
                && Role::of(self.label.as_bytes()).is_answer()
                && self.grid().zip(puzzle.grid()).is_some_and(keeps_most_givens)
        };
        !puzzle.is_full && (self.is_full || is_attempt())
    }

    pub fn solves(&self, puzzle: Option<Grid>) -> bool {
        let both = self.grid().zip(puzzle).filter(|_| self.is_full);
        both.is_some_and(|(own, puzzle)| !puzzle.is_full() && own.extends(&puzzle))
    }
}

/// The symbols that are cells if blanks are written as `blank`, each as a digit from 0.
pub(super) fn cells(symbols: &[Symbol], blank: u8) -> impl Iterator<Item = Symbol> {
    let mut skipped = Gap::None;
    symbols.iter().filter_map(move |&symbol| {
        let gap = symbol.gap.max(std::mem::replace(&mut skipped, Gap::None));
        let mark = match symbol.mark {
            mark if mark.is_ascii_digit() => mark,
            mark if mark == blank || (blank == ANY && is_cell(mark)) => b'0',
            MINUS_ONE => b'1',
            _ => {
                skipped = gap.max(Gap::Mark);
                return None;
            }
        };
        Some(Symbol { mark, gap, ..symbol })
    })
}

pub(super) fn grid_of(cells: &[Symbol]) -> Grid {
    Grid(std::array::from_fn(|cell| cells[cell].mark - b'0'))
}

fn runs(symbols: &[Symbol], parted_by: Gap) -> impl Iterator<Item = &[Symbol]> + Clone {
    symbols.chunk_by(move |_, next| next.gap < parted_by)
}

/// The candidates of each run, if all are lists of ascending digits.
pub(super) fn lists(symbols: &[Symbol]) -> Option<Vec<u16>> {
    let list = |run: &[Symbol]| {
        let mut digits =
            run.iter().filter(|it| it.mark.is_ascii_digit()).map(|it| (1 << (it.mark - b'0')) >> 1);
        digits.try_fold(0, |all, digit| (digit > all).then_some(all | digit)).filter(|&all| all > 0)
    };
    runs(symbols, Gap::Mark).filter(|run| run[0].mark != EMPTY).map(list).collect()
}

pub(super) fn marks_of(lists: Vec<u16>) -> Option<Given> {
    let has_lists = lists.iter().filter(|list| !list.is_power_of_two()).count() >= FEWEST_LISTS;
    lists.try_into().ok().filter(|_| has_lists).map(Candidates).map(Given::Marks)
}

/// The first grid of symbols that belong together, or their damage if they are nearly one.
pub(super) fn read_together(symbols: &[Symbol], is_one_line: bool) -> Option<Found> {
    if symbols.len() < FEWEST_CELLS {
        return None;
    }
    let is_solid = symbols[1..].iter().all(|symbol| symbol.gap == Gap::None);
    let text: Vec<u8> = symbols.iter().map(|symbol| symbol.mark).collect();
    let has_blanks = !text.iter().all(|mark| (b'1'..=b'9').contains(mark));
    let marks =
        if is_solid { Given::marks(&text) } else { lists(symbols).and_then(marks_of).map(Ok) };
    if let Some(marks) =
        marks.filter(|it| it.is_ok() || (has_blanks && !text.len().is_multiple_of(CELLS)))
    {
        return Some(Found { is_full: false, ..Found::new(symbols, marks) });
    }
    let misfit = |count: usize| {
        (count != CELLS, count == 0 || !count.is_multiple_of(CELLS), count.abs_diff(CELLS))
    };
    let blanks = likely_blanks(symbols, is_solid);
    let blank = blanks.min_by_key(|&blank| misfit(cells(symbols, blank).count()))?;
    let cells = {
        let mut all = Vec::with_capacity(symbols.len());
        all.extend(cells(symbols, blank));
        all
    };
    let clues = cells.iter().filter(|cell| cell.mark != b'0').count();
    if clues == 0 || (clues < 4 && cells.len() != CELLS) {
        return None;
    }
    let lengths: Vec<_> = runs(&cells, Gap::Mark).map(<[_]>::len).collect();
    let runs_of = |length| lengths.iter().filter(|&&own| own == length).count();
    let (alike, all) = ([1, 3, 9, 27].map(runs_of).into_iter().max()?, lengths.len());
    let is_ragged = runs(&cells, Gap::RowEnd).any(|row| matches!(row.len(), 8 | 10));
    let is_regular = (all == 1 || alike == all) && !is_ragged;
    // YAML may give each cell a line and a dash, with nothing between one grid and the next.
    let is_bulleted = || text.iter().filter(|&&mark| mark == b'-').count() >= cells.len();
    let is_listed = !is_one_line && cells.len() > CELLS && blank != b'-' && is_bulleted();
    let is_whole = cells.len() == CELLS
        || (is_one_line && cells.len().is_multiple_of(CELLS))
        || (is_listed && cells.len() >= CELLS + FEWEST_CELLS);
    // A sentence may end right after its puzzle.
    let has_full_stop =
        || is_solid && text[CELLS..] == *b"." && grid_of(&cells).duplicates().next().is_none();
    if (is_whole && (is_regular || (is_one_line && clues == cells.len())))
        || (cells.len() == CELLS + 1 && has_full_stop())
    {
        return Some(Found::new(&cells[..CELLS], Ok(Given::Grid(grid_of(&cells)))));
    }
    let lengths = FEWEST_CELLS..=if is_solid { 3 * CELLS } else { 100 };
    let is_near = is_listed || lengths.contains(&cells.len()) || cells.len().is_multiple_of(CELLS);
    let damage = if is_whole { Damage::Cell } else { Damage::Length(cells.len() as u32) };
    (is_near && (is_solid || 3 * alike >= 2 * all)).then(|| Found::new(&cells, Err(damage)))
}

/// Without these tests, a bullet or a last comma could make up for a lost cell.
fn likely_blanks(symbols: &[Symbol], is_solid: bool) -> impl Iterator<Item = u8> {
    let mut counts = [0_usize; 128];
    symbols.iter().for_each(|symbol| counts[usize::from(symbol.mark)] += 1);
    let count = move |mark: u8| counts[usize::from(mark)];
    let is_contradicted = move |blank| {
        // A dot after a digit may be NumPy's way to write a float.
        let is_sure_blank = |pair: &&[Symbol]| {
            let follows_digit = pair[0].mark.is_ascii_digit() && pair[1].gap == Gap::None;
            b"._".contains(&pair[1].mark) && pair[1].mark != blank && !follows_digit
        };
        symbols.windows(2).filter(is_sure_blank).nth(9).is_some()
    };
    BLANKS.into_iter().filter(move |&blank| match blank {
        ANY => is_solid,
        b'0' => !is_contradicted(blank),
        _ => {
            count(blank) > usize::from(!b"._".contains(&blank))
                && count(b'0') == 0
                && !is_contradicted(blank)
        }
    })
}

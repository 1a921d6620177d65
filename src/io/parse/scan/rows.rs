//! Rows of nine cells, and the grids that neighbouring ones make.

use super::symbols::{ANY, BLANKS, Found, Gap, Symbol, cells, grid_of, lists, marks_of};
use crate::grid::CELLS;
use crate::io::parse::damage::Damage;
use crate::io::parse::given::{Given, is_one_puzzle};

/// What stands between a row and the one before.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Above {
    #[default]
    Nothing,
    EmptyLine,
    StrayLine,
}

pub(super) struct Row {
    symbols: Vec<Symbol>,
    /// For each of the [`BLANKS`], whether it then has nine cells.
    fits: [bool; BLANKS.len()],
    /// Without any, it may be a border.
    pub has_digits: bool,
    pub has_words: bool,
    pub above: Above,
}

impl Row {
    pub fn of(symbols: &[Symbol], above: Above) -> Option<Self> {
        if !(9..=9 * 9 + 9).contains(&symbols.len()) {
            return None;
        }
        let fits_with = |blank| {
            (9..=11).contains(&cells(symbols, blank).count()) && labelled(symbols, blank).is_some()
        };
        // A blank that the row does not have reads it as 0 does.
        let (plain, has) = (fits_with(b'0'), |blank| symbols.iter().any(|it| it.mark == blank));
        let fits = BLANKS.map(|it| if it == ANY || has(it) { fits_with(it) } else { plain });
        let has_digits = symbols.iter().any(|symbol| symbol.mark.is_ascii_digit());
        (fits.contains(&true) || lists(symbols).is_some_and(|lists| lists.len() == 9))
            .then(|| Self { symbols: symbols.into(), fits, has_digits, has_words: false, above })
    }

    fn digits(&self) -> impl Iterator<Item = u8> {
        cells(&self.symbols, b'0').map(|cell| cell.mark)
    }

    /// A number of nine digits nearly always repeats one.
    fn is_plausible(&self) -> bool {
        let mut digits: Vec<_> = self.digits().filter(|&digit| digit != b'0').collect();
        digits.sort_unstable();
        digits.windows(2).filter(|pair| pair[0] == pair[1]).count() <= digits.len() / 10
    }

    fn is_ascending(&self) -> bool {
        self.digits().eq(b'1'..=b'9') || self.digits().eq(b'0'..=b'8')
    }
}

/// The digit of any label in front, which is 0 for a bullet, and the nine cells.
fn labelled(symbols: &[Symbol], blank: u8) -> Option<(Option<u8>, [Symbol; 9])> {
    let cells: Vec<_> = cells(symbols, blank).collect();
    let (label, &row) = cells.split_last_chunk::<9>()?;
    match label {
        [] => Some((None, row)),
        [first] | [first, Symbol { mark: b'0', gap: Gap::None, .. }] if row[0].gap > Gap::None => {
            Some((Some(first.mark - b'0'), row))
        }
        _ => None,
    }
}

/// The first grid of rows that make whole grids, under any line that numbers the columns.
pub(super) fn read_whole(rows: &[Row]) -> Option<Found> {
    let as_grids =
        |rows| (0..BLANKS.len()).find_map(|nth| read_with(rows, nth)).or_else(|| read_marks(rows));
    as_grids(rows).or_else(|| as_grids(rows.split_first().filter(|it| it.0.is_ascending())?.1))
}

/// Only if the further rows make whole grids too. Otherwise one of them may be a tenth.
fn first_nine<'r>(rows: &[&'r Row]) -> Option<[&'r Row; 9]> {
    let (grids, []) = rows.as_chunks::<9>() else { return None };
    let has_gap = |rows: &[&Row; 9], nth: usize| rows[nth].above != Above::Nothing;
    let is_whole =
        |rows: &[&Row; 9]| (1..9).all(|nth| has_gap(rows, nth) == has_gap(&grids[0], nth));
    grids.first().copied().filter(|_| grids.iter().all(is_whole))
}

fn read_with(rows: &[Row], nth_blank: usize) -> Option<Found> {
    if rows.len() < 9 || rows.iter().any(|row| row.has_digits && !row.fits[nth_blank]) {
        return None;
    }
    let rows: Vec<_> = rows.iter().filter(|row| row.fits[nth_blank]).collect();
    let rows = first_nine(&rows)?;
    let read = rows.iter().map(|row| labelled(&row.symbols, BLANKS[nth_blank]));
    let (labels, cells): (Vec<_>, Vec<_>) = read.collect::<Option<_>>()?;
    let are_counted = (0..).zip(&labels).all(|(nth, &it)| it == labels[0].map(|first| first + nth));
    let grid = grid_of(cells.as_flattened());
    let gaps: Vec<_> = (1..9).filter(|&nth| rows[nth].above != Above::Nothing).collect();
    // Beside zeros, or alone, any other blank may be a typo. One zero may be a label.
    let zeros =
        rows.iter().flat_map(|row| &row.symbols).filter(|symbol| symbol.mark == b'0').count();
    let has_one_blank = match BLANKS[nth_blank] {
        b'0' | ANY => true,
        blank => zeros < 2 && (grid.clues() < CELLS - 1 || b"._".contains(&blank)),
    };
    // Lines of a log may each have a number of nine digits, and a rating may look like a row.
    let doubtful = rows.iter().filter(|row| row.has_words && !row.is_plausible()).count();
    let is_grid = has_one_blank && (are_counted || labels.iter().all(|&label| label == Some(0)))
        && grid.clues() > 0
        // A reply that checks its rows may list the digits of each in order.
        && !rows.iter().all(|row| row.is_ascending())
        && (grid.is_full() || doubtful <= if rows[1].has_words { 2 } else { 0 })
        && (gaps.is_empty() || gaps == [3, 6] || gaps.len() == 8 || is_one_puzzle(&grid));
    is_grid.then(|| Found::new(cells.as_flattened(), Ok(Given::Grid(grid))))
}

fn read_marks(rows: &[Row]) -> Option<Found> {
    let rows: Vec<_> = rows.iter().filter(|row| row.has_digits).collect();
    let rows = first_nine(&rows)?;
    let lists = rows.iter().map(|row| lists(&row.symbols).filter(|lists| lists.len() == 9));
    let marks = marks_of(lists.collect::<Option<Vec<_>>>()?.concat())?;
    Some(Found::new(&[&rows[0].symbols[..], &rows[8].symbols].concat(), Ok(marks)))
}

/// The first grid among any rows, or what is left of one.
pub(super) fn read_any(rows: &[Row]) -> Option<Found> {
    // A sentence right below or above a grid may list nine digits too.
    let groupings: [fn(&Row, &Row) -> bool; 3] = [
        |_, next| next.above < Above::StrayLine,
        |_, next| next.above < Above::EmptyLine,
        |row, next| next.above < Above::StrayLine && row.has_words == next.has_words,
    ];
    let sound = groupings.iter().filter_map(|joins| rows.chunk_by(joins).find_map(read_whole));
    let sound = sound.min_by_key(|found| found.span.start);
    let is_before =
        |row: &&Row| sound.as_ref().is_none_or(|it| row.symbols[0].start < it.span.start);
    let mut left: Vec<_> = rows.iter().take_while(is_before).filter(|row| row.has_digits).collect();
    // Prose may well quote a few rows.
    let plausible = |rows: &[&Row]| rows.iter().filter(|row| row.is_plausible()).count();
    if plausible(&left) < 7 {
        left.retain(|row| !row.has_words);
    }
    if plausible(&left) < 4 {
        return sound;
    }
    let damage =
        if left.len() == 9 { Damage::Interrupted } else { Damage::Rows(left.len() as u32) };
    let is_full = left.iter().all(|row| row.fits[0] && row.digits().all(|digit| digit != b'0'));
    let ends = [&left[0].symbols[..], &left[left.len() - 1].symbols].concat();
    Some(Found { is_full, ..Found::new(&ends, Err(damage)) })
}

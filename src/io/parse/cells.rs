//! The grid in a field: reading it, and telling a damaged one from other text.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::damage::Damage;
use super::given::Given;
use super::pieces::Pieces;
use super::spelling::{
    first_character, is_missing_mark, is_run_of_cells, is_spreadsheet_error, lone_number,
    plain_text, spaced_grid, symbol_value,
};
use crate::grid::{CELLS, Grid, is_cell};

/// Reads exactly 81 cells.
#[inline]
pub(crate) fn parse_grid(cells: &[u8; CELLS]) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    if parse_with_usual_blanks(cells, &mut grid) { Some(grid) } else { parse_with_any_blank(cells) }
}

/// Whether the cells are all digits and dots, as in nearly all files. If not, `grid` is garbage.
#[inline(always)]
pub(crate) fn parse_with_usual_blanks(cells: &[u8; CELLS], grid: &mut Grid) -> bool {
    // The baseline instruction set needs no dispatch at run time. `dispatch!` would still cost a call.
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = Level::baseline().as_sse2() {
        return parse_vectors(simd, cells, grid);
    }
    dispatch!(Level::baseline(), simd => parse_vectors(simd, cells, grid))
}

#[inline(always)]
fn parse_vectors<S: Simd>(simd: S, cells: &[u8; CELLS], grid: &mut Grid) -> bool {
    let mut worst = u8x16::splat(simd, 0);
    for start in [0, 16, 32, 48, 64, CELLS - 16] {
        let bytes = u8x16::from_slice(simd, &cells[start..start + 16]);
        bytes.saturating_sub(b'0').store_slice(&mut grid.0[start..start + 16]);
        worst = worst.max(usual_rank(bytes));
    }
    worst.simd_le(LARGEST_USUAL_RANK).all_true()
}

pub(super) const LARGEST_USUAL_RANK: u8 = 10;

/// In ASCII, `.` and `/` come right before the digits. Flipping the lowest bit swaps those two and
/// keeps the digits among themselves, so digits and dots get the lowest ranks.
#[inline(always)]
pub(super) fn usual_rank<S: Simd, V: SimdInt<S, Element = u8>>(bytes: V) -> V {
    (bytes ^ 1) - b'/'
}

#[inline(never)]
fn parse_with_any_blank(cells: &[u8; CELLS]) -> Option<Grid> {
    let (mut grid, mut valid) = (Grid::EMPTY, true);
    for (cell, &byte) in grid.0.iter_mut().zip(cells) {
        *cell = if byte.is_ascii_digit() { byte - b'0' } else { 0 };
        valid &= is_cell(byte);
    }
    valid.then_some(grid)
}

/// The 81 usual characters that `text` starts with, unless an 82nd follows.
#[inline]
fn plain_grid(text: &[u8]) -> Option<Grid> {
    let (cells, after) = text.split_first_chunk()?;
    if after.first().is_some_and(|&byte| is_cell(byte)) { None } else { parse_grid(cells) }
}

/// The grid that a field starts with or spells out, if it is sound.
#[inline]
pub(super) fn leading_grid(field: &[u8]) -> Option<Grid> {
    plain_grid(field).or_else(|| spelled_grid(field)?.ok())
}

#[inline]
pub(crate) fn read_grid(field: &[u8]) -> Result<Grid, Damage> {
    plain_grid(field).map_or_else(|| read_given(field)?.grid(), Ok)
}

/// Reads the grid or the pencil marks of a field, or says what is wrong with it.
pub(crate) fn read_given(field: &[u8]) -> Result<Given, Damage> {
    let spelled = || Some(spelled_grid(field)?.map(Given::Grid));
    let plain = plain_grid(field).map(|grid| Ok(Given::Grid(grid)));
    plain.or_else(|| Given::marks(field)).or_else(spelled).unwrap_or_else(|| {
        let cells = field.iter().take_while(|&&byte| is_cell(byte)).count();
        Err(match &field[cells..] {
            _ if field.is_empty() || is_link(field) => Damage::NoGrid,
            _ if is_scientific(field) => Damage::ScientificNotation,
            [next, ..] if cells < CELLS && !next.is_ascii_whitespace() => {
                Damage::Character(first_character(&field[cells..]))
            }
            _ => Damage::Length(cells as u32),
        })
    })
}

/// What a field comes to if it holds a grid, sound or not, in a link or in pieces.
fn spelled_grid(field: &[u8]) -> Option<Result<Grid, Damage>> {
    // NumPy's default format takes 25 bytes for a cell.
    if !(45..32 * CELLS).contains(&field.len()) {
        return None;
    }
    if let Some(grid) = spaced_grid(field) {
        return Some(Ok(grid));
    }
    if is_link(field) {
        let mut parts =
            field.split(|byte| b"/?&=#:()<> \t,;|\"".contains(byte)).map(without_extension);
        let found = parts.clone().filter_map(plain_grid).min_by_key(Grid::is_full).map(Ok);
        return found.or_else(|| {
            parts.find(|part| !is_link(part) && resembles_plain_grid(part)).map(read_grid)
        });
    }
    // `puzzle=…`
    let key = field.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let pieces = Pieces::of(field[key..].strip_prefix(b"=").filter(|_| key > 0).unwrap_or(field));
    let grid = pieces.grid();
    let is_ruled = || grid == Ok(Grid::EMPTY) && !field.iter().any(|byte| b".0?".contains(byte));
    ((grid.is_ok() && !is_ruled()) || pieces.resembles_grid()).then_some(grid)
}

pub(super) fn is_link(field: &[u8]) -> bool {
    let first_word = field.split(|byte| b" \t,;|".contains(byte)).next().unwrap_or(field);
    let has_query = || {
        let path = first_word.split(|&byte| byte == b'?').next().unwrap_or_default();
        path.contains(&b'/')
            && path[0].is_ascii_alphabetic()
            && first_word[path.len()..].contains(&b'=')
    };
    first_word.starts_with(b"www.")
        || has_query()
        || memchr::memmem::find(first_word, b"://").is_some()
}

fn without_extension(name: &[u8]) -> &[u8] {
    let letters = name.iter().rev().take_while(|byte| byte.is_ascii_lowercase()).count();
    let is_extension = name[name.len() - letters..].iter().any(|&byte| !is_cell(byte));
    name[..name.len() - letters].strip_suffix(b".").filter(|_| is_extension).unwrap_or(name)
}

/// Whether a field is a grid or was meant as one, however it is spelled.
pub(super) fn resembles_grid(field: &[u8]) -> bool {
    resembles_plain_grid(field) || spelled_grid(field).is_some()
}

/// Whether a field could be what is left of a grid or of a row, and is no ordinary number.
pub(super) fn is_remnant(field: &[u8]) -> bool {
    let is_decimal = || {
        matches!(field, [b'1'..=b'9', ..] | [b'0', b'.', ..])
            && field.len() < 20
            && field.iter().filter(|&&byte| byte == b'.').count() == 1
            && field.iter().all(|byte| byte.is_ascii_digit() || *byte == b'.')
    };
    let is_count = || field.len() < 9 && field[0] != b'0' && lone_number(field).is_some();
    field.len() > 5
        && (resembles_grid(field)
            || (is_run_of_cells(plain_text(field).replace('?', ".").as_bytes())
                && !is_decimal()
                && !is_count()))
}

/// Whether a text has, anywhere in it, more cells side by side than a number, a date or a rule has.
pub(super) fn has_long_run(text: &[u8]) -> bool {
    let is_long =
        |run: &str| run.len() > 24 && run.matches(|found| matches!(found, '1'..='9')).count() > 4;
    text.len() > 24 && plain_text(text).split(|symbol| symbol_value(symbol).is_none()).any(is_long)
}

/// Whether a field is about 81 cells side by side, and not a hash, a long id or a ruled line.
pub(super) fn resembles_plain_grid(field: &[u8]) -> bool {
    if plain_grid(field).is_some() || is_scientific(field) {
        return true;
    }
    if field.len() < 30 {
        return false;
    }
    let mut foreign: Vec<u8> = field.iter().copied().filter(|&byte| !is_cell(byte)).collect();
    let typos = foreign.len();
    foreign.sort_unstable();
    foreign.dedup();
    let has_digit = field.iter().any(u8::is_ascii_digit);
    has_digit
        && match field.len() {
            // The right length, with a blank that we do not know.
            78..=84
                if foreign.len() <= 3 && !foreign.iter().any(|byte| b",;|\t".contains(byte)) =>
            {
                !is_spaced_out(field)
            }
            60.. => typos <= 3,
            30.. => typos <= 1,
            _ => false,
        }
}

/// Whether a field is empty, a mark for a missing value, or more cells than an id has digits.
pub(super) fn may_be_lost_grid(field: &[u8]) -> bool {
    field.is_empty()
        || is_missing_mark(field)
        || is_spreadsheet_error(field)
        || (field.iter().all(|&byte| is_cell(byte)) && (field.len() > 6 || field.contains(&b'.')))
}

/// Whether a space follows every character, as in a row of a wide drawn grid.
fn is_spaced_out(field: &[u8]) -> bool {
    field.windows(2).all(|pair| pair.contains(&b' '))
}

/// Whether a field is a number such as `4.3E+78`, too large to be anything but a lost grid.
pub(super) fn is_scientific(field: &[u8]) -> bool {
    let Some(marker) = field.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) else {
        return false;
    };
    let (mantissa, exponent) = (&field[..marker], &field[marker + 1..]);
    matches!(mantissa, [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b',', ..])
        && mantissa.iter().skip(2).all(u8::is_ascii_digit)
        && matches!(
            exponent,
            [b'+', b'0', b'3'..=b'8', b'0'..=b'9'] | [b'+', b'3'..=b'8', b'0'..=b'9']
        )
}

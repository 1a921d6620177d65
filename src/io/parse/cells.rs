//! A field of 81 cells: reading it, and telling a damaged one from other text.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use super::Damage;
use super::text::is_spreadsheet_error;
use crate::grid::{CELLS, Grid, cell_value, is_cell};

/// Reads exactly 81 cells.
#[inline]
pub(crate) fn parse_grid(cells: &[u8; CELLS]) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    if parse_with_usual_blanks(cells, &mut grid) { Some(grid) } else { parse_with_any_blank(cells) }
}

/// Whether the cells are all digits and dots, as in nearly all files. If not, `grid` is garbage.
#[inline(always)]
pub(super) fn parse_with_usual_blanks(cells: &[u8; CELLS], grid: &mut Grid) -> bool {
    // The baseline instruction set needs no dispatch at run time.
    dispatch!(Level::baseline(), simd => {
        let mut worst = u8x16::splat(simd, 0);
        for start in [0, 16, 32, 48, 64, CELLS - 16] {
            let bytes = u8x16::from_slice(simd, &cells[start..start + 16]);
            bytes.saturating_sub(b'0').store_slice(&mut grid.0[start..start + 16]);
            // In ASCII, `.` and `/` come right before the digits. Flipping the lowest bit swaps
            // those two and keeps the digits among themselves, so the sound bytes form one range.
            worst = worst.max((bytes ^ 1) - b'/');
        }
        worst.simd_le(10).all_true()
    })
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

/// The grid that `text` starts with, unless an 82nd cell follows.
#[inline]
pub(super) fn leading_grid(text: &[u8]) -> Option<Grid> {
    let (cells, after) = text.split_first_chunk()?;
    if after.first().is_some_and(|&byte| is_cell(byte)) { None } else { parse_grid(cells) }
}

/// Reads the grid that a field starts with, or says what is wrong with it.
pub(super) fn read_grid(field: &[u8]) -> Result<Grid, Damage> {
    leading_grid(field).ok_or_else(|| {
        let cells = field.iter().take_while(|&&byte| is_cell(byte)).count();
        match &field[cells..] {
            _ if field.is_empty() => Damage::NoGrid,
            _ if is_scientific(field) => Damage::ScientificNotation,
            [next, ..] if cells < CELLS && !next.is_ascii_whitespace() => {
                Damage::Character(first_character(&field[cells..]))
            }
            _ => Damage::Length(cells as u32),
        }
    })
}

/// Reads a field that holds one cell: empty, a digit, a blank, or a digit as pandas writes it.
pub(super) fn read_cell(field: &[u8]) -> Option<u8> {
    match *field {
        [] => Some(0),
        [cell] | [cell @ b'0'..=b'9', b'.', b'0'] => cell_value(cell),
        _ => None,
    }
}

pub(super) fn first_character(text: &[u8]) -> char {
    let first = text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    first.unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Whether a field is a grid or was meant as one, and is not a hash, a long id or a ruled line.
pub(super) fn resembles_grid(field: &[u8]) -> bool {
    if leading_grid(field).is_some() || is_scientific(field) {
        return true;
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
    const MISSING: [&[u8]; 7] = [b"", b"n/a", b"na", b"nan", b"null", b"none", b"?"];
    MISSING.iter().any(|mark| mark.eq_ignore_ascii_case(field))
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

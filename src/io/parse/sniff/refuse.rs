//! Files that look like input but that we do not read, each with its way out.

use crate::grid::{CELLS, is_cell};
use crate::io::parse::error::Refusal;
use crate::io::parse::fields::all_fields;
use crate::io::parse::options::Options;
use crate::sized::{Doubt, Shape};

const EXPORT: &str = "export the puzzles as CSV";
const REBUILD: &str = match cfg!(target_family = "wasm") {
    true => "only the ninefold command reads it",
    false => "this build of ninefold lacks the feature `columnar`, which reads it",
};

/// What a file starts with, what it is, and the way out.
const SIGNATURES: [(&[u8], &str, &str); 12] = [
    (b"PAR1", "a Parquet file", REBUILD),
    (b"ARROW1", "an Arrow file", REBUILD),
    (b"\xff\xff\xff\xff", "an Arrow stream", REBUILD),
    (b"\x93NUMPY", "a NumPy array", REBUILD),
    (b"SQLite format 3", "an SQLite database", EXPORT),
    (b"PK\x03\x04", "an xlsx workbook or a zip archive", "save the sheet as CSV, or unzip it"),
    (b"\xd0\xcf\x11\xe0", "an xls workbook", "save the sheet as CSV"),
    (b"7z\xbc\xaf", "a 7z archive", "unpack it first"),
    (b"%PDF-", "a PDF document", "copy the puzzles into a text file"),
    (b"\x89PNG", "a PNG image", "type the puzzles into a text file"),
    (b"\xff\xd8\xff", "a JPEG image", "type the puzzles into a text file"),
    (
        b"version https://git-lfs",
        "a Git LFS pointer, not the data",
        "fetch that with `git lfs pull`",
    ),
];

/// Judges a file by its first bytes.
pub(super) fn by_signature(start: &[u8]) -> Option<String> {
    let (_, kind, way_out) = SIGNATURES.iter().find(|(magic, ..)| start.starts_with(magic))?;
    Some(format!("this is {kind}; {way_out}"))
}

/// Judges a file by a line above its first record, or by that record's first line.
pub(super) fn by_line(line: &[u8], options: &Options) -> Option<Refusal> {
    let has_grid = all_fields(line).any(is_plain_grid);
    let size = || {
        all_fields(line)
            .find_map(other_size)
            .filter(|_| !has_grid && options.sizing.shape.is_none())
    };
    cause(line, options.takes_marks).map(Refusal::new).or_else(|| size().map(wrong_size))
}

fn is_plain_grid(field: &[u8]) -> bool {
    field.len() == CELLS && field.iter().all(|&byte| is_cell(byte))
}

fn cause(line: &[u8], takes_marks: bool) -> Option<String> {
    if line.get(257..262) == Some(b"ustar") {
        return Some("this is a tar archive; unpack it first".into());
    }
    if all_fields(line).any(is_plain_grid) && !is_hodoku_entry(line) {
        return None;
    }
    if line.iter().filter(|&&byte| byte == 0).count() > 2 {
        return Some(
            "this is binary data or UTF-32, not text that ninefold reads; save it as UTF-8".into(),
        );
    }
    if is_hodoku_entry(line) {
        return Some(
            "this is a HoDoKu library, whose grids carry pencil marks; export the givens alone"
                .into(),
        );
    }
    if !takes_marks && (all_fields(line).any(is_pencil_mark_field) || is_pencil_mark_row(line)) {
        return Some("these are pencil marks (candidates), and only givens are taken here".into());
    }
    None
}

/// It stands only if the records that follow do not bear that size out.
pub(super) fn wrong_size(side: usize) -> Refusal {
    Shape::of_side(side).map_or(Doubt::TooLarge, Doubt::Size).into()
}

pub(super) fn variant(name: &str) -> Refusal {
    Refusal::new(format!("this is {name} Sudoku, and ninefold knows only the standard rules"))
}

/// Whether a line starts with a technique's code, as `:0110-1:` does.
fn is_hodoku_entry(line: &[u8]) -> bool {
    matches!(line, [b':', a, b, c, d, b':' | b'-', ..] if [a, b, c, d].iter().all(|byte| byte.is_ascii_digit()))
}

fn is_pencil_mark_field(field: &[u8]) -> bool {
    let in_place = |(index, &byte): (usize, &u8)| {
        byte == b'.' || byte == b'0' || byte == b'1' + (index % 9) as u8
    };
    field.len() == 9 * CELLS && field.iter().enumerate().all(in_place)
}

/// Whether a line has nine lists of ascending digits, such as `| 129 4 567 | …`.
fn is_pencil_mark_row(line: &[u8]) -> bool {
    let lists: Vec<_> =
        line.split(|byte| b" \t|,;".contains(byte)).filter(|list| !list.is_empty()).collect();
    let is_list = |list: &&[u8]| {
        list.iter().all(|byte| (b'1'..=b'9').contains(byte)) && list.is_sorted_by(|a, b| a < b)
    };
    matches!(lists.len(), 9 | CELLS)
        && lists.iter().all(is_list)
        && lists.iter().filter(|list| list.len() > 1).count() > 1
}

fn other_size(field: &[u8]) -> Option<usize> {
    let size = [4, 6, 12, 16, 25].into_iter().find(|size| size * size == field.len())?;
    let fits = |&byte: &u8| match byte {
        b'1'..=b'9' => usize::from(byte - b'0') <= size,
        _ => is_cell(byte) || (size > 9 && byte.is_ascii_alphabetic()),
    };
    (field.iter().all(fits) && field.iter().any(|byte| (b'1'..=b'9').contains(byte)))
        .then_some(size)
}

//! Every text is read whole and in pieces of many sizes, and all the results must agree.

mod documents;
mod free_text;
mod invariant;
mod lines;
mod nine_lines;
mod pieces;
mod properties;
mod spellings;
mod surroundings;

use self::pieces::read_in_pieces;
use super::{Options, Records, Text, sniff};
use crate::Grid;

const A: &str = "....8653.6935..2.4852.4...6..895...2.7..2..4.12.87...59.7........47.56.3.15......";
const B: &str = "..46.2.8.765.8.1238...31.5....81.3.4.7..4...5...2.9.1...7.2...9....98..29..56.83.";
const FULL: &str =
    "741286539693517284852349176438951762579623841126874395967132458284795613315468927";
/// With empty rows, and rows that look like numbers once their spaces are stripped.
const SPARSE: &str =
    ".........1.................23.........4.....5.........6..........7...............";

/// Each record as its grid or as `line: cause`, and then any refusal after a `!`.
fn read_with(text: impl AsRef<[u8]>, options: &Options) -> Vec<String> {
    let text = text.as_ref();
    let (entries, refusal) = read_in_pieces(text, usize::MAX, options);
    // Detection starts afresh with every piece, so tiny ones are for short texts.
    let sizes = if text.len() < 500 { &[1, 2, 7, 82, 300][..] } else { &[37, 82, 300, 1500] };
    for &piece in sizes {
        let (in_pieces, other_refusal) = read_in_pieces(text, piece, options);
        assert_eq!((&in_pieces, &other_refusal), (&entries, &refusal), "in pieces of {piece}");
    }
    assert_counts_as_it_steps(text, options);
    let records = entries.into_iter().map(|(line, _, grid)| match grid {
        Ok(grid) => grid.to_string(),
        Err(damage) => format!("{line}: {damage}"),
    });
    records
        .chain(refusal.map(|refusal| match refusal.remedy {
            Some(remedy) => format!("!{refusal} ({remedy:?})"),
            None => format!("!{refusal}"),
        }))
        .collect()
}

fn assert_counts_as_it_steps(bytes: &[u8], options: &Options) {
    let mut text = Text::new(bytes, true);
    let Ok(format) = sniff(text, options) else { return };
    text.at = format.preamble.len();
    let [mut stepper, mut counter, mut skipper] = [(); 3].map(|()| format.parser());
    while text.at < bytes.len() {
        let (mut counted, mut skipped, mut records) = (text, text, Records::default());
        if stepper.step(&mut text, &mut records).is_err() {
            return;
        }
        let shown = String::from_utf8_lossy(&bytes[counted.at..text.at]);
        assert_eq!(
            counter.count(&mut counted, &mut Records::default()),
            Ok(records.all.len() as u64),
            "{shown:?}"
        );
        assert_eq!(skipper.skip(&mut skipped), Ok(()));
        assert_eq!(
            [counted, skipped].map(|end| (end.at, end.line)),
            [(text.at, text.line); 2],
            "{shown:?}"
        );
    }
}

/// Checks that exactly the record of this index is damaged, and that the others are `A` and `B`.
#[track_caller]
fn assert_one_damaged(text: &str, index: usize) {
    let mut records = read(text);
    assert!(
        records.len() == 3 && records.remove(index).contains(": ") && records == [A, B],
        "{text}{records:?}"
    );
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    read_with(text, &Options::default())
}

/// Checks a text with each kind of line end, a byte-order mark, and no last newline.
#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    for end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', end);
        assert_eq!(read(&text), expected, "{text:?}");
        assert_eq!(read(format!("\u{feff}{text}")), expected, "after a byte-order mark: {text:?}");
        assert_eq!(
            read(text.strip_suffix(end).unwrap_or(&text)),
            expected,
            "with no last newline: {text:?}"
        );
    }
}

#[track_caller]
fn assert_refuses(text: impl AsRef<[u8]>, naming: &str) {
    let records = read(text);
    let last = records.last().unwrap();
    assert!(last.starts_with('!') && last.contains(naming), "{records:?}");
}

/// Nine lines, each made by `row` from its index and its cells.
fn rows(grid: &str, row: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|index| row(index, &grid[9 * index..][..9]) + "\n").collect()
}

fn block(grid: &str) -> String {
    rows(grid, |_, row| row.into())
}

fn joined(cells: &str, separator: &str, blank: &str) -> String {
    let cells: Vec<_> = cells.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.join(separator)
}

#[test]
fn the_samples_are_grids() {
    assert!([A, B, FULL, SPARSE].iter().all(|text| text.parse::<Grid>().is_ok()));
}

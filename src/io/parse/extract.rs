//! Finding a full grid in free text, such as a model's reply.

use super::spelling::plain_text;
use crate::grid::{CELLS, Grid};

/// After one of these, nine digits are no row, though a reply that checks itself lists nine such.
const OTHER_UNITS: [&str; 11] = [
    "column", "col", "box", "boxe", "block", "square", "subgrid", "region", "left", "right",
    "center",
];
/// A heading that has one of these too may well announce the grid.
const WHOLE_GRIDS: [&str; 5] = ["row", "grid", "solution", "answer", "puzzle"];
const ASCENDING: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/// The last full grid in a text that may also hold prose, fences, tags and unfinished grids.
///
/// A grid is 81 digits on a line, or nine rows of nine with no prose between them. Any marks may
/// part the digits, as in lists, drawings and the tables of Markdown, HTML and LaTeX, and rows may
/// be labelled. Eight or ten rows are no grid. It need not obey the rules.
///
/// ```
/// let solution = "741286539693517284852349176438951762579623841126874395967132458284795613315468927";
/// let reply = format!("All 81 cells of the 9x9 grid: <answer>{solution}</answer> Step 2 is done.");
/// assert_eq!(ninefold::io::extract_grid(&reply), solution.parse().ok());
/// ```
pub fn extract_grid(text: &str) -> Option<Grid> {
    extract(text.as_bytes())
}

pub(super) fn extract(text: &[u8]) -> Option<Grid> {
    let mut finder = Finder::default();
    without_markup(&plain_text(text)).lines().for_each(|line| finder.add_line(line));
    finder.end_rows();
    finder.last
}

/// Turns tags and escapes into the line ends, the words or the mere gaps that they amount to.
fn without_markup(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(start) = text.find(['<', '\\']) {
        plain += &text[..start];
        let (stand_in, length) = match &text[start..] {
            tag if tag.starts_with('<') => read_tag(tag),
            escape => read_escape(escape),
        };
        plain += stand_in;
        text = &text[start + length..];
    }
    plain + text
}

fn letters(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_alphabetic).count()]
}

fn read_tag(text: &str) -> (&'static str, usize) {
    let name = letters(text[1..].trim_start_matches('/')).to_ascii_lowercase();
    let end = text.bytes().take(200).skip(1).position(|byte| b"<>\n".contains(&byte));
    match end.filter(|&end| !name.is_empty() && text.as_bytes()[end + 1] == b'>') {
        None => (" ", 1),
        Some(end) => match &*name {
            "tr" | "br" | "row" | "li" | "p" => ("\n", end + 2),
            "td" | "th" | "b" | "i" | "em" | "strong" | "span" | "cell" => (" ", end + 2),
            _ => ("\ntag\n", end + 2),
        },
    }
}

fn read_escape(text: &str) -> (&'static str, usize) {
    match letters(&text[1..]) {
        // With the space that LaTeX may add.
        "" if text[1..].starts_with('\\') => {
            let end = text.bytes().take(12).position(|byte| byte == b']').filter(|&end| {
                text[2..].starts_with('[') && text.as_bytes()[end - 1].is_ascii_alphabetic()
            });
            ("\n", end.map_or(2, |end| end + 1))
        }
        "cline" => (" ", text.bytes().take(16).position(|byte| byte == b'}').unwrap_or(6)),
        name if name.starts_with('n') => ("\n", 2),
        name => (" ", 1 + name.len()),
    }
}

/// The numbers of a line, as their digits, in stretches that no word or colon interrupts.
#[derive(Default)]
struct Line<'a> {
    stretches: Vec<Vec<&'a [u8]>>,
    has_words: bool,
    /// Before its first number.
    names_other_unit: bool,
    names_whole_grid: bool,
}

impl<'a> Line<'a> {
    fn of(text: &'a str) -> Self {
        let (mut line, mut stretch) = (Self::default(), Vec::new());
        let mut words = text.as_bytes().chunk_by(|a, b| kind(*a) == kind(*b)).peekable();
        let mut last: &[u8] = b"";
        while let Some(word) = words.next() {
            let is_word = |word: &[u8]| word.first().is_some_and(u8::is_ascii_alphabetic);
            let is_in_word = is_word(last) || words.peek().is_some_and(|next| is_word(next));
            if word[0].is_ascii_digit() && (!is_in_word || word.len() >= 9) {
                stretch.push(word);
            } else if is_word(word) || word.iter().any(|byte| b":=".contains(byte)) {
                line.has_words |= is_word(word);
                let is_numbered = words.peek().is_some_and(|next| next[0].is_ascii_digit());
                let is_other =
                    is_among(word, &OTHER_UNITS) || (is_numbered && is_among(word, &["b", "c"]));
                line.names_other_unit |=
                    is_other && stretch.is_empty() && line.stretches.is_empty();
                line.names_whole_grid |= is_among(word, &WHOLE_GRIDS);
                line.stretches.extend(Some(std::mem::take(&mut stretch)).filter(|s| !s.is_empty()));
            }
            last = word;
        }
        line.stretches.extend(Some(stretch).filter(|stretch| !stretch.is_empty()));
        line
    }
}

fn is_among(word: &[u8], known: &[&str]) -> bool {
    let word = word.strip_suffix(b"s").unwrap_or(word);
    known.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

fn kind(byte: u8) -> (bool, bool) {
    (byte.is_ascii_digit(), byte.is_ascii_alphabetic())
}

#[derive(Default)]
struct Finder {
    last: Option<Grid>,
    /// The rows since the last line of prose.
    rows: Vec<Row>,
    /// The same for lines of one digit, as indented JSON has.
    cells: Vec<u8>,
    /// Whether that line was a heading such as `Columns:`.
    is_checking: bool,
}

struct Row {
    digits: [u8; 9],
    /// A tenth digit that stood apart in front.
    label: Option<u8>,
    precedes_gap: bool,
    has_words: bool,
}

impl Finder {
    fn add_line(&mut self, text: &str) {
        let line = Line::of(text);
        if let ([numbers], false) = (&line.stretches[..], line.has_words)
            && let [&[digit]] = numbers[..]
        {
            self.last = self.rows_grid().or(self.last);
            self.rows.clear();
            return self.cells.push(digit - b'0');
        }
        let mut has_row = false;
        for numbers in &line.stretches {
            let digits: Vec<u8> = numbers.concat().iter().map(|digit| digit - b'0').collect();
            if let Some(grid) = grid_on_line(numbers, &digits) {
                self.end_rows();
                self.last = Some(grid);
            } else if let Some(row) = row_of(numbers, &digits).filter(|_| !line.names_other_unit) {
                self.rows.push(Row { has_words: line.has_words, ..row });
                has_row = true;
            }
        }
        if text.trim().is_empty() {
            self.rows.last_mut().into_iter().for_each(|row| row.precedes_gap = true);
        } else if !has_row && (line.has_words || !line.stretches.is_empty() || text.contains("```"))
        {
            self.end_rows();
            let is_heading = text.trim_end_matches(['*', ' ']).ends_with(':') && text.len() < 40;
            self.is_checking = is_heading && line.names_other_unit && !line.names_whole_grid;
        }
    }

    fn rows_grid(&self) -> Option<Grid> {
        let rows = &self.rows;
        let by_paragraph =
            || rows.split_inclusive(|row| row.precedes_gap).rev().find_map(last_grid);
        // A sentence right below or above the grid may list nine digits too.
        let bare = || rows.split(|row| row.has_words).rev().find_map(last_grid);
        last_grid(rows).or_else(by_paragraph).or_else(bare).filter(|_| !self.is_checking)
    }

    fn end_rows(&mut self) {
        let cells = std::mem::take(&mut self.cells);
        self.last = self.rows_grid().or_else(|| full_grid(&cells)).or(self.last);
        self.rows.clear();
    }
}

fn full_grid(digits: &[u8]) -> Option<Grid> {
    Grid::from_cells(digits.try_into().ok()?).filter(Grid::is_full)
}

fn grid_on_line(numbers: &[&[u8]], digits: &[u8]) -> Option<Grid> {
    let whole = |number: &&[u8]| full_grid(&number.iter().map(|d| d - b'0').collect::<Vec<_>>());
    let in_pieces = || digits.len().is_multiple_of(CELLS).then(|| digits.rchunks(CELLS));
    numbers.iter().rev().find_map(whole).or_else(|| in_pieces()?.find_map(full_grid))
}

fn row_of(numbers: &[&[u8]], digits: &[u8]) -> Option<Row> {
    let (label, digits) = match digits {
        [label, digits @ ..] if digits.len() == 9 && numbers[0].len() == 1 => {
            (Some(*label), digits)
        }
        _ => (None, digits),
    };
    let digits: [u8; 9] = digits.try_into().ok()?;
    (!digits.contains(&0)).then_some(Row { digits, label, precedes_gap: false, has_words: false })
}

fn last_grid(rows: &[Row]) -> Option<Grid> {
    let has_header = rows.len() % 9 == 1 && rows[0].digits == ASCENDING;
    let rows = &rows[usize::from(has_header)..];
    let rows = rows.last_chunk::<9>().filter(|_| rows.len().is_multiple_of(9))?;
    let label_of = |nth: u8| rows[0].label.map(|first| first + nth);
    let are_labels_sound = (0..).zip(rows).all(|(nth, row)| row.label == label_of(nth));
    // A reply that checks its rows may list the digits of each in order.
    let is_check = rows.iter().all(|row| row.digits == ASCENDING);
    let digits = rows.each_ref().map(|row| row.digits);
    full_grid(digits.as_flattened()).filter(|_| are_labels_sound && !is_check)
}

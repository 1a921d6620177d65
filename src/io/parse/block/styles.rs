//! Rows that are not simply nine characters among spaces and borders.

use super::row::{ODD, Row};
use crate::io::parse::spelling::read_cell;

pub(super) fn is_upright(found: char) -> bool {
    matches!(found, '|' | '│' | '┃' | '║' | '┊' | '┆' | '╎' | '┋' | '┇')
}

/// A row whose blanks are spaces. The borders of its middle box tell where its cells are.
pub(crate) fn by_position(line: &str) -> Option<Row> {
    let parts: Vec<&[u8]> =
        line.split(|found| is_upright(found) || found == '!').map(str::as_bytes).collect();
    let boxes = match parts[..] {
        [before, a, b, c, after]
            if [before, after].concat().trim_ascii().is_empty()
                && a.len() == b.len()
                && b.len() == c.len() =>
        {
            [a, b, c]
        }
        [a, b, c] => [a, b, c.trim_ascii_end()],
        _ => return None,
    };
    let choices: &[[usize; 3]] = match boxes[1].len() {
        3 => &[[0, 1, 2]],
        5 => &[[0, 2, 4]],
        6 => &[[0, 2, 4], [1, 3, 5]],
        7 => &[[1, 3, 5]],
        9 => &[[1, 4, 7]],
        11 => &[[1, 5, 9]],
        _ => &[],
    };
    choices.iter().find_map(|&places| at_places(boxes, places))
}

/// The row whose boxes have digits or spaces at `places`, and spaces everywhere else.
fn at_places(boxes: [&[u8]; 3], places: [usize; 3]) -> Option<Row> {
    let width = boxes[1].len();
    // With no outer border, the first box may lack its margin, and the last its trailing spaces.
    let starts = [boxes[0].len() as isize - width as isize, 0, 0];
    let mut symbols = Vec::with_capacity(9);
    for (text, start) in boxes.into_iter().zip(starts) {
        for place in places {
            match text.get(place.checked_add_signed(start)?) {
                Some(&digit @ b'1'..=b'9') => symbols.push(char::from(digit)),
                Some(b' ') | None => symbols.push(ODD),
                Some(_) => return None,
            }
        }
    }
    let written = boxes.iter().flat_map(|text| text.iter()).filter(|&&byte| byte != b' ').count();
    (symbols.iter().filter(|&&symbol| symbol != ODD).count() == written)
        .then(|| Row::of(symbols.into_iter(), false))
}

/// A row whose cells take several characters each, as `NA`, `-1` or `5.0` do, with any label.
pub(super) fn by_words(line: &str) -> Option<Row> {
    let words = line.split(|found: char| found.is_whitespace() || is_upright(found));
    let words: Vec<&[u8]> = words.filter(|word| !word.is_empty()).map(str::as_bytes).collect();
    let is_spelled = |word: &&&[u8]| word.len() > 1 && read_cell(word).is_some();
    let spelled: Vec<_> = words.iter().filter(is_spelled).collect();
    // Among single characters, a lone `5.` is two cells that have lost their space.
    let has_bare_digit = words.iter().any(|word| matches!(word, [b'1'..=b'9']));
    let is_deliberate = spelled.iter().any(|word| match word {
        [_, b'.'] => spelled.len() > 4,
        [_, b'.', _] => !has_bare_digit,
        _ => true,
    });
    let cells = words.iter().filter(|word| read_cell(word).is_some()).count();
    (is_deliberate && cells >= 7 && words.len() <= 11)
        .then(|| Row::of(words.into_iter().map(Row::symbol), false))
}

/// The cells of a row in a program's text: `[5, 3, 0, …],`, `[[5 3 0 …]`, `"53..7....",`.
pub(super) fn without_syntax(line: &[u8]) -> &[u8] {
    let trimmed = line.trim_ascii();
    if let [b'"' | b'\'', cells @ .., b'"' | b'\''] = trimmed.strip_suffix(b",").unwrap_or(trimmed)
        && cells.len() == 9
    {
        return cells;
    }
    let Some(close) = trimmed.iter().position(|byte| b"]})".contains(byte)) else { return line };
    let Some(open) = trimmed[..close].iter().rposition(|byte| b"[{(".contains(byte)) else {
        return line;
    };
    let (before, cells, after) = (&trimmed[..open], &trimmed[open + 1..close], &trimmed[close..]);
    let is_opened = before.is_empty()
        || before.trim_ascii_end().last().is_some_and(|last| b"[{".contains(last));
    let is_closed =
        after.iter().all(|byte| b"]}),; ".contains(byte)) || after.starts_with(b"]], dtype");
    if is_opened && is_closed && cells.len() >= 17 { cells } else { line }
}

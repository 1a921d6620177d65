//! OpenSudoku collections: `<game data="…"/>` elements under an `<opensudoku>` root.

use memchr::{memchr, memmem};
use quick_xml::events::{BytesStart, Event};

use super::cells::read_grid;
use super::damage::Damage;
use super::error::{ParseError, Refusal, Remedy};
use super::limits::NESTING_LIMIT;
use super::parser::Parser;
use super::record::{Divider, Record, Records};
use super::scan::scan;
use super::spelling::owned_text;
use super::text::Text;
use crate::grid::{CELLS, Grid};

#[derive(Clone, Debug, Default)]
pub(crate) struct XmlParser {
    /// The names of the open elements.
    pub open: Vec<Vec<u8>>,
    divider: Divider,
    /// Room for a copy of the markup that is being read.
    copy: Vec<u8>,
}

fn read_game(game: &BytesStart<'_>) -> Result<Grid, Damage> {
    let data = ["data", "cells_data"].iter().find_map(|name| game.try_get_attribute(name).ok()?);
    let data = data.ok_or(Damage::NoGrid)?;
    let data = data.value.as_bytes().trim_ascii();
    data.strip_prefix(b"version:").map_or_else(|| read_grid(data), read_saved_game)
}

/// Reads a game that was played or typed in. After its version, each cell has its value, notes of
/// as many kinds as that version knows, and a flag that is 0 if it is a given. Bars part them all.
fn read_saved_game(data: &[u8]) -> Result<Grid, Damage> {
    let data = ["&#10;", "&#xA;", "&#xa;", "&#13;", "\\n"]
        .iter()
        .fold(owned_text(data), |data, end| data.replace(end, " "));
    let mut items = data
        .split(|found: char| found == '|' || found.is_whitespace())
        .filter(|item| !item.is_empty());
    let version: u32 =
        items.next().and_then(|version| version.parse().ok()).ok_or(Damage::NoGrid)?;
    let items: Vec<&str> = items.collect();
    let per_cell = match version {
        ..=3 => 3,
        4 | 5 => version as usize,
        _ => items.len().div_ceil(CELLS).max(3),
    };
    if items.len() != per_cell * CELLS {
        return Err(if items.len().is_multiple_of(per_cell) {
            Damage::Length((items.len() / per_cell) as u32)
        } else {
            Damage::Cell
        });
    }
    let mut grid = Grid::EMPTY;
    for (cell, items) in grid.0.iter_mut().zip(items.chunks(per_cell)) {
        *cell = match (items[0].as_bytes(), items[per_cell - 1]) {
            (&[digit @ b'0'..=b'9'], "0") => digit - b'0',
            ([b'0'..=b'9'], "1") => 0,
            _ => return Err(Damage::Cell),
        };
    }
    Ok(grid)
}

enum Markup {
    Game(Result<Grid, Damage>),
    Start(Vec<u8>),
    /// An element that closes itself.
    Empty(Vec<u8>),
    End,
    Other,
}

/// The markup that `text` starts with, and its length, which is likely to be at most `length`.
/// The XML library gets a copy, since it takes for granted that its text does not change.
fn next_markup(
    text: &[u8],
    mut length: usize,
    copy: &mut Vec<u8>,
) -> quick_xml::Result<(Markup, usize)> {
    loop {
        copy.clear();
        copy.extend_from_slice(&text[..length.min(text.len())]);
        let mut events = quick_xml::Reader::from_reader(&copy[..]);
        events.config_mut().allow_unmatched_ends = true;
        let is_game = |element: &BytesStart<'_>| element.name().as_ref() == "game";
        let markup = events.read_event().and_then(|event| {
            Ok(match event {
                Event::Empty(game) if is_game(&game) => Markup::Game(read_game(&game)),
                Event::Start(game) if is_game(&game) => {
                    events.read_to_end(game.name())?;
                    Markup::Game(read_game(&game))
                }
                Event::Start(element) => Markup::Start(element.name().as_ref().into()),
                Event::Empty(element) => Markup::Empty(element.name().as_ref().into()),
                Event::End(_) => Markup::End,
                _ => Markup::Other,
            })
        });
        match markup {
            Err(_) if length < text.len() => length *= 2,
            markup => return Ok((markup?, events.buffer_position() as usize)),
        }
    }
}

impl Parser for XmlParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        let start = *text;
        let rest = text.rest();
        // No tag holds a `<`, so one that is damaged ends where the next begins.
        let length = memchr(b'<', &rest[1..])
            .map_or_else(|| text.expect_end().map(|()| rest.len()), |at| Ok(at + 1))?;
        let part = &rest[..length];
        let is_unclosed =
            part.starts_with(b"<game") && !part.contains(&b'>') && length < rest.len();
        // Text between tags is skipped, and need not be in any encoding.
        if is_unclosed || !part.starts_with(b"<") {
            text.advance(length)?;
            let is_broken = is_unclosed || memmem::find(part, b"data=\"").is_some();
            let stray = (part.len() >= CELLS).then(|| scan(part).next()).flatten();
            if is_broken || stray.is_some() {
                let mut record = Record::between(&start, text);
                record.line =
                    stray.map_or(start.line, |found| start.line_at(start.at + found.span.start));
                self.divider.end(records);
                records.push(record, Err(if is_broken { Damage::Tag } else { Damage::Outside }));
            } else {
                self.divider.extend(part);
            }
            return Ok(());
        }
        let (markup, length) = next_markup(rest, length, &mut self.copy).or_else(|error| {
            text.expect_end()?;
            Err(ParseError::from(Refusal::at(
                start.line,
                format!("not valid XML: {error}; the file may be truncated"),
            )))
        })?;
        text.advance(length)?;
        match markup {
            Markup::Game(grid) => {
                self.divider.end(records);
                records.push(Record::between(&start, text), grid);
                return Ok(());
            }
            Markup::Start(_) if self.open.len() == NESTING_LIMIT => {
                return Err(Refusal::too_deep(start.line).into());
            }
            Markup::Start(root) | Markup::Empty(root)
                if self.open.is_empty() && !matches!(&root[..], b"opensudoku" | b"opensudoku2") =>
            {
                let cause = "this XML is not an OpenSudoku collection";
                return Err(Refusal::at(start.line, cause).with(Remedy::ChooseLayout).into());
            }
            Markup::Start(name) => self.open.push(name),
            Markup::End => drop(self.open.pop()),
            _ => {}
        }
        self.divider.extend(&text.bytes[start.at..text.at]);
        self.divider.divides |= part.starts_with(b"<folder") || part.starts_with(b"</folder");
        if self.open.is_empty() {
            self.divider.abandon();
        }
        Ok(())
    }

    fn finish(&self) -> Result<(), Refusal> {
        let cause = "the XML ends before its elements close; the file may be truncated";
        if self.open.is_empty() { Ok(()) } else { Err(Refusal::at(0, cause)) }
    }
}

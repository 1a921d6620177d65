//! OpenSudoku collections: `<game data="…"/>` elements under an `<opensudoku>` root.

use memchr::{memchr, memmem};
use quick_xml::events::{BytesStart, Event};

use super::Schema;
use super::cells::read_grid;
use super::record::Divider;
use super::{Damage, NESTING_LIMIT, Parser, Record, Records, Refusal, Stop, Text};
use super::{Envelope, Format, Layout, Options};
use crate::grid::Grid;

#[derive(Clone, Default)]
struct XmlParser {
    /// The names of the open elements.
    open: Vec<Vec<u8>>,
    divider: Divider,
}

fn read_game(game: &BytesStart<'_>) -> Result<Grid, Damage> {
    let data = game.try_get_attribute("data").ok().flatten().ok_or(Damage::NoGrid)?;
    read_grid(data.value.as_bytes().trim_ascii())
}

impl Parser for XmlParser {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), Stop> {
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
            if is_unclosed || memmem::find(part, b"data=\"").is_some() {
                self.divider.end(records);
                records.push(Record::between(&start, text), Err(Damage::Tag));
            } else {
                self.divider.extend(part);
            }
            return Ok(());
        }
        let mut events = quick_xml::Reader::from_reader(text.rest());
        events.config_mut().allow_unmatched_ends = true;
        let mut event = events.read_event();
        if let Ok(Event::Start(game)) = &event
            && game.name().as_ref() == "game"
        {
            let game = game.clone();
            event = events.read_to_end(game.name()).map(|_| Event::Empty(game.clone()));
        }
        let event = event.or_else(|error| {
            text.expect_end()?;
            Err(Stop::from(Refusal::at(
                start.line,
                format!("not valid XML: {error}; the file may be truncated"),
            )))
        })?;
        text.advance(events.buffer_position() as usize)?;
        match event {
            Event::Empty(game) if game.name().as_ref() == "game" => {
                self.divider.end(records);
                records.push(Record::between(&start, text), read_game(&game));
                return Ok(());
            }
            Event::Start(_) if self.open.len() == NESTING_LIMIT => {
                return Err(Refusal::too_deep(start.line).into());
            }
            Event::Start(root) | Event::Empty(root)
                if self.open.is_empty() && root.name().as_ref() != "opensudoku" =>
            {
                let cause = "this XML is not an OpenSudoku collection; export the puzzles as text";
                return Err(Refusal::at(start.line, cause).into());
            }
            Event::Start(element) => self.open.push(element.name().as_ref().into()),
            Event::End(_) => drop(self.open.pop()),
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

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(self.clone())
    }
}

/// Recognises text that starts with a tag.
pub(super) fn probe(mut text: Text<'_>, _: &Options) -> Result<Option<Format>, Stop> {
    match text.rest().trim_ascii_start() {
        [] | [b'<'] => return text.expect_end().map(|()| None),
        [b'<', second, ..] if b"?!".contains(second) || second.is_ascii_alphabetic() => {}
        _ => return Ok(None),
    }
    // What lies above the first game is the preamble.
    let (mut parser, mut records) = (XmlParser::default(), Records::default());
    while !text.rest().is_empty() {
        let mut after = text;
        parser.step(&mut after, &mut records)?;
        if !records.all.is_empty() {
            break;
        }
        text = after;
    }
    if records.all.is_empty() {
        text.expect_end()?;
    }
    let closers = parser.open.iter().rev().flat_map(|name| [b"\n</", &name[..], b">"].concat());
    let envelope = Envelope {
        separator: b"\n",
        footer: closers.chain(*b"\n").collect(),
        keeps_preamble: true,
    };
    let schema = Schema { build: parser.open.len().to_string(), ..Schema::default() };
    Ok(Some(Format { envelope: Some(envelope), schema, ..Format::new(Layout::Xml, parser, text) }))
}

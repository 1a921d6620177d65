//! Recognising OpenSudoku collections.

use memchr::memmem;

use crate::io::parse::error::ParseError;
use crate::io::parse::format::{Envelope, Format, Grammar, Schema};
use crate::io::parse::options::{Layout, Options};
use crate::io::parse::parser::Parser;
use crate::io::parse::record::Records;
use crate::io::parse::text::Text;
use crate::io::parse::xml::XmlParser;

/// Recognises text that starts with a tag.
pub(super) fn probe(mut text: Text<'_>, _: &Options) -> Result<Option<Format>, ParseError> {
    let mut start = text.rest().trim_ascii_start();
    // Other layouts may have such comments too.
    while start.starts_with(b"<!--") {
        let Some(end) = memmem::find(start, b"-->") else {
            return text.expect_end().map(|()| None);
        };
        start = start[end + 3..].trim_ascii_start();
    }
    match start {
        [] | [b'<'] | [b'<', b'!'] | [b'<', b'!', b'-'] => return text.expect_end().map(|()| None),
        [b'<', second, ..] if b"?!".contains(second) || second.is_ascii_alphabetic() => {}
        _ => return Ok(None),
    }
    // What lies above the first game is the preamble.
    let (mut parser, mut records, title_lines) =
        (XmlParser::default(), Records::default(), text.line);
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
    let format = Format::new(Layout::Xml, "it starts with a tag", Grammar::Xml(parser), text);
    Ok(Some(Format { envelope: Some(envelope), schema, title_lines, ..format }))
}

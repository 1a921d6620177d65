//! Undoing compression and UTF-16, which are told from a stream's first bytes.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::codec::Codec;
use super::members::{Helpers, Members};
use crate::io::lookahead::{Lookahead, Stream};

/// The stream's text, the name of its compression, and whether that is the stream as it stands.
pub(super) fn decode<'a>(
    stream: Stream<'a>,
    helpers: Helpers<'a>,
) -> io::Result<(Lookahead<'a>, Option<&'static str>, bool)> {
    let mut text = Lookahead::new(stream);
    let codec = Codec::of(&mut text)?;
    if let Some(codec) = codec {
        text = Lookahead::new(Box::new(Members::new(codec, text, helpers)));
    }
    let name = codec.map(|codec| codec.name);
    let Some(mark) = utf16_mark(text.peek(2)?) else { return Ok((text, name, codec.is_none())) };
    let utf8 = DecodeReaderBytesBuilder::new().strip_bom(true).build(mark.chain(text));
    Ok((Lookahead::new(Box::new(utf8)), name, false))
}

/// For UTF-16, the byte-order mark that it lacks, which is empty if it has one.
fn utf16_mark(start: &[u8]) -> Option<&'static [u8]> {
    match start {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(b""),
        [1..=0x7f, 0, ..] => Some(b"\xff\xfe"),
        [0, 1..=0x7f, ..] => Some(b"\xfe\xff"),
        _ => None,
    }
}

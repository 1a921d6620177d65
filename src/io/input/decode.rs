//! Undoing compression and UTF-16, which are told from a stream's first bytes.

use std::io::{self, BufRead, Cursor, Read};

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
    let (unit, mark): (fn(_) -> _, _) = match text.peek(2)? {
        [0xff, 0xfe, ..] => (u16::from_le_bytes, 2),
        [0xfe, 0xff, ..] => (u16::from_be_bytes, 2),
        [1..=0x7f, 0, ..] => (u16::from_le_bytes, 0),
        [0, 1..=0x7f, ..] => (u16::from_be_bytes, 0),
        _ => return Ok((text, name, codec.is_none())),
    };
    text.consume(mark);
    Ok((
        Lookahead::new(Box::new(Utf16 { bytes: text, unit, decoded: Cursor::default() })),
        name,
        false,
    ))
}

/// UTF-16 as UTF-8. The crates for this bring the tables of every other encoding, which a browser would
/// have to load.
struct Utf16<'a> {
    bytes: Lookahead<'a>,
    unit: fn([u8; 2]) -> u16,
    decoded: Cursor<String>,
}

impl Read for Utf16<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut wanted = 2;
        while self.decoded.fill_buf()?.is_empty() && !self.bytes.peek(wanted)?.is_empty() {
            let (pairs, odd) = self.bytes.arrived().as_chunks();
            let (mut units, has_ended) =
                (Vec::from_iter(pairs.iter().copied().map(self.unit)), self.bytes.is_complete());
            // The first half of a pair waits for the second.
            units.pop_if(|last| !has_ended && (0xd800..0xdc00).contains(last));
            let length = 2 * units.len() + if has_ended { odd.len() } else { 0 };
            units.extend((length % 2 == 1).then_some(0xfffd));
            (self.decoded, wanted) = (Cursor::new(String::from_utf16_lossy(&units)), 4);
            self.bytes.consume(length);
        }
        self.decoded.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_read_alike_wherever_its_bytes_pause() {
        let text = "1\u{1f9e9}\u{e9}\n";
        let bytes =
            Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes).chain([0xd8, 0, 7]));
        for pause in 0..bytes.len() {
            let (stream, mut read) = (bytes[..pause].chain(&bytes[pause..]), String::new());
            decode(Box::new(stream), Box::new(|| None))
                .unwrap()
                .0
                .read_to_string(&mut read)
                .unwrap();
            assert_eq!(read, format!("{text}\u{fffd}\u{fffd}"));
        }
    }
}

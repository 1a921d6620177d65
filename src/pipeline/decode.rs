//! Undoing compression and UTF-16, which are told from a stream's first bytes.

use std::io::{self, BufReader, Cursor, Read};

pub(super) type Stream = Box<dyn Read + Send>;

/// The most memory that an xz stream may ask for. `xz -9` needs 65 MiB.
const XZ_MEMORY_KIB: u32 = 256 << 10;

type Decoder = fn(Stream) -> io::Result<Stream>;

const ZSTD: Decoder = |input| Ok(Box::new(zstd::Decoder::new(input)?));

/// Every decoder here reads streams that were joined with `cat`.
const COMPRESSIONS: [(&[u8], &str, Decoder); 5] = [
    (b"\x1f\x8b", "gzip", |input| Ok(Box::new(flate2::read::MultiGzDecoder::new(input)))),
    (b"\x28\xb5\x2f\xfd", "zstd", ZSTD),
    // The parallel zstd tool starts with a frame that decoders skip.
    (b"\x50\x2a\x4d\x18", "zstd", ZSTD),
    (b"\xfd7zXZ\0", "xz", |input| {
        Ok(Box::new(lzma_rust2::XzReader::new_mem_limit(
            BufReader::new(input),
            true,
            XZ_MEMORY_KIB,
        )))
    }),
    (b"BZh", "bzip2", |input| Ok(Box::new(bzip2::read::MultiBzDecoder::new(input)))),
];

/// Enough of a file's start for [`is_encoded`].
pub(super) const MAGIC_LENGTH: usize = 6;

/// Whether bytes that start like this need [`decode`].
pub(super) fn is_encoded(start: &[u8]) -> bool {
    utf16_mark(start).is_some() || COMPRESSIONS.iter().any(|(magic, ..)| start.starts_with(magic))
}

/// The stream's text, decompressed and no longer in UTF-16.
pub(super) fn decode(mut stream: Stream) -> io::Result<Stream> {
    let mut start = read_magic(&mut stream)?;
    if let Some(&(_, name, decoder)) =
        COMPRESSIONS.iter().find(|(magic, ..)| start.starts_with(magic))
    {
        stream = Box::new(Archive {
            name,
            decoder: decoder(Box::new(Cursor::new(start).chain(stream)))?,
        });
        start = read_magic(&mut stream)?;
    }
    Ok(match utf16_mark(&start) {
        Some(mark) => {
            let marked = mark.chain(Cursor::new(start)).chain(stream);
            Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(marked))
        }
        None => Box::new(Cursor::new(start).chain(stream)),
    })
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

/// Reads no more than it takes to tell, since the rest of a pipe may be long in coming.
fn read_magic(stream: &mut Stream) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    let is_open = |start: &[u8]| {
        start.len() < 2
            || COMPRESSIONS
                .iter()
                .any(|(magic, ..)| magic.len() > start.len() && magic.starts_with(start))
    };
    while is_open(&start) && stream.take(1).read_to_end(&mut start)? > 0 {}
    Ok(start)
}

/// Says in a decoder's errors what they mean.
struct Archive {
    name: &'static str,
    decoder: Stream,
}

impl Read for Archive {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!(
                    "cannot unpack the {} data, which may be truncated or damaged: {error}",
                    self.name
                ),
            )
        })
    }
}

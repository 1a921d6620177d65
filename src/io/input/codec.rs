//! The kinds of compression that are read: how each starts, and how one member of it is unpacked.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;
use memchr::memmem;

use crate::io::lookahead::Lookahead;

/// A gzip member, a zstd frame, or an xz or bzip2 stream. An archive is any number of them.
pub(super) trait Member<'a>: Read + Send {
    /// The rest of the archive, once this has been read to its end.
    fn into_archive(self: Box<Self>) -> Lookahead<'a>;
}

type Opened<'a> = io::Result<Box<dyn Member<'a> + 'a>>;

pub(super) struct Codec {
    pub name: &'static str,
    magic: &'static [u8],
    /// Whether zeros may follow a member, as tapes and block devices leave them.
    pub allows_padding: bool,
    pub open: for<'a> fn(Lookahead<'a>) -> Opened<'a>,
}

static CODECS: [Codec; 4] = [
    Codec { name: "zstd", magic: b"\x28\xb5\x2f\xfd", allows_padding: false, open: rarer::zstd },
    Codec {
        name: "gzip",
        magic: b"\x1f\x8b\x08",
        allows_padding: true,
        open: |archive| Ok(Box::new(GzDecoder::new(archive))),
    },
    Codec { name: "xz", magic: b"\xfd7zXZ\0", allows_padding: true, open: rarer::xz },
    Codec { name: "bzip2", magic: b"BZh", allows_padding: true, open: rarer::bzip2 },
];

/// What an archive can start with: a member, or one of the 16 frames that zstd skips.
fn openings() -> impl Iterator<Item = (&'static Codec, Vec<u8>)> {
    let skippable = (0x50..=0x5f).map(|first| (&CODECS[0], vec![first, 0x2a, 0x4d, 0x18]));
    CODECS.iter().map(|codec| (codec, codec.magic.to_vec())).chain(skippable)
}

impl Codec {
    /// The compression of a stream, if it has any. Reads no more than it takes to tell.
    pub fn of(stream: &mut Lookahead<'_>) -> io::Result<Option<&'static Self>> {
        for (codec, opening) in openings() {
            if stream.starts_with(&opening)? {
                return Ok(Some(codec));
            }
        }
        Ok(None)
    }

    /// The first place where a member might start.
    pub fn find_member(&self, packed: &[u8]) -> Option<usize> {
        memmem::find(packed, self.magic)
    }
}

impl<'a> Member<'a> for GzDecoder<Lookahead<'a>> {
    fn into_archive(self: Box<Self>) -> Lookahead<'a> {
        self.into_inner()
    }
}

#[cfg(not(target_family = "wasm"))]
mod rarer {
    use bzip2::bufread::BzDecoder;
    use lzma_rust2::XzReader;

    use super::{Lookahead, Member, Opened};

    /// The most memory that an xz stream may ask for. `xz -9` needs 65 MiB.
    const XZ_MEMORY_KIB: u32 = 256 << 10;

    pub fn zstd(archive: Lookahead<'_>) -> Opened<'_> {
        Ok(Box::new(zstd::Decoder::with_buffer(archive)?.single_frame()))
    }

    pub fn xz(archive: Lookahead<'_>) -> Opened<'_> {
        Ok(Box::new(XzReader::new_mem_limit(archive, false, XZ_MEMORY_KIB)))
    }

    pub fn bzip2(archive: Lookahead<'_>) -> Opened<'_> {
        Ok(Box::new(BzDecoder::new(archive)))
    }

    impl<'a> Member<'a> for zstd::Decoder<'static, Lookahead<'a>> {
        fn into_archive(self: Box<Self>) -> Lookahead<'a> {
            self.finish()
        }
    }

    impl<'a> Member<'a> for XzReader<Lookahead<'a>> {
        fn into_archive(self: Box<Self>) -> Lookahead<'a> {
            self.into_inner()
        }
    }

    impl<'a> Member<'a> for BzDecoder<Lookahead<'a>> {
        fn into_archive(self: Box<Self>) -> Lookahead<'a> {
            self.into_inner()
        }
    }
}

#[cfg(target_family = "wasm")]
mod rarer {
    use std::io::{Error, ErrorKind};

    pub use self::{refuse as bzip2, refuse as xz, refuse as zstd};
    use super::{Lookahead, Opened};

    pub fn refuse(_: Lookahead<'_>) -> Opened<'_> {
        Err(Error::new(ErrorKind::Unsupported, "only the ninefold command reads it"))
    }
}

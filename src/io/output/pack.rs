//! Compressing on many threads.
//!
//! The text is cut every mebibyte, wherever that falls, and each part becomes a member of its own.
//! So the archive depends on the text alone, and not on the threads or chunks that made it.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use flate2::write::GzEncoder;

use crate::io::sequence::Sequence;
use crate::run::lock;

const MEMBER_TEXT: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub fn named_by(path: &Path) -> io::Result<Option<Self>> {
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("gz") => Ok(Some(Self::Gzip)),
            Some("zst" | "zstd") => Ok(Some(Self::Zstd)),
            Some(unknown @ ("xz" | "bz2" | "zip")) => {
                Err(io::Error::other(format!("cannot write .{unknown}; use .gz or .zst")))
            }
            _ => Ok(None),
        }
    }

    fn pack(self, text: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Self::Gzip => {
                let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
                encoder.write_all(text).and_then(|()| encoder.finish())
            }
            #[cfg(target_family = "wasm")]
            Self::Zstd => Err(io::ErrorKind::Unsupported.into()),
            #[cfg(not(target_family = "wasm"))]
            Self::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(0)?;
                compressor.include_checksum(true)?;
                compressor.compress(text)
            }
        }
    }
}

/// The text of one member.
#[derive(Default)]
pub(super) struct Part {
    number: u64,
    text: Vec<u8>,
}

pub(super) struct Packer {
    compression: Compression,
    filling: Mutex<Part>,
    packed: Sequence<io::Result<Vec<u8>>>,
}

impl Packer {
    pub fn new(compression: Compression) -> Self {
        Self { compression, filling: Mutex::default(), packed: Sequence::new() }
    }

    /// Adds to the text, and hands on each part that is then full.
    pub fn add(&self, mut text: &[u8], mut hand_on: impl FnMut(Part)) {
        let filling = &mut *lock(&self.filling);
        while !text.is_empty() {
            let (fitting, rest) = text.split_at(text.len().min(MEMBER_TEXT - filling.text.len()));
            filling.text.extend_from_slice(fitting);
            text = rest;
            if filling.text.len() == MEMBER_TEXT {
                let next =
                    Part { number: filling.number + 1, text: Vec::with_capacity(MEMBER_TEXT) };
                hand_on(std::mem::replace(filling, next));
            }
        }
    }

    /// What is left at the end. An archive of nothing still needs one member.
    pub fn last_part(&self) -> Option<Part> {
        let last = std::mem::take(&mut *lock(&self.filling));
        (last.number == 0 || !last.text.is_empty()).then_some(last)
    }

    /// Packs a part, and calls `place` with each member that is then next in order.
    pub fn pack<T>(
        &self,
        part: Part,
        mut place: impl FnMut(Vec<u8>) -> io::Result<T>,
    ) -> io::Result<Vec<T>> {
        let member = self.compression.pack(&part.text);
        self.packed.put(part.number, member, |member| member.and_then(&mut place))
    }
}

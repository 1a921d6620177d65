//! A chunk's bytes in memory: mapped, or in a buffer that is kept from chunk to chunk.

use std::fs::File;
use std::io;
use std::ops::Range;

use memmap2::{Mmap, MmapOptions};

use super::source::Chunk;
use crate::io::system::read_exact_at;

/// Below this, reading is as quick as mapping.
const WORTH_MAPPING: usize = 64 << 10;

#[derive(Default)]
pub(super) struct View {
    pub buffer: Vec<u8>,
    /// Mapped pages stay resident until they are unmapped, so each chunk has its own map.
    map: Option<Mmap>,
    shown: Range<usize>,
}

impl View {
    pub fn bytes(&self) -> &[u8] {
        &self.map.as_deref().unwrap_or(&self.buffer)[self.shown.clone()]
    }

    /// Shows a chunk after its history.
    pub fn load(&mut self, chunk: Chunk, file: Option<&File>, may_map: bool) -> io::Result<()> {
        let (offset, length) = (chunk.offset - chunk.history as u64, chunk.history + chunk.length);
        (self.map, self.shown) = (None, 0..length);
        let Some(file) = file.filter(|_| chunk.is_in_file) else { return Ok(()) };
        if may_map && length >= WORTH_MAPPING {
            // SAFETY: `may_map` comes from `ReadOptions::with_mapping`, whose caller answers for
            // what other processes do to the file. The map is only read as plain bytes, through
            // checked indices: whatever is taken as text is copied first and validated after.
            self.map = unsafe { MmapOptions::new().offset(offset).len(length).map(file) }.ok();
        }
        // Some file systems cannot be mapped.
        if self.map.is_none() {
            self.buffer.resize(self.buffer.len().max(length), 0);
            read_exact_at(file, &mut self.buffer[..length], offset)?;
        }
        Ok(())
    }

    /// Stops showing the first bytes.
    pub fn skip(&mut self, length: usize) {
        self.shown.start += length;
    }

    /// Shows `bytes` in front.
    pub fn prepend(&mut self, bytes: &[u8]) {
        self.buffer = [bytes, self.bytes()].concat();
        (self.map, self.shown) = (None, 0..self.buffer.len());
    }
}

//! One row group of a Parquet file, which the threads that wait for its blocks decode in turn.
//!
//! A group's blocks come out only in order. So a thread that finds another at work on its group
//! decodes a block of a later group meanwhile, and no thread is set aside for decoding.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use crate::io::columnar::guard::{damaged, guarded};
use crate::io::columnar::rows::Rows;
use crate::run::lock;

/// Decodes the next block of a group.
pub(super) type NextBlock = Box<dyn FnMut() -> io::Result<Rows> + Send>;

/// The place of one block. It is freed once no job, and no earlier place, refers to it.
#[derive(Default)]
pub(super) struct Slot {
    block: OnceLock<Result<Rows, String>>,
    next: OnceLock<Arc<Slot>>,
}

impl Slot {
    pub fn next(&self) -> Arc<Self> {
        Arc::clone(self.next.get_or_init(Arc::default))
    }
}

pub(super) struct RowGroup(Mutex<Decoder>);

struct Decoder {
    /// Or else why no further block can be had.
    next_block: Result<NextBlock, String>,
    /// Where the next block goes.
    slot: Arc<Slot>,
    blocks_left: u64,
    /// How many more may be decoded before the group's turn.
    blocks_ahead: u64,
}

impl RowGroup {
    /// With the place of its first block.
    pub fn new(next_block: NextBlock, blocks: u64, blocks_ahead: u64) -> (Arc<Self>, Arc<Slot>) {
        let first = Arc::default();
        let (next_block, slot) = (Ok(next_block), Arc::clone(&first));
        let decoder = Decoder { next_block, slot, blocks_left: blocks, blocks_ahead };
        (Arc::new(Self(Mutex::new(decoder))), first)
    }

    /// The block of one of its places.
    pub fn block<'s>(&self, slot: &'s Slot, later: &[Weak<Self>]) -> io::Result<&'s Rows> {
        loop {
            if let Some(block) = slot.block.get() {
                return block.as_ref().map_err(|cause| io::Error::other(cause.clone()));
            }
            let mut decoder = match self.0.try_lock() {
                Ok(decoder) => decoder,
                Err(_) if later.iter().filter_map(Weak::upgrade).any(|it| it.get_ahead()) => {
                    continue;
                }
                Err(_) => lock(&self.0),
            };
            if slot.block.get().is_none() {
                decoder.fill_slot();
            }
        }
    }

    /// Whether there was a block to decode.
    fn get_ahead(&self) -> bool {
        let decoder = self.0.try_lock().ok();
        let has_work = |it: &Decoder| it.blocks_left > 0 && it.blocks_ahead > 0;
        decoder.filter(|it| has_work(it)).map(|mut decoder| decoder.fill_slot()).is_some()
    }
}

impl Decoder {
    fn fill_slot(&mut self) {
        let block = match &mut self.next_block {
            Ok(next_block) => guarded(next_block).map_err(|cause| cause.to_string()),
            Err(cause) => Err(cause.clone()),
        };
        self.blocks_left = self.blocks_left.saturating_sub(1);
        self.blocks_ahead = self.blocks_ahead.saturating_sub(1);
        // This also frees the pages that the readers hold.
        match &block {
            Err(cause) => self.next_block = Err(cause.clone()),
            Ok(_) if self.blocks_left > 0 => {}
            Ok(_) => self.next_block = Err(damaged("a row group ends early").to_string()),
        }
        let next = self.slot.next();
        _ = std::mem::replace(&mut self.slot, next).block.set(block);
    }
}

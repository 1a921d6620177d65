//! One row group of a Parquet file, which the threads that wait for its blocks decode in turn.
//!
//! A group's blocks come out only in order. So a thread that finds another at work on its group
//! decodes a block of a later group meanwhile, and no thread is set aside for decoding.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use arrow_array::RecordBatch;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;

use crate::io::columnar::arrays::BLOCK_ROWS;
use crate::io::columnar::guard::{damaged, guarded};
use crate::run::lock;

/// How many blocks of a later group are decoded before its turn: a million rows.
const MOST_AHEAD: u64 = 256;

pub(super) type Open = Box<dyn Fn() -> parquet::errors::Result<ParquetRecordBatchReader> + Send>;

/// The place of one block. It is freed once no job, and no earlier place, refers to it.
#[derive(Default)]
pub(super) struct Slot {
    block: OnceLock<Result<RecordBatch, String>>,
    next: OnceLock<Arc<Slot>>,
}

impl Slot {
    pub fn next(&self) -> Arc<Self> {
        Arc::clone(self.next.get_or_init(Arc::default))
    }
}

pub(super) struct RowGroup(Mutex<Decoder>);

struct Decoder {
    open: Open,
    reader: Option<ParquetRecordBatchReader>,
    /// Where the next block goes.
    slot: Arc<Slot>,
    rows_left: u64,
    blocks: u64,
    /// Why no further block can be had.
    failure: Option<String>,
}

impl RowGroup {
    /// With the place of its first block.
    pub fn new(open: Open, rows: u64) -> (Arc<Self>, Arc<Slot>) {
        let first = Arc::default();
        let slot = Arc::clone(&first);
        let decoder =
            Decoder { open, reader: None, slot, rows_left: rows, blocks: 0, failure: None };
        (Arc::new(Self(Mutex::new(decoder))), first)
    }

    /// The block of one of its places.
    pub fn block<'s>(&self, slot: &'s Slot, later: &[Weak<Self>]) -> io::Result<&'s RecordBatch> {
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
        let has_work = |it: &Decoder| it.rows_left > 0 && it.blocks < MOST_AHEAD;
        decoder.filter(|it| has_work(it)).map(|mut decoder| decoder.fill_slot()).is_some()
    }
}

impl Decoder {
    fn fill_slot(&mut self) {
        let rows = self.rows_left.min(BLOCK_ROWS as u64);
        let block = match self.failure.clone() {
            Some(failure) => Err(failure),
            None => guarded(|| self.decode(rows as usize)).map_err(|cause| cause.to_string()),
        };
        self.failure = block.as_ref().err().cloned();
        (self.rows_left, self.blocks) = (self.rows_left - rows, self.blocks + 1);
        if self.rows_left == 0 {
            self.reader = None;
        }
        let next = self.slot.next();
        _ = std::mem::replace(&mut self.slot, next).block.set(block);
    }

    fn decode(&mut self, rows: usize) -> io::Result<RecordBatch> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            closed => closed.insert((self.open)().map_err(damaged)?),
        };
        let block = reader.next().transpose().map_err(damaged)?;
        let is_whole = |block: &RecordBatch| block.num_rows() == rows;
        block.filter(is_whole).ok_or_else(|| damaged("a row group has not the rows that it claims"))
    }
}

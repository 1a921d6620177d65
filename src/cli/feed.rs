//! An input read a record at a time, on the calling thread, beside the main run or instead of it.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::chunks::{Chunks, locate};
use super::input::Origin;
use crate::Grid;
use crate::io::parse::{Damage, Options, Records};
use crate::pipeline::Watch;

const CHUNK: usize = 256 << 10;

/// A record's grid, or its damage and the line of that.
pub(super) type Fed = Result<Grid, (u64, Damage)>;

pub(super) struct Feed {
    pub name: String,
    chunks: Chunks,
    watch: Watch,
    lines: u64,
    ready: VecDeque<Fed>,
}

impl Feed {
    pub fn open(origin: &Origin, options: &Options, may_map: bool) -> Result<Self> {
        let name = origin.name();
        let (source, watch) = origin.open(may_map, &|_| false).context(name.clone())?;
        let (chunks, format) = Chunks::start(source, options)
            .map_err(|error| locate(error, 0))
            .context(name.clone())?;
        Ok(Self {
            name,
            chunks,
            watch,
            lines: format.preamble_lines.into(),
            ready: VecDeque::new(),
        })
    }

    /// The next record, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Fed>> {
        while self.ready.is_empty() {
            if !self
                .read_chunk()
                .map_err(|error| locate(error, self.lines))
                .with_context(|| self.name.clone())?
            {
                break;
            }
        }
        Ok(self.ready.pop_front())
    }

    fn read_chunk(&mut self) -> Result<bool> {
        let Some(mut chunk) = self.chunks.next(CHUNK)? else {
            self.watch.check()?;
            return Ok(false);
        };
        let mut records = Records::default();
        chunk.read(&mut records)?;
        let line = |line: u32| self.lines + u64::from(line) + 1;
        self.ready.extend(
            records
                .iter()
                .map(|(record, grid)| grid.copied().map_err(|damage| (line(record.line), damage))),
        );
        self.lines += u64::from(records.lines);
        Ok(true)
    }
}

//! `--shard K/N`: one of N byte ranges of the inputs, taken end to end.
//!
//! A shard still counts the records before its range. That is the only way
//! to know their numbers, and it makes sharding exact for every layout.

use std::ops::Range;
use std::str::FromStr;

use crate::io::text_length;
use anyhow::{Result, bail};

use super::origin::Origin;

/// All of an input.
pub(in crate::cli) const WHOLE: Range<u64> = 0..u64::MAX;

#[derive(Clone, Copy)]
pub(in crate::cli) struct Shard {
    index: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(nth, count)| (nth.parse::<u32>(), count.parse())) {
            Some((Ok(nth), Ok(count))) if (1..=count).contains(&nth) => {
                Ok(Self { index: nth - 1, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 2/8"),
        }
    }
}

impl Shard {
    pub fn is_first(self) -> bool {
        self.index == 0
    }

    pub fn is_last(self) -> bool {
        self.index + 1 == self.count
    }

    /// The bytes of each input that are this shard's. Inputs after its range are left out.
    pub fn ranges(self, origins: &[Origin]) -> Result<Vec<Range<u64>>> {
        let lengths = origins.iter().map(measure).collect::<Result<Vec<u64>>>()?;
        let total = u128::from(lengths.iter().sum::<u64>());
        let bound = |index: u32| (total * u128::from(index)).div_ceil(self.count.into()) as u64;
        let (start, end) =
            (bound(self.index), if self.is_last() { u64::MAX } else { bound(self.index + 1) });
        let mut ranges = Vec::new();
        let mut offset = 0;
        for length in lengths {
            // The first shard writes the heading, so it must see an input.
            if offset < end || offset == 0 {
                ranges.push(start.saturating_sub(offset)..end - offset);
            }
            offset += length;
        }
        Ok(ranges)
    }
}

fn measure(origin: &Origin) -> Result<u64> {
    match origin {
        Origin::File(file) if origin.can_reopen() => {
            origin.ensure_usable()?;
            Ok(text_length(file.path())?)
        }
        Origin::Arguments(lines) => Ok(lines.len() as u64),
        _ => bail!(
            "{}: --shard needs files, whose length is known; save the stream first",
            origin.name()
        ),
    }
}

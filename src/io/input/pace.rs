//! Sizing chunks by how long they take. A byte of hard puzzles costs a thousand times as much as
//! a byte of full grids, so no fixed size suits both.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// About a hundred puzzles: enough to fill the lanes.
const SMALLEST: usize = 8 << 10;
/// Long enough to hide the cost of a hand-over, and short enough for threads to end together.
const TARGET: Duration = Duration::from_millis(10);

pub(super) struct Pace {
    size: AtomicUsize,
}

impl Pace {
    /// Larger chunks are no faster, and take more memory.
    pub const LARGEST: usize = 512 << 10;

    pub fn new() -> Self {
        Self { size: AtomicUsize::new(SMALLEST) }
    }

    /// The size for the next chunk. It tapers off towards the end, if that is in sight.
    pub fn next_size(&self, remaining: Option<u64>, threads: usize) -> usize {
        let share = remaining.filter(|_| threads > 1).map(|bytes| bytes / (4 * threads as u64));
        let size = self.size.load(Relaxed) as u64;
        share.map_or(size, |share| size.min(share)).max(SMALLEST as u64) as usize
    }

    pub fn record(&self, bytes: usize, took: Duration) {
        let fitting = bytes as f64 * TARGET.div_duration_f64(took.max(Duration::from_nanos(1)));
        self.size.store((fitting as usize).min(8 * bytes).clamp(SMALLEST, Self::LARGEST), Relaxed);
    }
}

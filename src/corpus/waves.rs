//! How much work goes through the lanes at once.

/// The puzzles that are worked on together: enough to keep the lanes full, and a bound on memory.
pub(crate) const PUZZLES_AT_ONCE: usize = 1024;

/// How many trials each of `puzzles` undecided puzzles puts through the lanes in one wave.
///
/// One trial often settles a puzzle and wastes the rest, so a wave is only as wide as it takes to
/// fill the lanes.
pub(crate) fn trials_per_wave(puzzles: usize) -> usize {
    const FULL_WAVE: usize = 512;
    FULL_WAVE.div_ceil(puzzles.max(1))
}

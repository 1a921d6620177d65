//! Keeping freed buffers for the next chunk.

/// By default glibc hands each chunk's buffers back to the system and faults them in again, which
/// takes a quarter of the time on easy puzzles.
pub(super) fn reuse_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these only set two thresholds, and no other thread has started yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 8 << 20);
    }
}

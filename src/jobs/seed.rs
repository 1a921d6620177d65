//! Seeds: drawing one, and the index under which it makes each result.

/// A seed that the system draws. A generator in memory would repeat itself in forked children.
#[cfg(not(target_family = "wasm"))]
pub fn random_seed() -> std::io::Result<u64> {
    Ok(getrandom::u64()?)
}

/// The index under which a seed makes one of so many `copies` of the record at `index`, if `start`
/// records came before the first.
pub fn copy_index(start: u64, index: u64, copies: u64, copy: u64) -> u64 {
    start.wrapping_add(index).wrapping_mul(copies).wrapping_add(copy)
}

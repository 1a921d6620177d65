//! The techniques that are no chains, a file for each family.

pub(super) mod aligned;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod locked;
pub(super) mod loops;
pub(super) mod sets;
mod sieve;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

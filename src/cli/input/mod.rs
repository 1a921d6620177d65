//! From arguments to open readers.

mod origin;
mod shard;
mod spool;

pub(super) use origin::{Origin, as_grid, shield_grid_argument};
pub(super) use shard::{Shard, WHOLE};

//! Grids of nine lines.

pub(super) mod gather;
pub(super) mod line;
pub(super) mod parser;
pub(super) mod row;
pub(super) mod run;
pub(super) mod save;
mod stencil;
pub(super) mod styles;

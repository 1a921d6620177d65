//! The C interface: a thin layer over the public API alone. `docs/c.md` is its manual.
//!
//! The comments on exported items go into the header. What they all ask of their callers stands
//! once at its top, which comes from `cbindgen.toml`.

mod batch;
mod codes;
mod grids;
mod marks;
mod solver;

//! Layouts and tables: bytes in, bytes out. Knows no file and no thread.
//!
//! `docs/formats.md` states the rules that these modules follow.

pub(crate) mod parse;
pub(crate) mod render;

//! JSON, as lines or as a document. `serde_json` reads each record, and `dialect` makes strict JSON
//! of one that it refuses.

pub(super) mod dialect;
pub(super) mod fields;
pub(super) mod grids;
pub(super) mod parser;
pub(super) mod value;

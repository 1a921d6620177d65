//! The limits that every layout shares.

/// The most bytes that a line, a record, or the text above the first record may take.
pub(crate) const RECORD_LIMIT: usize = 16 << 20;

/// How deep JSON values and XML elements may nest.
pub(super) const NESTING_LIMIT: usize = 64;

/// The most records that are looked at to choose the columns.
pub(super) const SURVEYED_RECORDS: usize = 100;

//! Writing grids, tables and copied records.

mod escape;
mod grids;
mod table;

pub(crate) use escape::{printable, push_field};
pub(crate) use grids::{BORDER, GridEntry, GridWriter, Style, push_malformed};
pub(crate) use table::{Table, TableStyle, Value};

pub(crate) fn push_number(out: &mut Vec<u8>, number: u64) {
    // Counts are nearly always one digit, which needs no call to copy it.
    match u8::try_from(number) {
        Ok(digit @ 0..=9) => out.push(b'0' + digit),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Appends text. Unlike `write!` on a vector, it has no error to ignore.
pub(crate) fn push_text(out: &mut Vec<u8>, text: impl std::fmt::Display) {
    use std::io::Write;

    write!(out, "{text}").expect("writing to a vector cannot fail");
}

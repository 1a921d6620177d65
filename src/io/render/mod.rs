//! Writing grids, tables and copied records.

mod escape;
mod grids;
mod table;

pub(crate) use escape::{printable, push_field};
pub(crate) use grids::{BORDER, GridEntry, GridWriter, Style, push_malformed};
pub(crate) use table::{Table, TableStyle, Value};

#[inline(always)]
pub(crate) fn push_number(out: &mut Vec<u8>, number: u64) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        10..100_000_000 => {
            // Eight digits in one word, split in halves three times. A table has one on every row.
            let fours = (number / 10_000) | ((number % 10_000) << 32);
            let high = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
            let pairs = high | ((fours - 100 * high) << 16);
            let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
            let digits = tens | ((pairs - 10 * tens) << 8);
            let zeros = digits.trailing_zeros() / 8;
            out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
            out.truncate(out.len() - zeros as usize);
        }
        _ => push_text(out, number),
    }
}

/// Appends text. Unlike `write!` on a vector, it has no error to ignore.
pub(crate) fn push_text(out: &mut Vec<u8>, text: impl std::fmt::Display) {
    use std::io::Write;

    write!(out, "{text}").expect("writing to a vector cannot fail");
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let halves =
            (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_001, half * 10_000 + 9999]);
        for number in halves.chain([100_000_000, u64::MAX]) {
            let mut out = Vec::new();
            super::push_number(&mut out, number);
            assert_eq!(out, number.to_string().as_bytes());
        }
    }
}

//! No text makes a reader panic, and none reads differently when it arrives in pieces.

#![no_main]

use ninefold::__private::read;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let whole = read(text, usize::MAX);
    for piece in [text.len() / 40 + 1, 1100] {
        assert_eq!(read(text, piece), whole, "in pieces of {piece}");
    }
    if let Ok(text) = std::str::from_utf8(text)
        && let Ok(grid) = text.parse::<ninefold::Grid>()
    {
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
});

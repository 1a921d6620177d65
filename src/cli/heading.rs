//! What stands above a command's results.

use anyhow::{Context, Result};

use crate::format::read::Format;
use crate::format::write::push_field;

pub(super) enum Heading {
    /// Written once for the whole run.
    Fixed(Vec<u8>),
    /// The input's own, since its records are copied.
    Copied,
    /// The input's own, with names for the fields that its records gain.
    Extended(Vec<&'static str>),
}

/// An input's preamble, with `names` added to its header if it has one.
pub(super) fn extend(format: &Format, names: &[&str]) -> Result<Vec<u8>> {
    let header = format
        .header
        .context("--append needs one puzzle a line; run `ninefold convert --to csv` first")?;
    let Some(end) = header.names_end else { return Ok(format.preamble.clone()) };
    let (above, below) = format.preamble.split_at(end);
    let own_names = above.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or(above);
    let mut extended = above.to_vec();
    for name in names {
        // Two columns of one name would hide one of them from most programs.
        let is_taken = header.delimiter.split(own_names).any(|own| own == name.as_bytes());
        extended.push(header.delimiter.0);
        push_field(
            &mut extended,
            format!("{}{name}", if is_taken { "ninefold_" } else { "" }).as_bytes(),
            header.delimiter,
        );
    }
    extended.extend_from_slice(below);
    Ok(extended)
}

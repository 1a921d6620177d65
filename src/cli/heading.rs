//! What stands above a command's results.

use anyhow::{Context, Result, ensure};

use super::shard::Shard;
use crate::io::parse::{BYTE_ORDER_MARK, Format, Layout};
use crate::io::render::push_field;

pub(super) enum Heading {
    /// The command's own.
    Fixed(Vec<u8>),
    /// The input's own, since its records are copied.
    Copied,
    /// The input's own, with names for the fields that its records gain.
    Extended(Vec<&'static str>),
}

/// Gives a run one heading, however many inputs and shards it has.
#[derive(Default)]
pub(super) struct Headings {
    /// The layout and the line of names of the first input that has records.
    first: Option<(Layout, Vec<u8>)>,
    is_written: bool,
}

impl Headings {
    pub fn first_layout(&self) -> Option<Layout> {
        self.first.as_ref().map(|&(layout, _)| layout)
    }

    /// What to write above the results of the next input.
    pub fn next(
        &mut self,
        heading: &Heading,
        format: &Format,
        shard: Option<Shard>,
    ) -> Result<Vec<u8>> {
        let own_names = names_of(format);
        let text = match heading {
            Heading::Fixed(text) => text.clone(),
            Heading::Copied => format.preamble.clone(),
            Heading::Extended(names) => extend(format, names)?,
        };
        if !format.is_empty {
            let (layout, names) = self.first.get_or_insert((format.layout, own_names.to_vec()));
            let is_alike = *layout == format.layout
                && (names.is_empty() || own_names.is_empty() || names == own_names);
            ensure!(
                is_alike || matches!(heading, Heading::Fixed(_)),
                "its layout or header is not the first input's, so their records cannot share a file; run `ninefold convert` first"
            );
        }
        // A document is copied whole, so each has its own heading.
        if let (Heading::Copied, Some(envelope)) = (heading, &format.envelope) {
            ensure!(
                shard.is_none(),
                "--shard cannot copy the records of a JSON or XML document; run `ninefold convert --to jsonl` first"
            );
            return Ok(if envelope.keeps_preamble { text } else { Vec::new() });
        }
        let is_first = !self.is_written;
        self.is_written |= !text.is_empty() || !format.is_empty;
        Ok(if is_first && shard.is_none_or(Shard::is_first) { text } else { Vec::new() })
    }
}

/// An input's line of names, which is empty if it has none.
fn names_of(format: &Format) -> &[u8] {
    let above = &format.preamble[..format.header.and_then(|header| header.names_end).unwrap_or(0)];
    let line = above.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or(above);
    line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)
}

/// An input's preamble, with `names` added to its header if it has one.
fn extend(format: &Format, names: &[&str]) -> Result<Vec<u8>> {
    let header = format
        .header
        .context("--append needs one puzzle a line; run `ninefold convert --to csv` first")?;
    let Some(end) = header.names_end else { return Ok(format.preamble.clone()) };
    let (above, below) = format.preamble.split_at(end);
    let mut extended = above.to_vec();
    for name in names {
        // Two columns of one name would hide one of them from most programs.
        let is_taken = header.delimiter.split(names_of(format)).any(|own| own == name.as_bytes());
        let name = format!("{}{name}", if is_taken { "ninefold_" } else { "" });
        extended.push(header.delimiter.0);
        push_field(&mut extended, name.as_bytes(), header.delimiter);
    }
    extended.extend_from_slice(below);
    Ok(extended)
}

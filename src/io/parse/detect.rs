//! Finding a text's layout.
//!
//! Detection reads no further than it must, and asks for more bytes rather than guess. So a pipe
//! is answered at once, and is still read exactly as a file would be.

use std::fmt;
use std::str::FromStr;

use super::block::row::is_gap;
use super::cells::leading_grid;
use super::preamble::{Preamble, all_fields};
use super::text::{BYTE_ORDER_MARK, is_comment, is_empty_row};
use super::{Damage, Delimiter, Parser, Refusal, Stop, Text};
use super::{block, json, line, numbered, refuse, xml};

/// The layouts that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// One puzzle a line, in any field
    #[value(aliases = ["csv", "tsv"])]
    Line,
    /// Nine lines of nine cells: plain, drawn, or saved from a sheet
    #[value(aliases = ["pretty", "sheet"])]
    Block,
    /// Nine lines of nine numbers separated by spaces
    Matrix,
    /// A number, then nine lines in which a space is a blank
    Numbered,
    /// JSON or JSON Lines
    #[value(alias = "jsonl")]
    Json,
    /// OpenSudoku XML
    #[value(alias = "opensudoku")]
    Xml,
}

/// Looks at a text from its start.
type DocumentProbe = fn(Text<'_>, &Options) -> Result<Option<Format>, Stop>;
/// Says whether a record starts at a line.
type LineProbe = fn(Text<'_>, &Preamble<'_>, &Options) -> Result<Option<Format>, Stop>;

const DOCUMENTS: [(&[Layout], DocumentProbe); 2] =
    [(&[Layout::Json], json::probe), (&[Layout::Xml], xml::probe)];

const LINES: [(&[Layout], LineProbe); 3] = [
    (&[Layout::Numbered], numbered::probe),
    (&[Layout::Line], line::probe),
    (&[Layout::Block, Layout::Matrix], block::probe),
];

/// How many lines other than comments may stand above the first record.
const TITLE_LIMIT: usize = 100;

/// A field that the user chose, by its name or by its position from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Name(String),
    Number(usize),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<u32>() {
            Ok(0) => Err("columns are numbered from 1"),
            Ok(number) => Ok(Self::Number(number as usize)),
            Err(_) => Ok(Self::Name(text.into())),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "{name:?}"),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

impl Column {
    /// The position from 0 among `width` fields with these `names`, which may be none.
    pub(super) fn position(&self, names: &[&[u8]], width: usize) -> Result<usize, String> {
        match self {
            Self::Number(number) if *number <= width => Ok(number - 1),
            Self::Number(_) => {
                Err(format!("there is no column {self}; the first record has {width}"))
            }
            Self::Name(_) if names.is_empty() => {
                Err(format!("there is no header to find column {self} in; give its number"))
            }
            Self::Name(name) => {
                let exact = names.iter().position(|found| *found == name.as_bytes());
                let loose =
                    || names.iter().position(|found| found.eq_ignore_ascii_case(name.as_bytes()));
                exact.or_else(loose).ok_or_else(|| {
                    let names: Vec<_> =
                        names.iter().take(20).map(|name| String::from_utf8_lossy(name)).collect();
                    format!("there is no column {self}; the header has {}", names.join(", "))
                })
            }
        }
    }
}

/// Whether to read an answer beside each puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Answers {
    #[default]
    Ignore,
    /// The next field that holds a grid.
    Next,
    In(Column),
}

impl Answers {
    pub(super) fn column(&self) -> Option<&Column> {
        if let Self::In(column) = self { Some(column) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub layout: Option<Layout>,
    pub column: Option<Column>,
    /// Whether a text that lacks `column` is read as if none were chosen.
    pub is_column_optional: bool,
    pub answers: Answers,
}

/// What it takes to add fields to a file of one record a line.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub delimiter: Delimiter,
    /// Where the line of names ends, if there is one.
    pub names_end: Option<usize>,
    /// How many names it has.
    pub width: usize,
}

/// What holds the records of a JSON or XML document, besides the text above the first.
#[derive(Clone)]
pub(crate) struct Envelope {
    pub separator: &'static [u8],
    pub footer: Vec<u8>,
    pub keeps_preamble: bool,
}

/// A detected layout.
pub(crate) struct Format {
    pub layout: Layout,
    /// Ready to read from the end of the preamble.
    pub parser: Box<dyn Parser>,
    /// The text above the first record.
    pub preamble: Vec<u8>,
    pub preamble_lines: u32,
    pub header: Option<Header>,
    pub envelope: Option<Envelope>,
    /// Whether a record can hold an answer beside its puzzle.
    pub has_answers: bool,
    /// Whether it is known to hold no record, so that its layout means nothing.
    pub is_empty: bool,
}

impl Format {
    pub(super) fn new(layout: Layout, parser: impl Parser + 'static, start: Text<'_>) -> Self {
        Self {
            layout,
            parser: Box::new(parser),
            preamble: start.bytes[..start.at].to_vec(),
            preamble_lines: start.line,
            header: None,
            envelope: None,
            has_answers: false,
            is_empty: start.complete && start.rest().is_empty(),
        }
    }
}

/// Finds the layout of the input that `text` is the start of.
pub(crate) fn detect(text: Text<'_>, options: &Options) -> Result<Format, Stop> {
    match detect_strictly(text, options) {
        Err(Stop::Refused(_)) if options.is_column_optional => {
            detect_strictly(text, &Options { column: None, ..options.clone() })
        }
        result => result,
    }
}

fn detect_strictly(mut text: Text<'_>, options: &Options) -> Result<Format, Stop> {
    if let Some(cause) = refuse::by_signature(text.bytes) {
        return Err(Refusal::new(cause).into());
    }
    if text.bytes.starts_with(BYTE_ORDER_MARK) {
        text.at = BYTE_ORDER_MARK.len();
    }
    let format = match detect_document(text, options)? {
        Some(format) => format,
        None => detect_lines(text, options)?,
    };
    if options.column.is_some() && !format.has_answers {
        return Err(Refusal::new(
            "--column needs one record a line, or JSON; leave it out for this layout",
        )
        .into());
    }
    Ok(format)
}

fn allowed<P: Copy>(table: &[(&[Layout], P)], options: &Options) -> impl Iterator<Item = P> {
    let wanted = options.layout;
    table
        .iter()
        .filter(move |(layouts, _)| wanted.is_none_or(|wanted| layouts.contains(&wanted)))
        .map(|entry| entry.1)
}

fn detect_document(text: Text<'_>, options: &Options) -> Result<Option<Format>, Stop> {
    allowed(&DOCUMENTS, options).find_map(|probe| probe(text, options).transpose()).transpose()
}

fn detect_lines(mut text: Text<'_>, options: &Options) -> Result<Format, Stop> {
    let (mut above, mut has_hidden_grid) = (Preamble::default(), false);
    while above.titles().len() < TITLE_LIMIT {
        let start = text;
        let Some(line) = text.next_line()? else { break };
        if is_comment(line) || is_gap(line) {
            has_hidden_grid |= all_fields(line).skip(1).any(|field| leading_grid(field).is_some());
            continue;
        }
        if let Some(cause) = refuse::by_line(line) {
            return Err(Refusal::at(start.line, cause).into());
        }
        for probe in allowed(&LINES, options) {
            if let Some(format) = probe(start, &above, options)? {
                return Ok(format);
            }
        }
        if !is_empty_row(line) {
            above.push(start, line);
        }
    }
    if has_hidden_grid && above.titles().len() > 0 && above.is_empty_table() {
        return Err(Refusal::new(
            "every row starts with `#`, which makes it a comment; remove that",
        )
        .into());
    }
    without_sound_record(text, &above, options)
}

/// Decides about a text in whose first lines no probe found a record.
fn without_sound_record(
    end: Text<'_>,
    above: &Preamble<'_>,
    options: &Options,
) -> Result<Format, Stop> {
    if let Some(lost) = above.first_lost_grid() {
        return Err(Refusal::at(lost.line, Damage::ScientificNotation.to_string()).into());
    }
    let first = above.titles().next();
    let forced = first.map(|(start, _)| start).filter(|_| options.layout == Some(Layout::Line));
    let damaged = above.first_damaged_record(false).filter(|_| options.layout.is_none());
    let is_empty = damaged.is_none()
        && end.rest().is_empty()
        && above.titles().len() < TITLE_LIMIT
        && above.is_empty_table();
    match (damaged.or(forced), first) {
        (Some(start), _) if !is_empty => Ok(line::plain_lines(start, options)),
        (_, Some((start, line))) if !is_empty => {
            let quoted: String = String::from_utf8_lossy(line).chars().take(40).collect();
            let cause = format!(
                "found no 9x9 puzzle in text that starts {quoted:?}; see `--help` for the layouts, and name one with --from"
            );
            Err(Refusal::at(start.line, cause).into())
        }
        _ => Ok(line::plain_lines(end, options)),
    }
}

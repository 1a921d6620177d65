//! An input as its user holds it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use same_file::Handle;

use super::batching::{Batching, Dealer, Filled, Scratch};
use super::options::ReadOptions;
use super::pace::Pace;
use super::source::{LONG_RECORD, Source};
use super::stitch::Stitcher;
use super::table::{self, Table};
use crate::cancel::Cancelled;
use crate::grid::CellCoding;
use crate::io::batch::{Batch, Malformed, Position, Turns};
use crate::io::error::Error;
use crate::io::lookahead::Lookahead;
use crate::io::original::Fielding;
use crate::io::parse::{
    Answers, Columns, Format, Layout, Options, ParseError, RECORD_LIMIT, Refusal, Text, sniff,
    variant_named,
};
use crate::io::render::printable;
use crate::io::store::Opening;
use crate::run::Run;
use crate::sized::Shape;

/// Reads puzzles in any layout, plain or compressed, from a file or a stream, in bounded memory.
///
/// Opening one reads as far as it takes to tell the layout. [`Reader::map_into`],
/// [`Reader::write_with`] and [`Reader::read_with`] then work through the rest on many threads, and
/// [`Reader::next_batch`] on the caller's alone. Once one of them has failed or been cancelled,
/// records that were under way are lost, so every later call fails too.
pub struct Reader<'a> {
    pub(super) source: Source<'a>,
    table: Option<Table<'a>>,
    pub(super) format: Format,
    batching: Batching,
    /// For [`Reader::next_batch`].
    scratch: Scratch,
    lent: Option<Filled>,
    alone: Run,
}

/// The length of a file's text, for which a compressed one is unpacked. A row of typed columns
/// counts as the 82 bytes of its puzzle's line.
///
/// # Errors
///
/// If it cannot be read.
pub fn text_length(path: impl AsRef<Path>) -> Result<u64, Error> {
    let measure = |mut source: Source<'_>| match source.open_columns(&Opening::default())? {
        Some((_, store)) => table::measure(store),
        None => source.measure(),
    };
    let length = File::open(&path).and_then(Source::of_file).and_then(measure);
    length.map_err(|cause| Error::reading(&printable(&path.as_ref().to_string_lossy()), cause))
}

impl<'a> Reader<'a> {
    /// Opens the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is in no layout that is.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, Error> {
        let source = File::open(&path).and_then(Source::of_file);
        Self::new(source, &path.as_ref().to_string_lossy(), options)
    }

    /// Reads a file or a pipe from where it stands. `name` is for tables and errors.
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`].
    pub fn from_file(file: File, name: &str, options: &ReadOptions) -> Result<Self, Error> {
        Self::new(Source::of_file(file), name, options)
    }

    /// Reads standard input, past the buffer of [`std::io::stdin`]. Its name is `-`.
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`].
    pub fn stdin(options: &ReadOptions) -> Result<Self, Error> {
        let file = Handle::stdin().and_then(|handle| handle.as_file().try_clone());
        Self::new(file.and_then(Source::of_file), "-", options)
    }

    /// Reads any stream, such as a `&[u8]`. What each read brings is answered before the next, and
    /// a run cannot end while one blocks.
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`].
    pub fn from_stream(
        stream: impl Read + Send + 'a,
        name: &str,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        Self::new(Source::of_stream(Box::new(stream)), name, options)
    }

    fn new(
        source: io::Result<Source<'a>>,
        name: &str,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let name = printable(name).into_owned();
        let mut source = source.map_err(|cause| Error::reading(&name, cause))?;
        let parse = Options { is_pipe: source.is_pipe, ..options.parse.clone() };
        let store = source
            .open_columns(&Opening { column: parse.column.as_ref(), earlier: options.earlier });
        let (format, table) = match store.map_err(|cause| Error::reading(&name, cause))? {
            Some((layout, store)) => Table::open(layout, store, &name, &parse, &options.range)
                .map(|(format, table)| (format, Some(table)))?,
            None => (sniff_head(&mut source, &name, &parse)?, None),
        };
        source.start_at(format.preamble.len());
        let start = Position { lines: format.preamble_lines.into(), records: 0 };
        let batching = Batching {
            name,
            file: source.file().cloned(),
            options: options.clone(),
            fielding: Fielding::new(&format, parse.extraction),
            stitcher: Stitcher::new(format.parser(), options, source.offset(), start),
            pace: Pace::new(),
            is_spent: false.into(),
        };
        Ok(Self {
            source,
            table,
            format,
            batching,
            scratch: Scratch::default(),
            lent: None,
            alone: Run::on_threads(1),
        })
    }

    /// Its name in tables and errors, with control characters escaped.
    pub fn name(&self) -> &str {
        &self.batching.name
    }

    /// The layout that it is read in.
    pub fn layout(&self) -> Layout {
        self.format.layout
    }

    /// The shape of its grids. Nested lists may each have another.
    pub fn shape(&self) -> Shape {
        self.format.size.map_or(Shape::NINE, |size| size.shape)
    }

    /// `options` for a list [of answers](ReadOptions::of_answers) that has its sizes and its alphabet.
    pub fn for_answers(&self, mut options: ReadOptions) -> ReadOptions {
        (options.parse.sizing, options.parse.size) = (self.options().sizing, self.format.size);
        options
    }

    /// Says if a field seems to hold the rules of a variant, which are not heeded. A program should
    /// pass this on to its user.
    pub fn variant_note(&self) -> Option<String> {
        self.format.field_names.all.iter().find_map(|name| {
            let variant = variant_named(name.as_bytes())?;
            Some(format!("the field {name:?} suggests {variant} Sudoku, but ninefold knows only the standard rules"))
        })
    }

    /// The columns that are read, if its records have fields.
    pub fn columns(&self) -> Option<&Columns> {
        self.format.columns.as_ref()
    }

    /// Whether the caller has named the column of answers.
    pub(crate) fn names_answers(&self) -> bool {
        matches!(self.options().answers, Answers::In(_))
    }

    /// Whether its layout can hold an answer beside a puzzle.
    pub fn can_hold_answers(&self) -> bool {
        self.format.has_answers
    }

    /// The length of its text in bytes, if that is known without reading it.
    pub fn length(&self) -> Option<u64> {
        self.table.as_ref().map_or_else(|| self.source.length(), Table::length)
    }

    /// How many records have been read, with those before its range.
    pub fn records_read(&self) -> u64 {
        self.position().records
    }

    /// The first damaged record that has been read, and how many there have been.
    pub fn malformed(&self) -> Option<(Malformed, u64)> {
        let ledger = self.batching.stitcher.ledger();
        ledger.first_malformed.map(|first| (first, ledger.malformed))
    }

    /// Why the scanner was used though no one asked for [`Layout::Text`], for all of the input or for
    /// some of the records so far. A program should pass this on to its user.
    pub fn scanning_note(&self) -> Option<String> {
        let is_named = self.options().layout.is_some();
        match (self.format.layout, self.batching.stitcher.ledger().first_stray) {
            (Layout::Text, _) if !is_named => {
                Some(format!("scanned as free text, since {}", self.format.reason))
            }
            (_, line) => Some(format!(
                "line {}: the scanner found a grid in another layout, and it was read too",
                line?
            )),
        }
    }

    /// The coding that its arrays seem to be in, though they are read as digits because
    /// [`ReadOptions::with_cells`] named none. A program should pass this on to its user.
    pub fn likely_cells(&self) -> Option<CellCoding> {
        self.table.as_ref()?.likely_cells
    }

    /// Whether each record so far is sure to be a whole one.
    #[cfg(feature = "cli")]
    pub(crate) fn is_split_soundly(&self) -> bool {
        !self.batching.stitcher.ledger().is_unsplit
    }

    /// The next batch, or `None` at the end. A batch may be empty.
    ///
    /// # Errors
    ///
    /// If the input cannot be read on. Every record before that point has been given.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>, Error> {
        let Self { source, table, batching, scratch, lent, alone, .. } = self;
        source.attend(alone);
        let mut dealer = Dealer { source, table: table.as_mut(), threads: 1 };
        let mut fill = || {
            lent.take().map_or(Ok(()), |filled| batching.finish(filled))?;
            let job = batching.next_job(&mut dealer, scratch)?;
            job.map_or(Ok(None), |job| batching.fill(job, scratch, &Alone))
        };
        let filled = batching.ensure_unspent().and_then(|()| fill());
        batching.spend_if(filled.is_err());
        if !matches!(filled, Ok(Some(_))) {
            dealer.ensure_whole(&batching.name)?;
        }
        *lent = filled?;
        Ok(lent.as_ref().map(|filled| batching.batch(filled, scratch, &Alone, alone.cancel_flag())))
    }

    /// Takes it apart for a run on many threads.
    pub(in crate::io) fn attend(
        &mut self,
        run: &Run,
    ) -> Result<(Dealer<'_, 'a>, &Batching, &Format), Error> {
        self.batching.ensure_unspent()?;
        self.lent.take().map_or(Ok(()), |filled| self.batching.finish(filled))?;
        self.source.attend(run);
        let threads = run.threads();
        let dealer = Dealer { source: &mut self.source, table: self.table.as_mut(), threads };
        Ok((dealer, &self.batching, &self.format))
    }

    pub(super) fn options(&self) -> &Options {
        &self.batching.options.parse
    }

    pub(super) fn position(&self) -> Position {
        self.batching.stitcher.ledger().position
    }

    /// Goes back to `position`, from where the text is `rest`. Only for a layout with no state.
    pub(super) fn resume(&mut self, position: Position, rest: File) {
        self.source = Source::of_text(Lookahead::new(Box::new(rest)));
        let options = self.batching.options.clone().with_range(0..u64::MAX);
        self.batching.stitcher = Stitcher::new(self.format.parser(), &options, 0, position);
    }
}

/// The turns of a thread that has nobody to wait for.
struct Alone;

impl Turns for Alone {
    fn take(&self, step: &mut dyn FnMut()) -> Result<(), Cancelled> {
        step();
        Ok(())
    }
}

/// Shows the sniffer more and more of the text, up to what one record may take.
fn sniff_head(source: &mut Source<'_>, name: &str, options: &Options) -> Result<Format, Error> {
    let (is_pipe, head) = (source.is_pipe, source.head());
    loop {
        let (bytes, is_beyond_limit) = (head.arrived(), head.arrived().len() > RECORD_LIMIT);
        let seen = bytes.len().min(RECORD_LIMIT);
        match sniff(Text::new(&bytes[..seen], head.is_complete() && !is_beyond_limit), options) {
            Ok(format) => return Ok(format),
            Err(ParseError::Refused(refusal)) => return Err(Error::refused(name, refusal, 0)),
            Err(_) if is_beyond_limit || head.is_complete() => {
                return Err(Error::refused(name, Refusal::too_long(), 0));
            }
            Err(ParseError::NeedMore) => {}
        }
        let is_enough = |bytes: &[u8]| {
            let is_pause = is_pipe && matches!(bytes, [.., b'\n' | b'\r']);
            seen < LONG_RECORD || is_pause || bytes.len() > RECORD_LIMIT.min(2 * seen)
        };
        while head
            .grow()
            .map_err(|cause| Error::reading(name, cause))
            .map(|()| !head.is_complete())?
            && !is_enough(head.arrived())
        {}
    }
}

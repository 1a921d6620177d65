//! Options that several commands share, and that mean the same in each.

use std::path::PathBuf;

use crate::io::{
    Column, Fields, GridStyle, Layout, OutputFormat, ReadOptions, TableStyle, WriteOptions,
};
use crate::sized::{Alphabet, Shape};
use crate::{Backend, CellCoding, Solver};
use clap::Args;

use super::choices;
use super::input::Shard;

pub(super) const COMMON: &str = "Common options";
const INPUT: &str = "Input options";

#[derive(Args, Clone)]
pub(super) struct Common {
    /// Write the results to FILE, which is replaced only once they are complete. A name that ends in
    /// .gz, .zst, .parquet or .npy gets that format
    #[arg(short, long = "output", value_name = "FILE", global = true, help_heading = COMMON)]
    pub outputs: Vec<PathBuf>,
    /// Write grids to a .npy or .parquet file as arrays of numbers in this coding
    #[arg(long, value_name = "CODING", global = true, help_heading = COMMON, value_parser = choices::of::<CellCoding>())]
    pub to_cells: Option<CellCoding>,
    /// Write no results to standard output, but still do all the work
    #[arg(short, long, global = true, help_heading = COMMON)]
    pub quiet: bool,
    /// Print a summary even if standard error is not a terminal
    #[arg(long, global = true, help_heading = COMMON)]
    pub summary: bool,
    /// The number of threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", global = true, help_heading = COMMON, value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub jobs: Option<u16>,
    /// The vector instructions that the solver uses
    #[arg(long, value_name = "NAME", default_value = "auto", global = true, help_heading = COMMON, value_parser = choices::backend())]
    pub backend: Backend,
    /// Read files instead of mapping them into memory
    #[arg(long, global = true, help_heading = COMMON)]
    pub no_mmap: bool,
}

#[derive(Args, Clone, Default)]
pub(super) struct Inputs {
    /// Files or folders to read, `-` for standard input, or a puzzle as it is typed [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub layout: InputLayout,
    /// Cut the input into N parts, and handle only the K-th. The N outputs, joined, are the output
    /// for the whole input
    #[arg(long, value_name = "K/N", help_heading = INPUT)]
    pub shard: Option<Shard>,
}

#[derive(Args, Clone, Default)]
pub(super) struct InputLayout {
    /// The layout of the input [default: worked out from its content]
    #[arg(long, value_name = "LAYOUT", help_heading = INPUT, value_parser = choices::layout())]
    from: Option<Layout>,
    /// What separates the fields of a line [default: worked out from the first record]
    #[arg(long, value_name = "NAME", help_heading = INPUT, value_parser = choices::separator())]
    separator: Option<char>,
    /// Skip the first N lines, whatever they hold
    #[arg(long, value_name = "N", default_value = "0", hide_default_value = true, help_heading = INPUT)]
    skip_lines: u32,
    /// How many lines the header takes, below any that are skipped. With 0 there is no header
    /// [default: worked out from the lines above the first record]
    #[arg(long, value_name = "N", help_heading = INPUT)]
    header_lines: Option<u32>,
    /// The field that holds the puzzle, by name or by position from 1 [default: the field that is
    /// named like a puzzle, or else the first grid]
    #[arg(long, value_name = "NAME|N", help_heading = INPUT)]
    pub column: Option<Column>,
    /// How the arrays of numbers in Parquet, Arrow and NumPy files hold cells [default: digits]
    #[arg(long, value_name = "CODING", help_heading = INPUT, value_parser = choices::of::<CellCoding>())]
    pub cells: Option<CellCoding>,
    #[command(flatten, next_help_heading = INPUT)]
    pub size: SizeOptions,
}

#[derive(Args, Clone, Default)]
pub(super) struct SizeOptions {
    /// The rows of a grid: 4, 6, 8, 9, 12 or 16 [default: worked out from the input, or else 9]
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// The rows and columns of a box, such as 3x2 [default: a box is no taller than wide]
    #[arg(long = "box", value_name = "RxC")]
    of_box: Option<String>,
    /// The symbols of grids that are not 9x9 [default: worked out from the input, or else 1-G]
    #[arg(long, value_name = "ALPHABET", value_parser = choices::of::<Alphabet>())]
    pub alphabet: Option<Alphabet>,
}

impl SizeOptions {
    /// `None` if neither a size nor a box is named.
    pub fn shape(&self) -> anyhow::Result<Option<Shape>> {
        Shape::named(self.size.as_deref(), self.of_box.as_deref()).map_err(anyhow::Error::msg)
    }
}

impl InputLayout {
    /// The options that were given, but mean nothing to an input in this layout.
    pub fn unheeded(&self, layout: Layout) -> impl Iterator<Item = &'static str> {
        let (is_typed, has_lines) = (layout.is_columnar(), layout == Layout::Line);
        let options = [
            ("--from", is_typed && self.from.is_some_and(|named| named != layout)),
            ("--skip-lines", is_typed && self.skip_lines > 0),
            ("--separator", !has_lines && self.separator.is_some()),
            ("--header-lines", !has_lines && self.header_lines.is_some()),
        ];
        options.into_iter().filter_map(|(option, is_unheeded)| is_unheeded.then_some(option))
    }

    /// The caller must check [`SizeOptions::shape`].
    pub fn read_options(&self) -> ReadOptions {
        let options = ReadOptions::new().with_layout(self.from).with_column(self.column.clone());
        let options = options.with_cells(self.cells).with_skipped_lines(self.skip_lines);
        let options =
            options.with_header_lines(self.header_lines).with_alphabet(self.size.alphabet);
        let options = options.with_shape(self.size.shape().ok().flatten());
        self.separator.and_then(|it| options.clone().with_separator(it)).unwrap_or(options)
    }
}

#[derive(Args, Clone, Copy)]
pub(super) struct To {
    /// How to write grids [default: as the first input has them]
    #[arg(long = "to", value_name = "LAYOUT", id = "to", value_parser = choices::of::<GridStyle>())]
    pub style: Option<GridStyle>,
}

impl To {
    /// With `append`, the fields go after each record instead.
    pub fn write_or_append(self, fields: Fields, append: bool) -> WriteOptions {
        if append { WriteOptions::new(OutputFormat::Appended, fields) } else { self.write(fields) }
    }

    pub fn write(self, fields: Fields) -> WriteOptions {
        WriteOptions::new(self.style.map_or(OutputFormat::GridsAsRead, OutputFormat::Grids), fields)
    }
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct TableForm {
    /// How to write the table [default: text]
    #[arg(long, value_name = "FORM", value_parser = choices::of::<TableStyle>())]
    pub table: Option<TableStyle>,
    /// The same as --table jsonl
    #[arg(long, conflicts_with = "table")]
    pub json: bool,
}

impl TableForm {
    pub fn style(self) -> TableStyle {
        self.table.unwrap_or(if self.json { TableStyle::Jsonl } else { TableStyle::Text })
    }
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct TableOptions {
    #[command(flatten)]
    pub form: TableForm,
    /// List every repeated digit, not just the first
    #[arg(long)]
    pub all_reasons: bool,
}

impl TableOptions {
    /// With `append`, the table's columns go after each record instead.
    pub fn write(self, fields: Fields, append: bool) -> WriteOptions {
        let table = OutputFormat::Table(self.form.style());
        WriteOptions::new(if append { OutputFormat::AppendedWithStatus } else { table }, fields)
    }
}

/// What it takes for a puzzle to pass.
#[derive(Args, Clone, Copy, Default)]
pub(super) struct Criteria {
    /// Allow at most N guesses, each on top of the last, and use only singles between them. With 0,
    /// the solver never guesses
    #[arg(long, value_name = "N")]
    pub smax: Option<u32>,
    /// Reject a puzzle that has more than one solution
    #[arg(long)]
    pub unique: bool,
}

impl Criteria {
    pub fn apply(self, solver: Solver) -> Solver {
        solver.with_smax(self.smax).with_unique(self.unique)
    }
}

/// [`Criteria`] for the commands that need no solution.
#[derive(Args, Clone, Copy, Default)]
pub(super) struct CheckCriteria {
    #[command(flatten)]
    pub search: Criteria,
    /// Only look for repeated digits, and do not search for a solution
    #[arg(long, conflicts_with_all = ["smax", "unique"])]
    pub rules_only: bool,
}

impl CheckCriteria {
    pub fn apply(self, solver: Solver) -> Solver {
        self.search.apply(solver).with_rules_only(self.rules_only)
    }
}

/// For a command that copies some records as they are.
pub(super) fn copies() -> WriteOptions {
    WriteOptions::new(OutputFormat::Copied, Fields::default())
}

/// Each of some fields once, in the order that they were first named.
pub(super) fn first_mentions<T: PartialEq>(named: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut fields = Vec::new();
    named.into_iter().for_each(|field| fields.extend((!fields.contains(&field)).then_some(field)));
    fields
}

pub(super) const DEFAULT_LIMIT: &str = "1000000";

/// Reads a limit on solutions: a number from 1, or `none`.
pub(super) fn parse_limit(text: &str) -> Result<u64, &'static str> {
    let limit = if text == "none" { Some(u64::MAX) } else { text.parse().ok() };
    limit
        .filter(|&limit| limit > 0)
        .ok_or("expected a number from 1 to 18446744073709551615, or `none`")
}

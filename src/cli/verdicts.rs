//! The table that `check`, `verify` and `solve --report` write.

use std::fmt::{self, Display};

use clap::Args;

use super::batch::{Entry, Malformed};
use crate::io::render::{Table, TableStyle, Value};
use crate::{Grid, Reason, Verdict};

#[derive(Args, Clone, Copy, Default)]
pub(super) struct TableOptions {
    /// The table's form [default: text]
    #[arg(long, value_name = "FORM")]
    pub table: Option<TableStyle>,
    /// List every repeated digit, not just the first
    #[arg(long)]
    pub all_reasons: bool,
}

/// A row's status and, unless the puzzle passed, its reason and that reason's stable code.
#[derive(Clone, Copy)]
pub(super) struct Judgement<'a> {
    pub status: &'static str,
    pub reason: Value<'a>,
    pub code: &'static str,
}

impl<'a> Judgement<'a> {
    pub fn malformed(cause: &'a dyn Display) -> Self {
        Self { status: "malformed", reason: Value::Shown(cause), code: "malformed" }
    }
}

pub(super) fn code(reason: Reason) -> &'static str {
    match reason {
        Reason::Duplicate { .. } => "duplicate",
        Reason::NoDigit { .. } => "no-digit",
        Reason::NoPlace { .. } => "no-place",
        Reason::NoSolution => "no-solution",
        Reason::MultipleSolutions => "multiple-solutions",
        Reason::CapReached { .. } => "smax",
    }
}

/// Every repeated digit of a grid.
pub(super) struct AllDuplicates<'a>(pub &'a Grid);

impl Display for AllDuplicates<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut duplicates = self.0.duplicates().enumerate();
        duplicates.try_for_each(|(index, reason)| {
            write!(f, "{}{reason}", if index > 0 { "; " } else { "" })
        })
    }
}

impl TableOptions {
    pub fn style(self) -> TableStyle {
        self.table.unwrap_or(TableStyle::Text)
    }

    /// Hands `write` the judgement on a record.
    #[inline(always)]
    pub fn judge(
        self,
        record: Result<(&Grid, Verdict), Malformed<'_>>,
        write: impl FnOnce(Judgement<'_>),
    ) {
        let (grid, verdict) = match record {
            Ok(sound) => sound,
            // The row names the file.
            Err(malformed) => {
                return write(Judgement::malformed(&Malformed { file: None, ..malformed }));
            }
        };
        let status = verdict.status();
        match verdict.reason() {
            None => write(Judgement { status, reason: Value::Text(""), code: "" }),
            Some(reason @ Reason::Duplicate { .. }) if self.all_reasons => {
                write(Judgement {
                    status,
                    reason: Value::Shown(&AllDuplicates(grid)),
                    code: code(reason),
                });
            }
            Some(reason) => {
                write(Judgement { status, reason: Value::Shown(&reason), code: code(reason) })
            }
        }
    }
}

pub(super) struct VerdictTable {
    table: Table,
    names_files: bool,
}

impl VerdictTable {
    /// `name_width` is given in a run of several inputs.
    pub fn new(options: TableOptions, name_width: Option<usize>) -> Self {
        let style = options.style();
        let mut columns = vec![("puzzle", 10), ("status", 11), ("reason", 0)];
        if style == TableStyle::Text {
            columns.splice(..0, name_width.map(file_column));
        } else {
            columns.extend([("file", 0), ("line", 0), ("code", 0)]);
        }
        Self { table: Table { style, columns }, names_files: name_width.is_some() }
    }

    pub fn header(&self) -> Vec<u8> {
        self.table.header()
    }

    #[inline(always)]
    pub fn push(&self, out: &mut Vec<u8>, entry: &Entry<'_>, judgement: Judgement<'_>) {
        let Judgement { status, reason, code } = judgement;
        let (number, status) = (Value::Number(entry.number()), Value::Text(status));
        let file = Value::Text(&entry.input().name);
        match (self.table.style, self.names_files) {
            (TableStyle::Text, false) => self.table.push_row(out, &[number, status, reason]),
            (TableStyle::Text, true) => self.table.push_row(out, &[file, number, status, reason]),
            _ => self.table.push_row(
                out,
                &[number, status, reason, file, Value::Number(entry.line()), Value::Text(code)],
            ),
        }
    }
}

/// The column that opens a text table in a run of several inputs.
pub(super) fn file_column(name_width: usize) -> (&'static str, usize) {
    ("file", name_width.max("file".len()) + 2)
}

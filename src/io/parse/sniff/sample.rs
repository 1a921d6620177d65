//! The first record of a file of one puzzle a line, and its delimiter.

use crate::grid::{CELLS, is_cell};
use crate::io::parse::cells::{
    is_link, is_scientific, leading_grid, resembles_grid, resembles_plain_grid,
};
use crate::io::parse::datum::Datum;
use crate::io::parse::error::ParseError;
use crate::io::parse::fields::Delimiter;
use crate::io::parse::limits::SURVEYED_RECORDS;
use crate::io::parse::line::split::Splitter;
use crate::io::parse::names::{names_grids, names_prompts};
use crate::io::parse::options::{Answers, Options};
use crate::io::parse::spelling::read_cell;
use crate::io::parse::text::Text;

/// A line that holds a grid, split by the delimiter that fits it best.
#[derive(Clone)]
pub(super) struct Sample<'a> {
    pub delimiter: Delimiter,
    joins: bool,
    pub record: &'a [u8],
    pub fields: Vec<&'a [u8]>,
    /// The first field that resembles a grid, or `None` if the cells have a field each.
    pub column: Option<usize>,
}

impl<'a> Sample<'a> {
    /// `title` is the line above.
    pub fn of(
        text: Text<'a>,
        title: Option<&[u8]>,
        options: &Options,
    ) -> Result<Option<Self>, ParseError> {
        let alone = Self::alone(text, options)?;
        // A grid in a field of prose would make words of the whole record.
        for delimiter in options.delimiters(&Delimiter::CSV) {
            let names: Vec<_> = delimiter.split(title.unwrap_or_default()).collect();
            let is_prompt =
                |name: &&[u8]| names_prompts(name) || name.eq_ignore_ascii_case(b"text");
            if (names.iter().any(is_prompt)
                || (names.len() > 1 && names.iter().any(|name| names_grids(name))))
                && alone.as_ref().is_none_or(|alone| !alone.delimiter.is_csv())
            {
                let (record, _) = delimiter.next_record(&mut { text })?;
                let sample = Self::split(record, Splitter { delimiter, joins: false });
                let prompt =
                    || sample.fields.iter().position(|&it| Datum::Text(it.into()).is_prompt());
                let column = sample.column.filter(|_| sample.is_sound()).or_else(prompt);
                if sample.fields.len() == names.len() && column.is_some() {
                    return Ok(Some(Self { column, ..sample }));
                }
            }
        }
        Ok(alone)
    }

    fn alone(text: Text<'a>, options: &Options) -> Result<Option<Self>, ParseError> {
        let line = text.peek_line()?.unwrap_or_default();
        let mut first = Self::of_line(line, options);
        if line.contains(&b'"') && !first.as_ref().is_some_and(Self::is_sound) {
            first = Self::of_lines(text, line, options)?.or(first);
        }
        let Some(first) = first else { return Ok(None) };
        let mut splitter = Splitter { delimiter: first.delimiter, joins: first.joins };
        if first.fields.len() == 1 && !first.joins && options.answers == Answers::Detect {
            splitter.delimiter = Self::later_delimiter(text, options)?.unwrap_or(first.delimiter);
        }
        let (record, _) = splitter.delimiter.next_record(&mut { text })?;
        Ok(Some(Self { column: first.column, ..Self::split(record, splitter) }))
    }

    fn split(record: &'a [u8], splitter: Splitter) -> Self {
        let (Splitter { delimiter, joins }, fields) =
            (splitter, splitter.split(record).collect::<Vec<_>>());
        Self { delimiter, joins, record, column: first_grid(&fields), fields }
    }

    pub fn splitter(&self) -> Splitter {
        Splitter { delimiter: self.delimiter, joins: self.joins }
    }

    /// A record of CSV whose grid lies in or after a quoted field with a line end.
    fn of_lines(
        text: Text<'a>,
        line: &[u8],
        options: &Options,
    ) -> Result<Option<Self>, ParseError> {
        let mut samples = Vec::new();
        for delimiter in options.delimiters(&Delimiter::CSV) {
            let (record, _) = delimiter.next_record(&mut { text })?;
            let sample = Self::split(record, Splitter { delimiter, joins: false });
            samples.extend(
                (record.len() > line.len() && (sample.column.is_some() || sample.is_spread()))
                    .then_some(sample),
            );
        }
        Ok(samples.into_iter().next())
    }

    /// The delimiter of the first record that has an answer, for a file whose first has none.
    fn later_delimiter(
        mut text: Text<'a>,
        options: &Options,
    ) -> Result<Option<Delimiter>, ParseError> {
        for _ in 0..SURVEYED_RECORDS {
            let line = match text.next_line() {
                Ok(Some(line)) => line,
                Err(stop) if text.can_grow() => return Err(stop),
                _ => break,
            };
            let is_pair = |sample: &Self| {
                sample.fields.iter().filter(|field| resembles_grid(field)).count() > 1
            };
            if let Some(pair) = Self::of_line(line, options).filter(is_pair) {
                return Ok(Some(pair.delimiter));
            }
        }
        Ok(None)
    }

    /// A name for each field. R writes none above its first column, which holds the rows' names.
    pub fn names_in(&self, header: &'a [u8]) -> Vec<&'a [u8]> {
        let mut names: Vec<_> = self.delimiter.split(header).collect();
        if names.len() + 1 == self.fields.len() && self.column != Some(0) {
            let is_shifted = match names.iter().position(|name| names_grids(name)) {
                Some(named) if self.column.is_some() => !resembles_grid(self.fields[named]),
                _ => !self.fields[names.len()].is_empty(),
            };
            names.splice(..0, is_shifted.then_some(&b""[..]));
        }
        // Nine rows that count as one field go by the name of the first.
        for (index, field) in self.fields.iter().enumerate().filter(|_| self.joins) {
            let rows = self.delimiter.split(field).count();
            if rows == 9 && names.len() >= self.fields.len() + 8 {
                names.drain(index + 1..index + rows);
            }
        }
        names
    }

    fn of_line(line: &'a [u8], options: &Options) -> Option<Self> {
        let splits = |joins| {
            let delimiters = options.delimiters(&Delimiter::ALL).into_iter();
            delimiters
                .map(|delimiter| Self::split(line, Splitter { delimiter, joins }))
                .collect::<Vec<_>>()
        };
        let apart = splits(false);
        let best = apart
            .iter()
            .filter(|sample| sample.column.is_some())
            .min_by_key(|sample| sample.rank());
        if best.is_some_and(Self::is_plain) {
            return best.cloned();
        }
        let joined = splits(true).into_iter().zip(&apart).filter(|(joined, apart)| {
            joined.column.is_some() && joined.fields.len() < apart.fields.len()
        });
        let best = joined.map(|(joined, _)| joined).chain(best.cloned()).min_by_key(Self::rank);
        // Cells that have a field each are also a list, under a delimiter that the line lacks.
        let spread = apart.into_iter().find(Self::is_spread).filter(|spread| {
            let mut runs = spread.fields.split(|field| read_cell(field).is_none()).map(<[_]>::len);
            let has_rows = runs.clone().count() >= 9 && runs.clone().all(|run| run <= 10);
            let is_list =
                |best: &Self| has_rows || best.is_sound() || best.grid_field().contains(&b'[');
            runs.any(|run| run > 0 && run % CELLS == 0) || !best.as_ref().is_some_and(is_list)
        });
        spread.or(best)
    }

    fn grid_field(&self) -> &'a [u8] {
        self.column.and_then(|column| self.fields.get(column)).copied().unwrap_or_default()
    }

    fn is_sound(&self) -> bool {
        leading_grid(self.grid_field()).is_some()
    }

    /// Whether some field is about 81 cells side by side.
    fn is_plain(&self) -> bool {
        let is_plain = |field: &&[u8]| {
            resembles_plain_grid(field.strip_prefix(b"\"").unwrap_or(field))
                && !is_link(field)
                && !field.starts_with(b"//")
        };
        !self.joins && self.fields.iter().any(is_plain)
    }

    /// Smaller is better: the plainest grid, the earliest, then the split that leaves it most alone.
    fn rank(&self) -> impl Ord + use<> {
        let (field, is_plain) = (self.grid_field(), self.is_plain());
        // By its longest run of cells, since a wrong split can glue an id to its front.
        let cells =
            field.rsplit(|&byte| !is_cell(byte)).max_by_key(|run| run.len()).unwrap_or(field);
        let is_shared =
            field.iter().any(|byte| b",;|\t".contains(byte) || (*byte == b':' && !is_link(field)));
        let is_absent = self.fields.len() == 1 && self.delimiter != Delimiter::SPACE && !self.joins;
        let cuts_quote =
            self.fields.iter().any(|field| field.iter().filter(|&&byte| byte == b'"').count() == 1);
        let doubt = (!is_plain).then(|| (is_absent, cuts_quote, !self.is_sound()));
        let place = if is_plain { cells.as_ptr().addr() } else { 0 };
        (doubt, place, is_shared, field.len().abs_diff(CELLS), is_absent)
    }

    fn is_spread(&self) -> bool {
        let cells = self.fields.iter().filter(|field| read_cell(field).is_some());
        cells.clone().count() >= 60 && cells.into_iter().any(|field| !field.is_empty())
    }
}

/// The first field that is a grid or was meant as one, if there is more than a lost grid.
fn first_grid(fields: &[&[u8]]) -> Option<usize> {
    // A quote that is left open should make a damaged record, not a title.
    let is_candidate = |field: &[u8]| resembles_grid(field.strip_prefix(b"\"").unwrap_or(field));
    fields.iter().find(|field| is_candidate(field) && !is_scientific(field))?;
    // Beside a sound puzzle, a shorter run of digits is an id.
    let has_puzzle =
        fields.iter().any(|field| leading_grid(field).is_some_and(|grid| !grid.is_full()));
    fields.iter().position(|field| {
        is_candidate(field) && (!has_puzzle || field.len() >= 60 || is_scientific(field))
    })
}

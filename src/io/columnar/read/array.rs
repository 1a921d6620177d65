//! One NumPy array, whose first axis is the rows. The fields of a structured one are columns.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::Field;

use super::dtype::to_array;
use super::file::SharedFile;
use crate::grid::CELLS;
use crate::io::columnar::arrays::BLOCK_ROWS;
use crate::io::columnar::guard::damaged;
use crate::io::columnar::npy_header::{DType, Header};
use crate::io::parse::RECORD_LIMIT;

pub(super) struct Npy<'a> {
    data: Data<'a>,
    /// Each column's name, its type, and its offset in a row.
    columns: Vec<(String, DType, usize)>,
    row_size: usize,
    pub rows: u64,
    /// Whether its first axis counts its rows, and is not a part of one grid or missing.
    pub has_rows: bool,
    next_row: u64,
}

enum Data<'a> {
    ByRow(Box<dyn Read + Send + 'a>),
    /// Fortran's order, in which each item of a row lies with the same item of all the others.
    ByItem {
        file: SharedFile,
        start: u64,
        item_size: usize,
        places: Vec<u64>,
    },
}

fn unreadable(cause: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, cause.into())
}

impl<'a> Npy<'a> {
    /// `file`, if given, has the same bytes as `stream`. A plain array's one column gets `name`.
    pub fn new(
        mut stream: Box<dyn Read + Send + 'a>,
        file: Option<Arc<File>>,
        name: &str,
    ) -> io::Result<Self> {
        let header = Header::read(&mut stream)?;
        if header.dtype.has_objects() {
            return Err(unreadable(
                "the array holds Python objects, which are never unpickled; save numbers or `str`",
            ));
        }
        let (item, shape) = (header.dtype, &header.shape[..]);
        let item_size = item.size();
        let is_number = matches!(item, DType::Plain { kind: 'i' | 'u' | 'f', .. });
        let is_one_row =
            shape.is_empty() || (is_number && (shape == [CELLS as u64] || shape == [9, 9]));
        let (rows, within) = if is_one_row { (1, shape) } else { (shape[0], &shape[1..]) };
        let row = item.in_array(within);
        let row_size = Some(row.size()).filter(|size| (1..=RECORD_LIMIT).contains(size));
        let row_size = row_size.ok_or_else(|| unreadable("a row is empty, or takes over 1 MiB"))?;
        let data = if !header.is_fortran || shape.len() < 2 {
            Data::ByRow(stream)
        } else {
            let start = if file.is_some() { header.size } else { 0 };
            let file = SharedFile::of(file, stream)?;
            let (mut places, mut stride) = (vec![0_u64], rows);
            for &length in within {
                let along = |&at: &u64| {
                    (0..length).map(move |nth| stride.saturating_mul(nth).saturating_add(at))
                };
                places = places.iter().flat_map(along).collect();
                stride = stride.saturating_mul(length);
            }
            Data::ByItem { file, start, item_size, places }
        };
        let columns = columns_of(row, name);
        let array = Self { data, columns, row_size, rows, has_rows: !is_one_row, next_row: 0 };
        array.arrays(&[]).map(|_| array)
    }

    pub fn fields(&self) -> Vec<Field> {
        let columns = self.columns.iter().zip(self.arrays(&[]).unwrap_or_default());
        columns.map(|((name, ..), it)| Field::new(name, it.data_type().clone(), true)).collect()
    }

    fn arrays(&self, rows: &[u8]) -> io::Result<Vec<ArrayRef>> {
        let array = |(_, dtype, offset): &(String, DType, usize)| {
            let size = dtype.size();
            let unknown = || unreadable(format!("the type {dtype} is not read"));
            if size == self.row_size {
                return to_array(dtype, rows).ok_or_else(unknown);
            }
            let own: Vec<_> =
                rows.chunks(self.row_size).map(|row| &row[*offset..][..size]).collect();
            to_array(dtype, &own.concat()).ok_or_else(unknown)
        };
        self.columns.iter().map(array).collect()
    }

    /// The next rows, up to so many.
    pub fn next_arrays(&mut self, most: usize) -> io::Result<Option<Vec<ArrayRef>>> {
        let count = (self.rows - self.next_row).min(most as u64) as usize;
        let mut rows = vec![0; count * self.row_size];
        let is_short = |cause: &io::Error| cause.kind() == ErrorKind::UnexpectedEof;
        let short = || damaged(format!("it ends before its {} rows do", self.rows));
        let read = self.data.read(&mut rows, self.next_row, self.row_size);
        read.map_err(|cause| if is_short(&cause) { short() } else { cause })?;
        self.next_row += count as u64;
        (count > 0).then(|| self.arrays(&rows)).transpose()
    }

    /// Takes what seemed one grid for so many `rows`, if its first axis has that length.
    pub fn unfold(&mut self, rows: u64) {
        if let ([(_, dtype, _)], Data::ByRow(_), false) =
            (&mut self.columns[..], &self.data, self.has_rows)
            && let DType::Array(length, inner) = dtype
            && *length == rows
        {
            (*dtype, self.rows) = (DType::clone(inner), rows);
            self.row_size /= rows as usize;
        }
    }

    /// Whether a row has room for a grid.
    pub fn has_long_rows(&self) -> bool {
        self.columns
            .iter()
            .any(|(_, dtype, _)| matches!(dtype, DType::Plain { length: CELLS.., .. }))
    }

    /// How many rows make a block of a modest size.
    pub fn block_rows(&self) -> usize {
        BLOCK_ROWS.min(16 * RECORD_LIMIT / self.row_size)
    }
}

fn columns_of(row: DType, name: &str) -> Vec<(String, DType, usize)> {
    let DType::Record(fields) = row else { return vec![(name.into(), row, 0)] };
    let mut end = 0;
    let placed = fields.into_iter().map(|(name, dtype)| {
        let offset = end;
        end += dtype.size();
        (name, dtype, offset)
    });
    // What has no name is padding.
    placed.filter(|(name, ..)| !name.is_empty()).collect()
}

impl Data<'_> {
    /// Fills `rows`, from row `first` on. No rows stand for the end, after which nothing may follow.
    fn read(&mut self, rows: &mut [u8], first: u64, row_size: usize) -> io::Result<()> {
        let has_more = match self {
            Self::ByRow(stream) if rows.is_empty() => stream.read(&mut [0])? > 0,
            Self::ByRow(stream) => return stream.read_exact(rows),
            Self::ByItem { file, start, .. } if rows.is_empty() => {
                file.at(*start + first * row_size as u64).read(&mut [0])? > 0
            }
            Self::ByItem { file, start, item_size, places } => {
                let mut items = vec![0; rows.len() / row_size * *item_size];
                for (nth, place) in places.iter().enumerate() {
                    let offset = place.saturating_add(first).saturating_mul(*item_size as u64);
                    file.at(start.saturating_add(offset)).read_exact(&mut items)?;
                    for (row, item) in rows.chunks_mut(row_size).zip(items.chunks(*item_size)) {
                        row[nth * *item_size..][..*item_size].copy_from_slice(item);
                    }
                }
                false
            }
        };
        let cause = "more data follows the array; keep one array in a file, or several in an .npz";
        if has_more { Err(io::Error::other(cause)) } else { Ok(()) }
    }
}

//! NumPy's `.npy`: one column as a plain array, or several as a structured one.
//!
//! Its header needs the number of rows and the length of the longest text. So the rows wait in a
//! temporary file until the end.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex};

use arrow_array::RecordBatch;
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::{Schema, SchemaRef};

use super::encoder::Encoder;
use super::npy_column::Column;
use crate::io::columnar::npy_header::{DType, Header};
use crate::io::render::{WriteBytes, WriteGroup};
use crate::run::lock;

pub(super) struct Npy {
    file: File,
    spool: Option<StreamWriter<BufWriter<File>>>,
    columns: Vec<Column>,
    rows: u64,
}

impl Npy {
    pub fn new(folder: Option<&Path>) -> io::Result<Self> {
        let file = folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in)?;
        Ok(Self { file, spool: None, columns: Vec::new(), rows: 0 })
    }
}

impl Encoder for Mutex<Npy> {
    fn add(self: Arc<Self>, rows: RecordBatch) -> io::Result<Vec<WriteGroup>> {
        let Npy { file, spool, columns, rows: count } = &mut *lock(&self);
        let spool = match spool {
            Some(spool) => spool,
            unopened => {
                *columns = columns_of(&rows.schema());
                let spool = StreamWriter::try_new_buffered(file.try_clone()?, &rows.schema());
                unopened.insert(spool.map_err(io::Error::other)?)
            }
        };
        columns.iter_mut().zip(rows.columns()).for_each(|(column, array)| column.see(array));
        *count += rows.num_rows() as u64;
        spool.write(&rows).map(|()| Vec::new()).map_err(io::Error::other)
    }

    fn finish(&self, schema: SchemaRef, write: WriteBytes<'_>) -> io::Result<()> {
        let Npy { file, spool, columns, rows } = &mut *lock(self);
        let Some(mut spool) = spool.take() else {
            return write(&header(&columns_of(&schema), 0));
        };
        spool.finish().map_err(io::Error::other)?;
        file.rewind()?;
        // Puzzles with no answers beside them make a plain array.
        if matches!(&columns[..], [_, answers] if answers.has_no_grid()) {
            columns.pop();
        }
        write(&header(columns, *rows))?;
        let mut bytes = Vec::new();
        for rows in StreamReader::try_new(BufReader::new(&*file), None).map_err(io::Error::other)? {
            let rows = rows.map_err(io::Error::other)?;
            let pushers = columns.iter().zip(rows.columns()).map(|(it, array)| it.pusher(array));
            let pushers: Vec<_> = pushers.collect();
            for row in 0..rows.num_rows() {
                pushers.iter().for_each(|push| push(&mut bytes, row));
                if bytes.len() >= 1 << 20 {
                    write(&bytes).map(|()| bytes.clear())?;
                }
            }
        }
        write(&bytes)
    }
}

fn columns_of(schema: &Schema) -> Vec<Column> {
    schema.fields().iter().map(|field| Column::new(field)).collect()
}

fn header(columns: &[Column], rows: u64) -> Vec<u8> {
    match columns {
        [only] => Header::write(&only.field().1, rows),
        _ => Header::write(&DType::Record(columns.iter().map(Column::field).collect()), rows),
    }
}

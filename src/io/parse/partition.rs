//! The columns that a folder's layout gives to a file, as `level=easy/part-0.parquet` does.

use super::datum::Datum;

/// One such column. It has the same value in every record of the file.
#[derive(Clone, Debug)]
pub(crate) struct PartitionColumn {
    pub name: String,
    pub value: Option<String>,
    /// The bytes of a whole number that holds its value in every file. `None` for text.
    pub number_size: Option<usize>,
}

impl PartitionColumn {
    pub fn datum(&self) -> Datum<'static> {
        match (self.value.clone().map(String::into_bytes), self.number_size) {
            (None, _) => Datum::Missing,
            (Some(text), None) => Datum::Text(text.into()),
            (Some(number), Some(_)) => Datum::Json(number.into()),
        }
    }
}

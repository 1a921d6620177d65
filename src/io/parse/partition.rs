//! The columns that a folder's layout gives to a file, as `level=easy/part-0.parquet` does.

/// One such column. It has the same value in every record of the file.
#[derive(Clone, Debug)]
pub(crate) struct PartitionColumn {
    pub name: String,
    pub value: Option<String>,
    /// The bytes of a whole number that holds its value in every file. `None` for text.
    pub number_size: Option<usize>,
}

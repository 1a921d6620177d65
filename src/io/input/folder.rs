//! The files of a data set, in a folder as Spark, Hive and Hugging Face write one.

use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode;
use walkdir::{DirEntry, WalkDir};

use super::options::ReadOptions;
use super::reader::Reader;
use crate::io::error::Error;
use crate::io::parse::PartitionColumn;
use crate::io::render::printable;

/// The files in which Hugging Face describes a data set.
const DESCRIPTIONS: [&str; 6] = [
    "README.md",
    "LICENSE",
    "dataset_dict.json",
    "dataset_info.json",
    "dataset_infos.json",
    "state.json",
];
/// Beside one of these, some files hold rows that have been deleted or replaced.
const LOGS: [&str; 2] = ["_delta_log", ".hoodie"];
/// What Hive names a folder for a null.
const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// A file to read: one that was named, or one part of a folder.
#[derive(Clone, Debug)]
pub struct InputFile {
    path: PathBuf,
    partition: Vec<PartitionColumn>,
}

impl From<PathBuf> for InputFile {
    fn from(path: PathBuf) -> Self {
        Self { path, partition: Vec::new() }
    }
}

impl InputFile {
    /// The file at `path`, or all those in and below the folder there, in the order of their names.
    ///
    /// Names that start with `.` or `_` are left out, and so are the descriptions and caches of
    /// Hugging Face. A folder on the way that is named like `level=easy` gives each record a column.
    ///
    /// # Errors
    ///
    /// If a folder cannot be listed, has no such file, or is a table of Delta Lake or Hudi.
    pub fn list(path: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        let path = path.as_ref();
        if !path.is_dir() {
            return Ok(vec![path.to_owned().into()]);
        }
        let failed = |cause| Error::reading(&printable(&path.to_string_lossy()), cause);
        let paths = data_files(path).map_err(failed)?;
        let named: Vec<_> = paths.iter().map(|file| named_values(path, file)).collect();
        let columns = partition_columns(&named);
        let file = |(path, named): (PathBuf, Vec<(String, Option<String>)>)| {
            let with_value = |column: &PartitionColumn| {
                let value = named.iter().find(|it| it.0 == column.name).and_then(|it| it.1.clone());
                PartitionColumn { value, ..column.clone() }
            };
            Self { path, partition: columns.iter().map(with_value).collect() }
        };
        Ok(paths.into_iter().zip(named).map(file).collect())
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Opens it, with the columns that its folders give it.
    ///
    /// # Errors
    ///
    /// As for [`Reader::open`].
    pub fn open(&self, options: &ReadOptions) -> Result<Reader<'static>, Error> {
        let mut options = options.clone();
        options.parse.partition.clone_from(&self.partition);
        Reader::open(&self.path, &options)
    }
}

fn data_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || is_data(entry)) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        } else if let Some(log) = LOGS.iter().find(|log| entry.path().join(log).exists()) {
            return Err(io::Error::other(format!(
                "only its {log} says which of its files count; export the table as plain Parquet"
            )));
        }
    }
    if files.is_empty() {
        Err(io::Error::other("the folder has no file to read"))
    } else {
        Ok(files)
    }
}

fn is_data(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_hidden = name.starts_with('.') || (name.starts_with('_') && !name.contains('='));
    let is_cache = name.starts_with("cache-") && name.ends_with(".arrow");
    !is_hidden && !is_cache && !DESCRIPTIONS.contains(&&*name)
}

/// Each `name=value` among the folders between `top` and `file`.
fn named_values(top: &Path, file: &Path) -> Vec<(String, Option<String>)> {
    let decoded = |text: &str| percent_decode(text.as_bytes()).decode_utf8_lossy().into_owned();
    let folders = file.strip_prefix(top).ok().and_then(Path::parent).into_iter().flatten();
    let pairs = folders.filter_map(|it| it.to_str()?.split_once('=')).filter(|it| !it.0.is_empty());
    pairs.map(|(name, value)| (decoded(name), (value != NULL).then(|| decoded(value)))).collect()
}

/// A column has numbers only if each reads back as it was written, which `007` would not.
fn partition_columns(files: &[Vec<(String, Option<String>)>]) -> Vec<PartitionColumn> {
    let mut columns = Vec::<PartitionColumn>::new();
    for (name, value) in files.iter().flatten() {
        let size = value.as_ref().map_or(Some(4), |text| {
            let number = text.parse::<i64>().ok().filter(|number| number.to_string() == *text)?;
            Some(if i32::try_from(number).is_ok() { 4 } else { 8 })
        });
        match columns.iter_mut().find(|column| column.name == *name) {
            Some(known) => known.number_size = known.number_size.zip(size).map(|(a, b)| a.max(b)),
            None => {
                columns.push(PartitionColumn { name: name.clone(), value: None, number_size: size })
            }
        }
    }
    columns
}

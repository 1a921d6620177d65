//! The header of a `.npy` file, which gives the array's type and shape as a Python literal.

use std::io::{self, Read};

use serde_json::Value;

use super::dtype::{DType, lengths};
use crate::io::columnar::guard::damaged;
use crate::io::parse::{RECORD_LIMIT, translated};

pub(in crate::io::columnar) const SIGNATURE: &[u8] = b"\x93NUMPY";

pub(super) struct Header {
    pub dtype: DType,
    pub shape: Vec<u64>,
    pub is_fortran: bool,
    /// In bytes.
    pub size: u64,
}

impl Header {
    pub fn read(mut stream: impl Read) -> io::Result<Self> {
        let (mut start, mut length) = ([0; 8], [0; 4]);
        stream.read_exact(&mut start).map_err(damaged)?;
        let width = match start.strip_prefix(SIGNATURE) {
            Some([1, 0]) => 2,
            Some([2 | 3, 0]) => 4,
            _ => return Err(damaged("it is in no known version of NumPy's format")),
        };
        stream.read_exact(&mut length[..width]).map_err(damaged)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > RECORD_LIMIT {
            let limit = RECORD_LIMIT >> 20;
            return Err(damaged(format!(
                "its header claims {length} bytes, and may have {limit} MiB"
            )));
        }
        let mut text = vec![0; length];
        stream.read_exact(&mut text).map_err(damaged)?;
        let parse = || {
            // Only the third version is in UTF-8, and the others are in Latin-1.
            let literal = match start[SIGNATURE.len()] {
                3 => String::from_utf8(text.clone()).ok()?,
                _ => text.iter().copied().map(char::from).collect(),
            };
            let header: Value = serde_json::from_slice(&translated(literal.as_bytes())).ok()?;
            Some(Self {
                dtype: DType::parse(&header["descr"])?,
                shape: lengths(&header["shape"])?,
                is_fortran: header["fortran_order"].as_bool()?,
                size: (start.len() + width + text.len()) as u64,
            })
        };
        parse().ok_or_else(|| damaged("its header gives no type and shape"))
    }

    /// The header of an array of so many `rows`, each of the type `row`.
    pub fn write(row: &DType, rows: u64) -> Vec<u8> {
        const ALIGNMENT: usize = 64;
        let (item, within) = row.items(", ");
        let text =
            format!("{{'descr': {item}, 'fortran_order': False, 'shape': ({rows}, {within})}}");
        // The first version has two bytes for the length, and the third has four, and UTF-8.
        let (version, width) = if text.is_ascii() && text.len() < 65_000 { (1, 2) } else { (3, 4) };
        let mut header = [SIGNATURE, &[version, 0]].concat();
        let start = header.len() + width;
        let length = (start + text.len() + 1).next_multiple_of(ALIGNMENT) - start;
        header.extend_from_slice(&length.to_le_bytes()[..width]);
        header.extend_from_slice(text.as_bytes());
        header.resize(start + length - 1, b' ');
        header.push(b'\n');
        header
    }
}

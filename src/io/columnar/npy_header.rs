//! The header of a `.npy` file, which gives the array's type and shape as a Python literal.

use std::fmt;
use std::io::{self, Read};

use arrow_schema::DataType;
use serde_json::Value;

use super::guard::damaged;
use crate::io::parse::RECORD_LIMIT;

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";
/// As in NumPy. Each axis is a level of recursion.
const MOST_AXES: usize = 64;
const NATIVE_ORDER: char = if cfg!(target_endian = "little") { '<' } else { '>' };

pub(super) struct Header {
    pub dtype: DType,
    pub shape: Vec<u64>,
    pub is_fortran: bool,
    /// In bytes.
    pub size: u64,
}

#[derive(Clone)]
pub(super) enum DType {
    /// Such as `<i4`. The `length` is in bytes, or for the kind `U` in characters.
    Plain {
        order: char,
        kind: char,
        length: usize,
    },
    Array(u64, Box<DType>),
    Record(Vec<(String, DType)>),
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
        let mut text = vec![0; (u32::from_le_bytes(length) as usize).min(RECORD_LIMIT)];
        stream.read_exact(&mut text).map_err(damaged)?;
        let parse = || {
            let literal = str::from_utf8(&text).ok().filter(|it| it.len() < RECORD_LIMIT)?;
            let header: Value = serde_json::from_str(&to_json(literal)?).ok()?;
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

impl DType {
    pub fn native(kind: char, length: usize) -> Self {
        let order = if length == 1 && kind != 'U' { '|' } else { NATIVE_ORDER };
        Self::Plain { order, kind, length }
    }

    /// The kind and length that NumPy gives one of Arrow's types of number.
    pub fn code_of(data_type: &DataType) -> Option<(char, usize)> {
        let kind = match data_type {
            _ if data_type.is_signed_integer() => 'i',
            _ if data_type.is_unsigned_integer() => 'u',
            _ if data_type.is_floating() => 'f',
            _ => return None,
        };
        Some((kind, data_type.primitive_width()?))
    }

    pub fn in_array(self, shape: &[u64]) -> Self {
        shape.iter().rfold(self, |inner, &length| Self::Array(length, inner.into()))
    }

    /// In bytes, or `usize::MAX` if it is more.
    pub fn size(&self) -> usize {
        match self {
            Self::Plain { kind: 'U', length, .. } => length.saturating_mul(4),
            Self::Plain { length, .. } => *length,
            Self::Array(length, inner) => {
                inner.size().saturating_mul((*length).try_into().unwrap_or(usize::MAX))
            }
            Self::Record(fields) => {
                fields.iter().fold(0, |sum, it| it.1.size().saturating_add(sum))
            }
        }
    }

    pub fn is_byte_swapped(&self) -> bool {
        matches!(self, Self::Plain { order: order @ ('<' | '>'), .. } if *order != NATIVE_ORDER)
    }

    pub fn has_objects(&self) -> bool {
        match self {
            Self::Plain { kind, .. } => *kind == 'O',
            Self::Array(_, inner) => inner.has_objects(),
            Self::Record(fields) => fields.iter().any(|(_, dtype)| dtype.has_objects()),
        }
    }

    fn parse(descr: &Value) -> Option<Self> {
        if let Some(code) = descr.as_str() {
            let mut symbols = code.chars();
            let (order, kind) = (symbols.next()?, symbols.next()?);
            // A date has its unit in brackets, and an object has no length.
            let length = symbols.as_str().split('[').next().filter(|_| kind != 'O').unwrap_or("0");
            let length = length.parse().ok().filter(|_| "<>|".contains(order))?;
            return Some(Self::Plain { order, kind, length });
        }
        let field = |field: &Value| {
            let shape = field.get(2).map_or(Some(Vec::new()), lengths)?;
            Some((field[0].as_str()?.into(), Self::parse(&field[1])?.in_array(&shape)))
        };
        descr.as_array()?.iter().map(field).collect::<Option<_>>().map(Self::Record)
    }

    /// The type of an array's items, and its lengths, each followed by `comma`.
    fn items(&self, comma: &str) -> (&Self, String) {
        let Self::Array(length, inner) = self else { return (self, String::new()) };
        let (item, within) = inner.items(comma);
        (item, format!("{length}{comma}{within}"))
    }
}

/// Prints as a header has it.
impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain { order, kind, length } => write!(f, "'{order}{kind}{length}'"),
            Self::Array(..) => write!(f, "{}, ({})", self.items(",").0, self.items(",").1),
            Self::Record(fields) => {
                f.write_str("[")?;
                for (name, dtype) in fields {
                    let name = name.replace('\\', r"\\").replace('\'', r"\'");
                    write!(f, "('{}', {dtype}), ", name.replace('\r', r"\r").replace('\n', r"\n"))?;
                }
                f.write_str("]")
            }
        }
    }
}

fn lengths(shape: &Value) -> Option<Vec<u64>> {
    shape.as_array().filter(|it| it.len() <= MOST_AXES)?.iter().map(Value::as_u64).collect()
}

/// Python differs from JSON in its tuples, last commas, flags and strings.
fn to_json(literal: &str) -> Option<String> {
    let (mut json, mut symbols) = (String::new(), literal.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\'' | '"' => json += &Value::from(read_string(&mut symbols, symbol)?).to_string(),
            '(' => json.push('['),
            ')' | ']' | '}' => {
                json.truncate(json.trim_end().trim_end_matches(',').len());
                json.push(if symbol == ')' { ']' } else { symbol });
            }
            _ => json.push(symbol.to_ascii_lowercase()),
        }
    }
    Some(json)
}

/// Reads up to the closing `quote`, and undoes the escapes that Python's `repr` writes.
fn read_string(symbols: &mut std::str::Chars<'_>, quote: char) -> Option<String> {
    let mut text = String::new();
    loop {
        text.push(match symbols.next()? {
            symbol if symbol == quote => return Some(text),
            '\\' => match symbols.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                code @ ('x' | 'u' | 'U') => {
                    let digits: String = symbols.take(2 << "xuU".find(code)?).collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                symbol => symbol,
            },
            symbol => symbol,
        });
    }
}

//! NumPy's types as Arrow's.

use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, FixedSizeListArray, PrimitiveArray, StringArray};
use arrow_buffer::Buffer;
use arrow_schema::{DataType, Field};

use crate::io::columnar::data::with_number_type;
use crate::io::columnar::npy_header::DType;

/// The values that lie in `bytes`, end to end. `None` for a type that is not read.
pub(super) fn to_array(dtype: &DType, bytes: &[u8]) -> Option<ArrayRef> {
    match dtype {
        &DType::Plain { kind, .. } => {
            plain_array(kind, dtype.size(), dtype.is_byte_swapped(), bytes)
        }
        DType::Array(length, inner) => {
            let values = to_array(inner, bytes)?;
            let field = Field::new_list_field(values.data_type().clone(), true).into();
            let length = (*length).try_into().ok().filter(|&length| length > 0)?;
            Some(Arc::new(FixedSizeListArray::try_new(field, length, values, None).ok()?))
        }
        DType::Record(_) => None,
    }
}

fn plain_array(kind: char, size: usize, is_swapped: bool, bytes: &[u8]) -> Option<ArrayRef> {
    use DataType::*;
    let unit = if kind == 'U' { 4 } else { size };
    let mut swapped = Vec::new();
    if is_swapped && size > 0 && "Uiuf".contains(kind) {
        swapped.extend_from_slice(bytes);
        swapped.chunks_exact_mut(unit).for_each(<[u8]>::reverse);
    }
    let bytes = if swapped.is_empty() { bytes } else { &swapped };
    Some(match (kind, size) {
        (_, 0) => return None,
        ('b', 1) => Arc::new(bytes.iter().map(|&it| Some(it != 0)).collect::<BooleanArray>()),
        ('S' | 'a', _) => strings(bytes.chunks(size).map(String::from_utf8_lossy)),
        ('U', _) => {
            let symbol = |&code: &[u8; 4]| {
                char::from_u32(u32::from_ne_bytes(code)).unwrap_or(char::REPLACEMENT_CHARACTER)
            };
            let text = |codes: &[u8]| codes.as_chunks().0.iter().map(symbol).collect::<String>();
            strings(bytes.chunks(size).map(text))
        }
        code => {
            let numbers = [
                UInt8, UInt16, UInt32, UInt64, Int8, Int16, Int32, Int64, Float16, Float32, Float64,
            ];
            let number = numbers.into_iter().find(|it| DType::code_of(it) == Some(code))?;
            // A copy, which is aligned for any number.
            with_number_type!(number,
                T => Arc::new(PrimitiveArray::<T>::new(Buffer::from(bytes).into(), None)),
                return None
            )
        }
    })
}

/// NumPy pads a short string with zeros.
fn strings(padded: impl Iterator<Item = impl AsRef<str>>) -> ArrayRef {
    let texts = padded.map(|text| text.as_ref().trim_end_matches('\0').to_owned());
    Arc::new(StringArray::from_iter_values(texts))
}

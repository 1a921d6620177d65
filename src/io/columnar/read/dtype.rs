//! NumPy's types as Arrow's.

use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, FixedSizeListArray, PrimitiveArray, StringArray};
use arrow_buffer::{Buffer, ScalarBuffer};
use arrow_schema::{DataType, Field};
use npyz::{DType, Endianness, TypeChar, TypeStr};

use crate::io::columnar::data::with_number_type;

/// The values that lie in `bytes`, end to end. `None` for a type that is not read.
pub(super) fn to_array(dtype: &DType, bytes: &[u8]) -> Option<ArrayRef> {
    match dtype {
        DType::Plain(plain) => plain_array(plain, bytes),
        DType::Array(length, inner) => {
            let values = to_array(inner, bytes)?;
            let field = Field::new_list_field(values.data_type().clone(), true).into();
            let length = (*length).try_into().ok().filter(|&length| length > 0)?;
            Some(Arc::new(FixedSizeListArray::try_new(field, length, values, None).ok()?))
        }
        DType::Record(_) => None,
    }
}

fn plain_array(plain: &TypeStr, bytes: &[u8]) -> Option<ArrayRef> {
    let size = plain.num_bytes().filter(|&size| size > 0)?;
    let native = |unit: usize| {
        let mut bytes = bytes.to_vec();
        bytes.chunks_exact_mut(unit).for_each(<[u8]>::reverse);
        bytes
    };
    let is_foreign =
        ![Endianness::Irrelevant, Endianness::of_machine()].contains(&plain.endianness());
    let data_type = match (plain.type_char(), size) {
        (TypeChar::Bool, 1) => {
            return Some(Arc::new(bytes.iter().map(|&it| Some(it != 0)).collect::<BooleanArray>()));
        }
        (TypeChar::ByteStr, _) => {
            return Some(strings(bytes.chunks(size).map(String::from_utf8_lossy)));
        }
        (TypeChar::UnicodeStr, _) => {
            let symbol = |&code: &[u8; 4]| {
                let code = u32::from_ne_bytes(code);
                let code = if is_foreign { code.swap_bytes() } else { code };
                char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
            };
            let text = |codes: &[u8]| codes.as_chunks().0.iter().map(symbol).collect::<String>();
            return Some(strings(bytes.chunks(size).map(text)));
        }
        (TypeChar::Uint, 1) => DataType::UInt8,
        (TypeChar::Uint, 2) => DataType::UInt16,
        (TypeChar::Uint, 4) => DataType::UInt32,
        (TypeChar::Uint, 8) => DataType::UInt64,
        (TypeChar::Int, 1) => DataType::Int8,
        (TypeChar::Int, 2) => DataType::Int16,
        (TypeChar::Int, 4) => DataType::Int32,
        (TypeChar::Int, 8) => DataType::Int64,
        (TypeChar::Float, 2) => DataType::Float16,
        (TypeChar::Float, 4) => DataType::Float32,
        (TypeChar::Float, 8) => DataType::Float64,
        _ => return None,
    };
    // A copy, which is aligned for any number.
    let buffer =
        if is_foreign { Buffer::from_slice_ref(native(size)) } else { Buffer::from(bytes) };
    with_number_type!(data_type,
        T => Some(Arc::new(PrimitiveArray::<T>::new(ScalarBuffer::from(buffer), None))),
        None
    )
}

/// NumPy pads a short string with zeros.
fn strings(padded: impl Iterator<Item = impl AsRef<str>>) -> ArrayRef {
    let texts = padded.map(|text| text.as_ref().trim_end_matches('\0').to_owned());
    Arc::new(StringArray::from_iter_values(texts))
}

//! The bytes of a NumPy array as values.

use std::sync::Arc;

use super::dtype::{DType, NOT_A_TIME};
use crate::io::columnar::array::Array;
use crate::io::columnar::meaning::Meaning;

/// The values that lie in `bytes`, end to end.
pub(super) fn to_array(dtype: &DType, mut bytes: Vec<u8>) -> Array {
    let (meaning, size) = (dtype.meaning(), dtype.size());
    dtype.swap(&mut bytes);
    match (dtype, dtype.kind()) {
        (DType::Array(length, item), _) => {
            Array::Even(*length as usize, to_array(item, bytes).into())
        }
        _ if size == 0 => Array::packed(meaning, bytes, 0),
        (_, Some('U')) => {
            let symbol = |&code: &[u8; 4]| {
                char::from_u32(u32::from_le_bytes(code)).unwrap_or(char::REPLACEMENT_CHARACTER)
            };
            let text = |codes: &[u8]| codes.as_chunks().0.iter().map(symbol).collect::<String>();
            strings(Meaning::Text, bytes.chunks(size).map(|codes| text(codes).into_bytes()))
        }
        (_, Some('S' | 'a')) => strings(Meaning::Binary, bytes.chunks(size).map(Vec::from)),
        (_, Some('M' | 'm')) if meaning != Meaning::Binary => {
            let are_times: Arc<[_]> = bytes.chunks(size).map(|it| it != NOT_A_TIME).collect();
            Array::packed(meaning, bytes, size).pick(move |at| are_times[at].then_some(at))
        }
        _ => Array::packed(meaning, bytes, size),
    }
}

/// NumPy pads a short string with zeros.
fn strings(meaning: Meaning, padded: impl Iterator<Item = Vec<u8>>) -> Array {
    let trimmed = padded.map(|mut text| {
        text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        text
    });
    Array::Scalars(meaning, Box::new(trimmed.collect::<Vec<_>>()))
}

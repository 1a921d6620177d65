//! One value of an array of any type: as bytes, as a list, or as text.

use std::io::Write;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, downcast_dictionary_array, downcast_temporal_array};
use arrow_schema::DataType;

use crate::io::parse::Datum;

/// Calls `$body` with `$t` as the Arrow type of an array of numbers, or else gives `$other`.
macro_rules! with_number_type {
    ($data_type:expr, $t:ident => $body:expr, $other:expr) => {
        with_number_type!(@arms $data_type, $t, $body, $other,
            UInt8 UInt8Type, UInt16 UInt16Type, UInt32 UInt32Type, UInt64 UInt64Type,
            Int8 Int8Type, Int16 Int16Type, Int32 Int32Type, Int64 Int64Type,
            Float16 Float16Type, Float32 Float32Type, Float64 Float64Type)
    };
    (@arms $data_type:expr, $t:ident, $body:expr, $other:expr, $($name:ident $type:ident),*) => {
        match $data_type {
            $(arrow_schema::DataType::$name => {
                type $t = arrow_array::types::$type;
                $body
            })*
            _ => $other,
        }
    };
}
pub(super) use with_number_type;

/// The array and the row that hold a value, behind any dictionary. `None` if it is null.
#[inline]
pub(super) fn resolve(array: &dyn Array, row: usize) -> Option<(&dyn Array, usize)> {
    downcast_dictionary_array! {
        array => resolve(array.values(), array.key(row)?),
        DataType::Null => None,
        _ => array.is_valid(row).then_some((array, row)),
    }
}

#[inline]
pub(super) fn bytes(array: &dyn Array, row: usize) -> Option<&[u8]> {
    Some(match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().value(row).as_bytes(),
        DataType::LargeUtf8 => array.as_string::<i64>().value(row).as_bytes(),
        DataType::Utf8View => array.as_string_view().value(row).as_bytes(),
        DataType::Binary => array.as_binary::<i32>().value(row),
        DataType::LargeBinary => array.as_binary::<i64>().value(row),
        DataType::BinaryView => array.as_binary_view().value(row),
        DataType::FixedSizeBinary(_) => array.as_fixed_size_binary().value(row),
        _ => return None,
    })
}

/// The bytes of a value that is a string, behind any dictionary.
pub fn string(array: &dyn Array, row: usize) -> Option<&[u8]> {
    resolve(array, row).and_then(|(array, row)| bytes(array, row))
}

/// The array of a list's items, and which of those it has.
#[inline]
pub(super) fn items(array: &dyn Array, row: usize) -> Option<(&ArrayRef, Range<usize>)> {
    let (values, start, length) = match array.data_type() {
        DataType::List(_) => {
            let lists = array.as_list::<i32>();
            (lists.values(), lists.value_offsets()[row] as usize, lists.value_length(row) as usize)
        }
        DataType::LargeList(_) => {
            let lists = array.as_list::<i64>();
            (lists.values(), lists.value_offsets()[row] as usize, lists.value_length(row) as usize)
        }
        DataType::ListView(_) => {
            let lists = array.as_list_view::<i32>();
            (lists.values(), lists.value_offset(row) as usize, lists.value_size(row) as usize)
        }
        DataType::LargeListView(_) => {
            let lists = array.as_list_view::<i64>();
            (lists.values(), lists.value_offset(row) as usize, lists.value_size(row) as usize)
        }
        &DataType::FixedSizeList(_, length) => {
            (array.as_fixed_size_list().values(), row * length as usize, length as usize)
        }
        _ => return None,
    };
    Some((values, start..start + length))
}

pub(super) fn datum(array: &dyn Array, row: usize) -> Datum<'_> {
    let Some((array, row)) = resolve(array, row) else { return Datum::Missing };
    if let Some(bytes) = bytes(array, row) {
        let is_text = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        let hex = || bytes.iter().flat_map(|byte| format!("{byte:02x}").into_bytes()).collect();
        return Datum::Text(if is_text { bytes.into() } else { hex() });
    }
    let mut json = Vec::new();
    match (array.data_type(), items(array, row)) {
        (_, Some((values, range))) => push_list(&mut json, values, range),
        (DataType::Map(..), _) => {
            let entries = array.as_map().value(row);
            push_list(&mut json, &entries, 0..entries.len());
        }
        (DataType::Struct(fields), _) => {
            json.push(b'{');
            for (nth, (field, column)) in fields.iter().zip(array.as_struct().columns()).enumerate()
            {
                json.extend((nth > 0).then_some(b','));
                _ = write!(json, "{}:", serde_json::Value::from(field.name().as_str()));
                push_json(&mut json, column, row);
            }
            json.push(b'}');
        }
        _ => return scalar(array, row),
    }
    Datum::Json(json.into())
}

fn push_list(out: &mut Vec<u8>, values: &dyn Array, range: Range<usize>) {
    out.push(b'[');
    for row in range.clone() {
        out.extend((row > range.start).then_some(b','));
        push_json(out, values, row);
    }
    out.push(b']');
}

fn push_json(out: &mut Vec<u8>, array: &dyn Array, row: usize) {
    match datum(array, row) {
        Datum::Missing => out.extend_from_slice(b"null"),
        Datum::Json(json) => out.extend_from_slice(&json),
        Datum::Text(text) => _ = serde_json::to_writer(out, &String::from_utf8_lossy(&text)),
    }
}

fn scalar(array: &dyn Array, row: usize) -> Datum<'static> {
    let number = match array.data_type() {
        DataType::Boolean => array.as_boolean().value(row).to_string(),
        DataType::Decimal32(..) => array.as_primitive::<Decimal32Type>().value_as_string(row),
        DataType::Decimal64(..) => array.as_primitive::<Decimal64Type>().value_as_string(row),
        DataType::Decimal128(..) => array.as_primitive::<Decimal128Type>().value_as_string(row),
        DataType::Decimal256(..) => array.as_primitive::<Decimal256Type>().value_as_string(row),
        other => with_number_type!(other,
            T => format!("{:?}", array.as_primitive::<T>().value(row)),
            return Datum::Text(time_or_other(array, row).into_bytes().into())
        ),
    };
    let is_json = !number.ends_with("NaN") && !number.ends_with("inf");
    (if is_json { Datum::Json } else { Datum::Text })(number.into_bytes().into())
}

/// Dates and times are as ISO 8601 has them, in UTC if they have a zone.
fn time_or_other(array: &dyn Array, row: usize) -> String {
    let data_type = array.data_type();
    let shown = match data_type {
        DataType::Interval(_) => None,
        _ => downcast_temporal_array! {
            array => match data_type {
                DataType::Date32 | DataType::Date64 => array.value_as_date(row).map(|it| it.to_string()),
                DataType::Timestamp(_, zone) => (array.value_as_datetime(row))
                    .map(|time| format!("{time:?}{}", if zone.is_some() { "Z" } else { "" })),
                _ => array.value_as_time(row).map(|time| time.to_string()),
            },
            _ => None,
        },
    };
    // Arrow's own words for the value stand between the lines that open and close its array.
    let described = || {
        let text = format!("{:?}", array.slice(row, 1));
        let inner = text.split_once("\n[\n").and_then(|(_, rest)| rest.rsplit_once(",\n]"));
        inner.map_or(&*text, |(value, _)| value).trim().to_owned()
    };
    shown.unwrap_or_else(described)
}

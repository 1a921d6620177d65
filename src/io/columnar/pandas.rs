//! The row labels that pandas stores as no more than a range.
//!
//! Once rows are dropped or added, the range no longer fits, and pandas numbers them from 0. So
//! labels that say more than a row's position become a column, as pandas stores any others.

use arrow_schema::DataType;
use serde_json::{Value, json};

use super::array::Array;
use super::meaning::Meaning;
use super::schema::{Field, Schema};

const KEY: &str = "pandas";

/// `earlier` is the rows of the inputs before this one. `rows` gives its own, if they can be known.
pub(super) fn add_row_labels(
    schema: &mut Schema,
    earlier: u64,
    rows: impl FnOnce() -> Option<u64>,
) -> Option<()> {
    let mut frame: Value = serde_json::from_str(schema.metadata.get(KEY)?).ok()?;
    let [range] = &frame["index_columns"].as_array()?[..] else { return None };
    let [start, stop, step] = ["start", "stop", "step"].map(|key| range[key].as_i64());
    let (start, stop, step, name) = (start?, stop?, step?, range["name"].clone());
    let is_position = step == 1 && (start == 0 || u64::try_from(start) == Ok(earlier));
    if range["kind"] != "range" || step == 0 || (name.is_null() && is_position) {
        return None;
    }
    // pandas passes over a range that was written for other rows.
    let length = stop.abs_diff(start).div_ceil(step.unsigned_abs());
    if rows().is_some_and(|rows| rows != length) {
        return None;
    }
    let own_name = name.as_str().filter(|name| !schema.has(name));
    let field = Field::new(own_name.unwrap_or("__index_level_0__"), DataType::Int64);
    frame["columns"].as_array_mut().filter(|_| !schema.has(&field.name))?.push(json!({
        "name": name, "field_name": field.name,
        "pandas_type": "int64", "numpy_type": "int64", "metadata": null,
    }));
    frame["index_columns"] = json!([field.name]);
    schema.metadata.insert(KEY, frame.to_string());
    schema.add(field, move |first, count| {
        let label = |row: u64| start.wrapping_add(step.wrapping_mul(row as i64)).to_le_bytes();
        let labels = (first..).take(count).flat_map(label).collect();
        Array::packed(Meaning::Whole { is_signed: true, size: 8 }, labels, 8)
    });
    Some(())
}

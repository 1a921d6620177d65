//! The type that Parquet stores a column of Arrow's in. It is the one that pyarrow would choose.

use arrow_schema::{DataType, Field, Fields, IntervalUnit};
use parquet::basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::{Type, TypePtr};

use super::meaning::{MICROS, Meaning, NANOS};

/// `None` if Parquet has none.
pub(super) fn stored_type(field: &Field) -> Option<TypePtr> {
    use DataType::*;
    let repetition = if field.is_nullable() { Repetition::OPTIONAL } else { Repetition::REQUIRED };
    let id = field.metadata().get("PARQUET:field_id").and_then(|id| id.parse().ok());
    let repeated = |name, fields| {
        let group = Type::group_type_builder(name).with_repetition(Repetition::REPEATED);
        group.with_fields(fields).build().ok().map(|group| vec![group.into()])
    };
    let all = |fields: &Fields| fields.iter().map(|it| stored_type(it)).collect::<Option<Vec<_>>>();
    let (annotation, fields): (_, Option<Vec<_>>) = match field.data_type() {
        List(item)
        | LargeList(item)
        | ListView(item)
        | LargeListView(item)
        | FixedSizeList(item, _) => {
            (Some(LogicalType::List), repeated("list", vec![stored_type(item)?]))
        }
        Map(entries, _) => {
            let Struct(pair) = entries.data_type() else { return None };
            (Some(LogicalType::Map), all(pair).and_then(|pair| repeated(entries.name(), pair)))
        }
        Struct(members) if !members.is_empty() => (None, all(members)),
        Dictionary(_, values) => return scalar(field.name(), values, repetition, id),
        other => return scalar(field.name(), other, repetition, id),
    };
    let group = Type::group_type_builder(field.name()).with_logical_type(annotation);
    group.with_fields(fields?).with_repetition(repetition).with_id(id).build().ok().map(Into::into)
}

fn scalar(
    name: &str,
    data_type: &DataType,
    repetition: Repetition,
    id: Option<i32>,
) -> Option<TypePtr> {
    use DataType::*;
    use Physical::*;
    let of = |physical, annotation| {
        let plain = Type::primitive_type_builder(name, physical).with_logical_type(annotation);
        plain.with_repetition(repetition).with_id(id)
    };
    let fixed = |length, annotation| of(FIXED_LEN_BYTE_ARRAY, annotation).with_length(length);
    let unit = |ticks| match ticks {
        NANOS => TimeUnit::NANOS,
        MICROS => TimeUnit::MICROS,
        _ => TimeUnit::MILLIS,
    };
    let by_size = |size| if size == 8 { INT64 } else { INT32 };
    let builder = match (data_type, Meaning::of_arrow(data_type)) {
        (Null, _) => of(INT32, Some(LogicalType::Unknown)),
        (FixedSizeBinary(length @ 1..), _) => fixed(*length, None),
        (FixedSizeBinary(_) | Interval(IntervalUnit::MonthDayNano), _) => {
            return None;
        }
        (
            &(Decimal32(precision, scale)
            | Decimal64(precision, scale)
            | Decimal128(precision, scale)
            | Decimal256(precision, scale)),
            _,
        ) => {
            let annotation = Some(LogicalType::decimal(scale.into(), precision.into()));
            let bits = f64::from(precision) * std::f64::consts::LOG2_10 + 1.0;
            let digits = match precision {
                ..=9 => of(INT32, annotation),
                10..=18 => of(INT64, annotation),
                _ => fixed((bits / 8.0).ceil() as i32, annotation),
            };
            digits.with_precision(precision.into()).with_scale(scale.into())
        }
        (_, meaning) => match meaning? {
            Meaning::Flag => of(BOOLEAN, None),
            Meaning::Whole { is_signed: true, size: size @ (4 | 8) } => of(by_size(size), None),
            Meaning::Whole { is_signed, size } => {
                of(by_size(size), Some(LogicalType::integer(8 * size as i8, is_signed)))
            }
            Meaning::Float { size: 2 } => fixed(2, Some(LogicalType::Float16)),
            Meaning::Float { size } => of(if size == 4 { FLOAT } else { DOUBLE }, None),
            Meaning::Date(_) => of(INT32, Some(LogicalType::Date)),
            Meaning::Time(ticks) => {
                let physical = if ticks < MICROS { INT32 } else { INT64 };
                of(physical, Some(LogicalType::time(false, unit(ticks))))
            }
            Meaning::Duration(_) => of(INT64, None),
            Meaning::Timestamp { ticks, is_utc } => {
                of(INT64, Some(LogicalType::timestamp(is_utc, unit(ticks))))
            }
            Meaning::Interval => fixed(12, None).with_converted_type(ConvertedType::INTERVAL),
            Meaning::Text => of(BYTE_ARRAY, Some(LogicalType::String)),
            _ => of(BYTE_ARRAY, None),
        },
    };
    builder.build().ok().map(Into::into)
}

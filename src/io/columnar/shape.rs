//! How a column nests, and what its scalars mean. Reading and writing both go by it.

use std::fmt;
use std::ops::Range;

use arrow_schema::{DataType, Field};
use parquet::basic::{ConvertedType, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::Type;

use super::meaning::{MICROS, MILLIS, Meaning, NANOS};
use super::tensor::Permutation;

#[derive(Clone)]
pub(super) struct Shape {
    pub name: String,
    pub is_optional: bool,
    /// How many of Parquet's columns of scalars it takes.
    pub leaves: usize,
    pub kind: Kind,
}

/// A column of a file, with the numbers of its leaves.
pub(super) type Placed = (Shape, Range<usize>);

#[derive(Clone)]
pub(super) enum Kind {
    /// `width` is `None` for strings of any length.
    Scalar {
        meaning: Meaning,
        width: Option<usize>,
        is_categorical: bool,
    },
    /// A map is a list of structs.
    List {
        item: Box<Shape>,
        length: Option<usize>,
        permutation: Option<Permutation>,
    },
    Struct(Vec<Shape>),
}

fn is_repeated(stored: &Type) -> bool {
    let info = stored.get_basic_info();
    info.has_repetition() && info.repetition() == Repetition::REPEATED
}

impl Shape {
    /// That of one of Parquet's types. `hint` is Arrow's type for it, which may say more.
    pub fn of(stored: &Type, hint: Option<&Field>) -> Self {
        if is_repeated(stored) {
            Self::new(stored, list(hint, |hint| Self::once(stored, hint)))
        } else {
            Self::once(stored, hint)
        }
    }

    pub fn side_by_side(shapes: impl Iterator<Item = Self>) -> Vec<Placed> {
        let numbered = shapes.scan(0, |end, shape| {
            let leaves = *end..*end + shape.leaves;
            *end = leaves.end;
            Some((shape, leaves))
        });
        numbered.collect()
    }

    /// For each leaf, whether it is categorical.
    pub fn are_categorical(&self) -> Vec<bool> {
        match &self.kind {
            Kind::Scalar { is_categorical, .. } => vec![*is_categorical],
            Kind::List { item, .. } => item.are_categorical(),
            Kind::Struct(members) => members.iter().flat_map(Self::are_categorical).collect(),
        }
    }

    fn new(stored: &Type, kind: Kind) -> Self {
        let leaves = match &kind {
            Kind::Scalar { .. } => 1,
            Kind::List { item, .. } => item.leaves,
            Kind::Struct(members) => members.iter().map(|member| member.leaves).sum(),
        };
        let is_optional = stored.is_optional() && !is_repeated(stored);
        Self { name: stored.name().into(), is_optional, leaves, kind }
    }

    /// The shape of one value of a type, which may be a repeated one.
    fn once(stored: &Type, hint: Option<&Field>) -> Self {
        use ConvertedType::{LIST, MAP, MAP_KEY_VALUE};
        let Type::GroupType { basic_info, fields } = stored else {
            return Self::new(stored, scalar(stored, hint.map(Field::data_type)));
        };
        let kind = match (basic_info.converted_type(), &fields[..]) {
            (LIST | MAP | MAP_KEY_VALUE, [repeated]) if is_repeated(repeated) => {
                list(hint, |hint| match wrapped_item(repeated, stored.name()) {
                    Some(item) => Self::of(item, hint),
                    None => Self::once(repeated, hint),
                })
            }
            _ => {
                let member_hint = |nth: usize| match hint?.data_type() {
                    DataType::Struct(hints) => hints.get(nth).map(|hint| &**hint),
                    _ => None,
                };
                let members = fields.iter().enumerate();
                Kind::Struct(members.map(|(nth, it)| Self::of(it, member_hint(nth))).collect())
            }
        };
        Self::new(stored, kind)
    }
}

/// The item of a list, unless the repeated group is the item itself, as in older files. The rules
/// are those of Parquet's `LogicalTypes.md`.
fn wrapped_item<'a>(repeated: &'a Type, list: &str) -> Option<&'a Type> {
    let Type::GroupType { fields, .. } = repeated else { return None };
    let is_item = repeated.name() == "array" || repeated.name() == format!("{list}_tuple");
    match &fields[..] {
        [item] if !is_item && !is_repeated(item) => Some(item),
        _ => None,
    }
}

fn list(hint: Option<&Field>, item: impl FnOnce(Option<&Field>) -> Shape) -> Kind {
    use DataType::*;
    let (item_hint, length) = match hint.map(Field::data_type) {
        Some(FixedSizeList(item, length)) => (Some(&**item), usize::try_from(*length).ok()),
        Some(
            List(item) | LargeList(item) | ListView(item) | LargeListView(item) | Map(item, _),
        ) => (Some(&**item), None),
        _ => (None, None),
    };
    Kind::List { item: item(item_hint).into(), length, permutation: hint.and_then(Permutation::of) }
}

fn scalar(stored: &Type, hint: Option<&DataType>) -> Kind {
    let (hint, is_dictionary) = match hint {
        Some(DataType::Dictionary(_, values)) => (Some(&**values), true),
        hint => (hint, false),
    };
    let signed = |size| Meaning::Whole { is_signed: true, size };
    let (plain, width) = match (stored.get_physical_type(), stored) {
        (Physical::BOOLEAN, _) => (Meaning::Flag, Some(1)),
        (Physical::INT32, _) => (signed(4), Some(4)),
        (Physical::INT64, _) => (signed(8), Some(8)),
        (Physical::INT96, _) => {
            let is_utc = matches!(hint, Some(DataType::Timestamp(_, Some(_))));
            (Meaning::Int96 { is_utc }, Some(12))
        }
        (Physical::FLOAT, _) => (Meaning::Float { size: 4 }, Some(4)),
        (Physical::DOUBLE, _) => (Meaning::Float { size: 8 }, Some(8)),
        (Physical::FIXED_LEN_BYTE_ARRAY, Type::PrimitiveType { type_length, .. }) => {
            (Meaning::Binary, Some(*type_length as usize))
        }
        _ => (Meaning::Binary, None),
    };
    // Parquet has no word for a duration, nor for a time in seconds.
    let hinted = hint.filter(|it| it.is_temporal() && matches!(plain, Meaning::Whole { .. }));
    let hinted = hinted.and_then(Meaning::of_arrow).filter(|&it| it != Meaning::Interval);
    let meaning = annotated(stored, plain, width).or(hinted).unwrap_or(plain);
    Kind::Scalar { meaning, width, is_categorical: is_dictionary && width.is_none() }
}

/// The crate has checked that an annotation fits its physical type.
fn annotated(stored: &Type, plain: Meaning, width: Option<usize>) -> Option<Meaning> {
    use ConvertedType::*;
    let info = stored.get_basic_info();
    let ticks = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => MILLIS,
        TimeUnit::MICROS => MICROS,
        TimeUnit::NANOS => NANOS,
    };
    let whole = |is_signed, size| Meaning::Whole { is_signed, size };
    Some(match (info.logical_type_ref(), info.converted_type()) {
        (Some(LogicalType::Time(time)), _) => Meaning::Time(ticks(&time.unit)),
        (Some(LogicalType::Timestamp(time)), _) => {
            Meaning::Timestamp { ticks: ticks(&time.unit), is_utc: time.is_adjusted_to_u_t_c }
        }
        (Some(LogicalType::Float16), _) => Meaning::Float { size: 2 },
        (_, UTF8 | JSON) => Meaning::Text,
        (_, DECIMAL) => {
            Meaning::Decimal { scale: stored.get_scale(), is_big_endian: plain == Meaning::Binary }
        }
        (_, DATE) => Meaning::Date(1),
        (_, TIME_MILLIS) => Meaning::Time(MILLIS),
        (_, TIME_MICROS) => Meaning::Time(MICROS),
        (_, TIMESTAMP_MILLIS) => Meaning::Timestamp { ticks: MILLIS, is_utc: true },
        (_, TIMESTAMP_MICROS) => Meaning::Timestamp { ticks: MICROS, is_utc: true },
        (_, INTERVAL) if width == Some(12) => Meaning::Interval,
        (_, INT_8) => whole(true, 1),
        (_, INT_16) => whole(true, 2),
        (_, UINT_8) => whole(false, 1),
        (_, UINT_16) => whole(false, 2),
        (_, UINT_32) => whole(false, 4),
        (_, UINT_64) => whole(false, 8),
        _ => return None,
    })
}

/// Prints alike for the shapes whose values can share a column.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Scalar { meaning: Meaning::Decimal { scale, .. }, .. } => write!(f, "0.{scale}"),
            Kind::Scalar { meaning, .. } => write!(f, "{meaning:?}"),
            Kind::List { item, .. } => write!(f, "[{item}]"),
            Kind::Struct(members) => {
                members.iter().try_for_each(|member| write!(f, "({:?} {member})", member.name))
            }
        }
    }
}

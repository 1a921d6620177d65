//! What the footer of a file says about its columns, beside Parquet's own types.

use std::io;

use arrow_ipc::root_as_message;
use arrow_ipc::writer::{DictionaryTracker, IpcDataGenerator, IpcWriteOptions};
use arrow_schema::{DataType, Metadata};
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::basic::LogicalType;
use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::{Type, TypePtr};
use serde_json::{Value, json};

use crate::io::columnar::guard::guarded;
use crate::io::columnar::meaning::Meaning;
use crate::io::columnar::schema::{Field, Schema};
use crate::io::columnar::shape::Kind;
use crate::io::render::printable;

/// The keys of the types that Arrow's libraries and Spark go by.
const ARROW: &str = "ARROW:schema";
const SPARK: &str = "org.apache.spark.sql.parquet.row.metadata";
const MARK: [u8; 4] = [u8::MAX; 4];

pub(super) fn read(footer: &FileMetaData) -> Schema {
    let pairs = footer.key_value_metadata().into_iter().flatten();
    let mut metadata: Metadata =
        pairs.filter_map(|it| Some((&it.key, it.value.as_ref()?))).collect();
    let stored = footer.schema().get_fields();
    let names = || stored.iter().map(|field| Some(field.name()));
    let message = metadata.remove(ARROW).and_then(|text| BASE64_STANDARD.decode(text).ok());
    let listed = message.as_deref().and_then(listed_schema);
    let listed = listed.filter(|it| it.fields().iter().flatten().map(|it| it.name()).eq(names()));
    let pairs = listed.and_then(|listed| listed.custom_metadata()).into_iter().flatten();
    metadata.extend(pairs.filter_map(|it| Some((it.key()?.to_owned(), it.value()?.to_owned()))));
    // Polars lists types that Arrow does not define, such as whole numbers of 128 bits.
    let known = |nth| listed?.fields().and_then(|all| guarded(|| Ok(all.get(nth).into())).ok());
    let fields = Vec::from_iter(stored.iter().enumerate().map(|(nth, stored)| Field {
        name: stored.name().into(),
        arrow: known(nth),
        parquet: Some(stored.clone()),
        numpy: None,
    }));
    let has_unknown = listed.is_some() && fields.iter().any(|field| field.arrow.is_none());
    let mut schema = Schema::new(fields, metadata);
    schema.foreign_types = message.filter(|_| has_unknown);
    schema
}

/// The schema in a message, which starts with its length and, unless it is old, a mark before that.
fn listed_schema(message: &[u8]) -> Option<arrow_ipc::Schema<'_>> {
    let body = message.strip_prefix(&MARK).unwrap_or(message).get(4..)?;
    root_as_message(body).ok()?.header_as_schema()
}

pub(super) fn write(
    Schema { fields, mut metadata, foreign_types, .. }: Schema,
) -> io::Result<(TypePtr, Vec<KeyValue>)> {
    let stored = fields.iter().map(|field| {
        field.parquet.clone().filter(|stored| is_writable(stored)).ok_or_else(|| {
            let (name, type_name) = (printable(&field.name), field.type_name());
            let type_name = printable(&type_name);
            io::Error::other(format!(
                "Parquet cannot hold the column \"{name}\", of the type {type_name}"
            ))
        })
    });
    let root = Type::group_type_builder("arrow_schema");
    let root = root.with_fields(stored.collect::<Result<_, _>>()?).build()?;
    if let Some(spark) = metadata.get(SPARK).and_then(|types| for_spark(types, &fields)) {
        metadata.insert(SPARK, spark);
    }
    let mut pairs: Vec<_> =
        metadata.iter().map(|(key, value)| KeyValue::new(key.clone(), value.clone())).collect();
    let arrow = for_arrow(fields, metadata, foreign_types.as_deref());
    pairs.extend(arrow.map(|message| KeyValue::new(ARROW.into(), BASE64_STANDARD.encode(message))));
    Ok((root.into(), pairs))
}

/// A type from a later Parquet than ours is read without its details, so it cannot be written.
fn is_writable(stored: &Type) -> bool {
    !matches!(stored.get_basic_info().logical_type_ref(), Some(LogicalType::_Unknown { .. }))
        && (stored.is_primitive() || stored.get_fields().iter().all(|field| is_writable(field)))
}

/// The message that starts one of Arrow's streams. `None` if the input had none.
fn for_arrow(fields: Vec<Field>, metadata: Metadata, old: Option<&[u8]>) -> Option<Vec<u8>> {
    let unknown = Vec::from_iter((0..fields.len()).filter(|&nth| fields[nth].arrow.is_none()));
    let stand_in = || arrow_schema::Field::new("", DataType::Null, true);
    let fields = Vec::from_iter(fields.into_iter().map(|it| it.arrow.unwrap_or_else(stand_in)));
    let schema = arrow_schema::Schema::new_with_metadata(fields, metadata);
    let (mut dictionaries, options) = (DictionaryTracker::new(true), IpcWriteOptions::default());
    let generator = IpcDataGenerator::default();
    let encoded =
        generator.schema_to_bytes_with_dictionary_tracker(&schema, &mut dictionaries, &options);
    let mut body = encoded.ipc_message;
    if !unknown.is_empty() {
        borrow_fields(&mut body, listed_schema(old?)?, &unknown)?;
    }
    Some([&MARK, &(body.len() as u32).to_le_bytes()[..], &body].concat())
}

/// Gives some fields of a message the descriptions that they have in an `old` one, unread. A
/// flatbuffer lists its fields as distances, so the old bytes need only stand behind the new.
fn borrow_fields(body: &mut Vec<u8>, old: arrow_ipc::Schema<'_>, which: &[usize]) -> Option<()> {
    let list = root_as_message(body).ok()?.header_as_schema()?.fields()?.bytes();
    let list = list.as_ptr().addr() - body.as_ptr().addr();
    let start = body.len().next_multiple_of(8);
    for &nth in which {
        let (entry, table) = (list + 4 * nth, start + old.fields()?.get(nth)._tab.loc());
        body[entry..][..4].copy_from_slice(&((table - entry) as u32).to_le_bytes());
    }
    body.resize(start, 0);
    body.extend(old._tab.buf());
    Some(())
}

/// Spark reads no column that its own list lacks.
fn for_spark(types: &str, fields: &[Field]) -> Option<String> {
    let mut types: Value = serde_json::from_str(types).ok()?;
    let listed = types.get_mut("fields")?.as_array_mut()?;
    for field in fields.iter().skip(listed.len()) {
        let Kind::Scalar { meaning, .. } = field.shape()?.kind else { return None };
        let name = match meaning {
            Meaning::Whole { size: 8, .. } => "long",
            Meaning::Whole { .. } => "integer",
            Meaning::Float { .. } => "double",
            Meaning::Flag => "boolean",
            Meaning::Date(_) => "date",
            _ => "string",
        };
        listed.push(json!({"name": field.name, "type": name, "nullable": true, "metadata": {}}));
    }
    Some(types.to_string())
}

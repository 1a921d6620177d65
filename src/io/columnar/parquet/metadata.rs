//! What the footer of a file says about its columns, beside Parquet's own types.

use std::io;

use arrow_ipc::convert::try_schema_from_ipc_buffer;
use arrow_ipc::writer::{DictionaryTracker, IpcDataGenerator, IpcWriteOptions};
use arrow_schema::Metadata;
use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::file::metadata::{FileMetaData, KeyValue};
use parquet::schema::types::{Type, TypePtr};
use serde_json::{Value, json};

use crate::io::columnar::meaning::Meaning;
use crate::io::columnar::schema::{Field, Schema};
use crate::io::columnar::shape::Kind;
use crate::io::render::printable;

/// The keys of the types that Arrow's libraries and Spark go by.
const ARROW: &str = "ARROW:schema";
const SPARK: &str = "org.apache.spark.sql.parquet.row.metadata";

pub(super) fn read(footer: &FileMetaData) -> Schema {
    let pairs = footer.key_value_metadata().into_iter().flatten();
    let mut metadata: Metadata =
        pairs.filter_map(|it| Some((&it.key, it.value.as_ref()?))).collect();
    let stored = footer.schema().get_fields();
    let arrow = metadata.remove(ARROW).and_then(|text| {
        let schema = try_schema_from_ipc_buffer(&BASE64_STANDARD.decode(text).ok()?).ok()?;
        let names = schema.fields().iter().map(|field| field.name().as_str());
        names.eq(stored.iter().map(|it| it.name())).then_some(schema)
    });
    metadata.extend(arrow.iter().flat_map(|arrow| arrow.metadata.clone()));
    let fields = stored.iter().enumerate().map(|(nth, stored)| Field {
        name: stored.name().into(),
        arrow: arrow.as_ref().map(|arrow| arrow.field(nth).clone()),
        parquet: Some(stored.clone()),
        numpy: None,
    });
    Schema::new(fields.collect(), metadata)
}

pub(super) fn write(
    Schema { fields, mut metadata, .. }: Schema,
) -> io::Result<(TypePtr, Vec<KeyValue>)> {
    let stored = fields.iter().map(|field| {
        field.parquet.clone().ok_or_else(|| {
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
    if let Some(arrow) = fields.into_iter().map(|field| field.arrow).collect::<Option<Vec<_>>>() {
        let schema = arrow_schema::Schema::new_with_metadata(arrow, metadata);
        pairs.push(KeyValue::new(ARROW.into(), for_arrow(&schema)));
    }
    Ok((root.into(), pairs))
}

/// The message that starts one of Arrow's streams.
fn for_arrow(schema: &arrow_schema::Schema) -> String {
    let (mut dictionaries, options) = (DictionaryTracker::new(true), IpcWriteOptions::default());
    let generator = IpcDataGenerator::default();
    let encoded =
        generator.schema_to_bytes_with_dictionary_tracker(schema, &mut dictionaries, &options);
    let length = (encoded.ipc_message.len() as u32).to_le_bytes();
    BASE64_STANDARD.encode([&[u8::MAX; 4], &length[..], &encoded.ipc_message].concat())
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

//! Any rows in any form.

use std::fs;

use ninefold::Run;
use ninefold::io::{
    Batch, ErrorKind, Field, Fields, GridStyle, OutputFormat, ReadOptions, Reader, TableStyle,
    Value, WriteOptions, Writer,
};
use tempfile::TempDir;

use crate::support::*;

/// A result that no command gives, for a sound record and a damaged one.
fn census(form: OutputFormat) -> Result<String, ErrorKind> {
    let (text, mut out) = (format!("id,puzzle\na,{}\nb,1234567.\n", PUZZLES[0]), Vec::new());
    let fields = Fields::new([Field::number("corner"), Field::text("note")]);
    let mut writer = Writer::to_stream(&mut out, "out", WriteOptions::new(form, fields));
    let work =
        |batch: &Batch<'_>| vec![[Value::AtLeast(7), Value::Text("a,\"b\"")]; batch.grids().len()];
    let mut reader = Reader::from_stream(text.as_bytes(), "in", &ReadOptions::new()).unwrap();
    reader.map_into(&Run::new(), &mut writer, work).map_err(|error| error.kind())?;
    writer.commit().unwrap();
    let cause = "line 3: grid has 8 cells, expected 81";
    Ok(String::from_utf8(out)
        .unwrap()
        .replace(&PUZZLES[0].to_string(), "GRID")
        .replace(cause, "CAUSE"))
}

#[test]
fn new_rows_need_no_new_form() {
    let expected = [
        (OutputFormat::Plain, "7+ a,\"b\"\nmalformed # CAUSE\n"),
        (OutputFormat::Copied, "id,puzzle\na,GRID\nb,1234567.\n"),
        (
            OutputFormat::Appended,
            "id,puzzle,corner,note\na,GRID,7+,\"a,\"\"b\"\"\"\nb,1234567.,\"malformed: CAUSE\",\n",
        ),
        (
            OutputFormat::Table(TableStyle::Text),
            "Puzzle    Corner  Note  Status     Reason\n1         7+      a,\"b\"  valid\n2         -       -     malformed  CAUSE\n",
        ),
    ];
    for (form, text) in expected {
        assert_eq!(census(form).unwrap(), text);
    }
    let first = r#"{"puzzle":1,"corner":"7+","note":"a,\"b\"","status":"valid","reason":"","file":"in","line":2,"code":""}"#;
    assert_eq!(census(OutputFormat::Table(TableStyle::Jsonl)).unwrap().lines().next(), Some(first));
    assert_eq!(census(OutputFormat::Grids(GridStyle::Line)), Err(ErrorKind::Refused));
}

#[test]
fn a_file_is_written_at_offsets_and_appears_only_on_commit() {
    let (folder, text) = (TempDir::new().unwrap(), written(&PUZZLES, GridStyle::Line));
    let path = folder.path().join("out");
    for is_committed in [false, true] {
        let mut writer = Writer::create(&path, puzzles_in(GridStyle::Pretty)).unwrap();
        let mut reader = Reader::from_stream(&text[..], "in", &ReadOptions::new()).unwrap();
        reader.map_into(&Run::on_threads(5), &mut writer, |batch| batch.grids().to_vec()).unwrap();
        assert!(!path.exists());
        if is_committed {
            writer.commit().unwrap()
        } else {
            drop(writer)
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), usize::from(is_committed));
    }
    assert!(fs::read(&path).unwrap() == written(&PUZZLES, GridStyle::Pretty));
}

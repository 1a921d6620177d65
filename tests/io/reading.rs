//! Chunks end anywhere, and workers guess where their records start. No guess may show.

use std::fs;

use ninefold::io::{Column, ErrorKind, GridStyle, Layout, ReadOptions, Reader, Remedy};
use tempfile::TempDir;

use crate::support::*;

/// Checks a text as a stream, as a file and as a mapped file, whole and in three ranges.
#[track_caller]
fn assert_reads(text: &[u8], count: usize) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, text).unwrap();
    // SAFETY: nothing else knows of the file.
    let (plain, mapped) = (ReadOptions::new(), unsafe { ReadOptions::new().with_mapping() });
    for threads in [1, 5] {
        let stream = Reader::from_stream(text, "stream", &plain);
        for reader in [stream, Reader::open(&path, &plain), Reader::open(&path, &mapped)] {
            assert!(
                read_grids(reader.unwrap(), threads).unwrap() == PUZZLES[..count],
                "on {threads}"
            );
        }
        let third = text.len() as u64 / 3;
        let parts = [0..third, third..2 * third, 2 * third..u64::MAX].map(|range| {
            read_grids(Reader::open(&path, &plain.clone().with_range(range)).unwrap(), threads)
                .unwrap()
        });
        assert!(parts.concat() == PUZZLES[..count] && parts.iter().all(|part| !part.is_empty()));
    }
}

#[test]
fn every_written_layout_reads_back() {
    use GridStyle::*;
    for style in [Line, Block, Matrix, Numbered, Pretty, Csv, Jsonl] {
        assert_reads(&written(&PUZZLES[..6000], style), 6000);
    }
}

#[test]
fn grids_with_no_gap_give_no_hint_of_where_one_starts() {
    let text: String = PUZZLES[..6000].iter().map(|grid| format!("{grid:#}\n")).collect();
    assert_reads(text.as_bytes(), 6000);
}

#[test]
fn a_quoted_field_that_looks_like_records_misleads_no_worker() {
    let decoy = format!("{},x\n", PUZZLES[39_999]);
    let row = |(index, grid)| format!("{grid},\"see\n{}\"\n", decoy.repeat(index * 7 % 90));
    let rows: String = PUZZLES[..600].iter().enumerate().map(row).collect();
    assert_reads(format!("puzzle,note\n{rows}").as_bytes(), 600);
}

#[test]
fn records_may_be_longer_than_chunks() {
    let row = |(index, grid)| format!("{grid} {}\r\n", "n".repeat(index * 9973 % 40_000));
    assert_reads(PUZZLES[..80].iter().enumerate().map(row).collect::<String>().as_bytes(), 80);
}

#[test]
fn a_document_is_read_in_order() {
    let items: Vec<_> =
        PUZZLES[..6000].iter().map(|grid| format!("{{\"puzzle\": \"{grid}\"}}")).collect();
    assert_reads(format!("{{\"all\": [{}]}}", items.join(", ")).as_bytes(), 6000);
}

#[test]
fn batches_give_numbers_lines_and_damage() {
    let text = format!("# two\n{}\n123456789.\n", PUZZLES[0]);
    let mut reader =
        Reader::from_stream(text.as_bytes(), "two", &ReadOptions::new().after(10)).unwrap();
    let mut seen = Vec::new();
    while let Some(batch) = reader.next_batch().unwrap() {
        seen.extend(
            batch.records().map(|record| {
                (record.number(), record.index(), record.line(), record.grid().is_ok())
            }),
        );
    }
    assert_eq!(seen, [(1, 10, 2, true), (2, 11, 3, false)]);
    let (first, count) = reader.malformed().unwrap();
    assert_eq!((first.to_string(), count), ("line 3: grid has 10 cells, expected 81".into(), 1));
    assert_eq!((reader.layout(), reader.records_read()), (Layout::Line, 2));
}

#[test]
fn errors_name_the_input_and_no_flag() {
    let open =
        |text: &str, options| Reader::from_stream(text.as_bytes(), "in", &options).err().unwrap();
    let prose = open("\nDear reader,\n", ReadOptions::new());
    assert_eq!(
        (prose.kind(), prose.line(), prose.remedy()),
        (ErrorKind::Refused, Some(2), Some(Remedy::ChooseLayout))
    );
    assert!(prose.to_string().starts_with("in: line 2: ") && !prose.to_string().contains("--"));
    let zeroth =
        open(&format!("{}\n", PUZZLES[0]), ReadOptions::new().with_column(Some(Column::Number(0))));
    assert!(zeroth.to_string().contains("no column 0"));
    let missing = Reader::open("no such file", &ReadOptions::new()).err().unwrap();
    assert_eq!(
        (missing.kind(), missing.cause().kind()),
        (ErrorKind::Read, std::io::ErrorKind::NotFound)
    );
}

#[test]
fn a_refusal_far_in_has_the_same_line_on_any_threads() {
    let text = [written(&PUZZLES, GridStyle::Line), vec![b'1'; 17 << 20]].concat();
    for threads in [1, 4] {
        let reader = Reader::from_stream(&text[..], "in", &ReadOptions::new()).unwrap();
        assert_eq!(read_grids(reader, threads).unwrap_err().line(), Some(40_001));
    }
}

//! The files of `tests/cases`, each of which imitates what a program writes or a person types.
//! Those in `grade/`, and more of those in `other/`, are tested in `grading` and `columns`.

use std::fs;
use std::path::Path;

use crate::harness::*;

/// Runs a command on a case as a file and through a pipe, which must come to the same.
fn run_both_ways(command: &str, name: &str) -> Ran {
    let folder = Folder::new();
    folder.write("case", case(name));
    let (file, pipe) = (folder.run(&format!("{command} case")), folder.pipe(command, case(name)));
    assert_eq!((&file.out, file.status), (&pipe.out, pipe.status), "{name}");
    file
}

#[test]
fn every_ordinary_file_gives_its_puzzles() {
    let files =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/read")).unwrap();
    let names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert!(names.len() >= 25);
    for name in names {
        let ran = run_both_ways("convert --to line", &format!("read/{name}"));
        assert_eq!((ran.out, ran.status), (case_text("puzzles.txt"), 0), "{name}: {}", ran.err);
    }
}

#[test]
fn a_full_save_is_one_puzzle() {
    let table = run_both_ways("check", "other/full-save.sdk").ends(0);
    assert_eq!(table, lines(&["Puzzle    Status     Reason", "1         valid"]));
}

#[test]
fn json_lines_without_grids_are_not_called_invalid() {
    run_both_ways("check", "other/no-grids.jsonl").fails_with("records hold no grid");
}

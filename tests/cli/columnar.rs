//! Parquet and NumPy files, written and read back. `python/tests` tries those of other programs.

use std::fs;

use crate::harness::*;

/// More rows than a row group has, with a damaged one, as `data.csv` and `data.parquet`.
fn folder_with_data(rows: usize) -> Folder {
    let folder = Folder::new();
    let puzzles = folder.read("datasets/easy.txt");
    let record =
        |(id, puzzle)| format!("{id},{},\"a, {id}\"\n", if id == 7 { "123" } else { puzzle });
    let records: String = puzzles.lines().cycle().take(rows).enumerate().map(record).collect();
    folder.write("data.csv", format!("id,puzzle,note\n{records}"));
    folder.run("convert --keep-fields data.csv -o data.parquet").fails_with("line 9: grid has 3");
    folder
}

#[test]
fn parquet_holds_every_field_of_a_csv_and_the_same_bytes_on_any_threads() {
    let folder = folder_with_data(70_000);
    let stored = fs::read(folder.path("data.parquet")).unwrap();
    for jobs in [1, 5] {
        let back = folder.run(&format!("convert --keep-fields -j {jobs} data.parquet"));
        assert!(back.err.contains("data.parquet: line 8: grid has 3 cells"), "{}", back.err);
        assert!(back.ends(2) == folder.read("data.csv"));
        folder
            .run(&format!("convert --keep-fields -j {jobs} data.parquet -o again.parquet"))
            .ends(2);
        assert!(fs::read(folder.path("again.parquet")).unwrap() == stored);
    }
    assert!(folder.pipe("convert --keep-fields", &stored).ends(2) == folder.read("data.csv"));
}

#[test]
fn shards_of_typed_columns_join_to_the_whole() {
    let folder = folder_with_data(9000);
    folder.run("convert data.csv -o data.npy").ends(2);
    for file in ["data.parquet", "data.npy"] {
        let part = |k| folder.run(&format!("check --rules-only --shard {k}/3 {file}")).out;
        let parts = [1, 2, 3].map(part);
        assert!(parts.iter().all(|part| part.lines().count() >= 3000));
        assert!(parts.concat() == folder.run(&format!("check --rules-only {file}")).ends(2));
    }
}

#[test]
fn an_array_has_zeros_for_no_solution_and_keeps_a_damaged_record_damaged() {
    let folder = Folder::new();
    folder.pipe("solve -o out.npy", lines(&[PUZZLE, CLASH, &PUZZLE[1..]])).ends(2);
    let bytes = fs::read(folder.path("out.npy")).unwrap();
    let (header, cells) = bytes.split_at(128);
    assert!(
        String::from_utf8_lossy(header).contains("'|u1', 'fortran_order': False, 'shape': (3, 81")
    );
    let solution: Vec<_> = SOLUTION.bytes().map(|digit| digit - b'0').collect();
    assert_eq!(cells, [solution, vec![0; 81], vec![255; 81]].concat());
    assert!(
        folder
            .run("convert out.npy")
            .ends(2)
            .ends_with("line 3: a cell is not a single digit or a blank\n")
    );
}

#[test]
fn a_file_with_no_rows_has_its_columns() {
    let folder = Folder::new();
    folder.run("filter --clues 1 datasets/answers.csv -o none.parquet").ends(1);
    assert_eq!(folder.run("count --append none.parquet").ends(0), "puzzle,solution,count\n");
    folder.run("generate -n 0 -o none.npy").ends(0);
    assert_eq!(folder.run("count none.npy").ends(0), "");
}

#[test]
fn what_is_no_table_is_not_written_under_such_a_name() {
    let folder = Folder::new();
    folder.run("completions bash -o x.parquet").fails_with("x.parquet: this output is no table");
    assert!(folder.names().is_empty());
}

#[test]
fn a_field_that_has_no_column_ends_the_run_and_is_not_lost() {
    let folder = Folder::new();
    let records = format!("{{\"puzzle\":\"{PUZZLE}\"}}\n{{\"puzzle\":\"{PUZZLE}\",\"late\":1}}\n");
    for command in ["filter -o out.parquet", "convert --keep-fields --to csv -o out.csv"] {
        folder.pipe(command, &records).fails_with("-: line 2: field \"late\" would be lost");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn inputs_whose_columns_differ_cannot_share_a_file() {
    let folder = Folder::new();
    folder.write("a.jsonl", format!("{{\"puzzle\":\"{PUZZLE}\",\"x\":1,\"y\":2}}\n"));
    folder.write("b.jsonl", format!("{{\"puzzle\":\"{PUZZLE}\",\"y\":2,\"x\":1}}\n"));
    folder.run("filter a.jsonl b.jsonl -o out.parquet").fails_with("b.jsonl: its layout");
    folder.run("filter a.jsonl a.jsonl -o out.parquet").ends(0);
    assert_eq!(folder.run("count --append out.parquet").ends(0).matches(",1,2,1\n").count(), 2);
}

#[test]
fn a_file_that_is_cut_short_or_changed_never_panics() {
    let folder = Folder::new();
    for name in ["small.parquet", "small.npy"] {
        folder.run(&format!("rate --append --fields clues datasets/answers.csv -o {name}")).ends(0);
        let whole = fs::read(folder.path(name)).unwrap();
        for at in (8..whole.len()).step_by(whole.len() / 60) {
            folder.write("cut", &whole[..at]);
            folder.run("filter cut").fails_with("cut: the file is damaged, cut short");
            let mut changed = whole.clone();
            changed[at] ^= 0x55;
            folder.write("changed", changed);
            let ran = folder.run("filter changed -o out.parquet");
            assert!(
                ran.status <= 2 && !ran.err.contains("panicked"),
                "{name} at {at}: {}",
                ran.err
            );
        }
    }
}

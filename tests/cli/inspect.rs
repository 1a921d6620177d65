//! `inspect`, the options that override a guess, and what is said when the scanner is used.

use serde_json::{Value, json};

use crate::harness::*;

fn inspect(folder: &Folder, text: &str) -> Value {
    serde_json::from_str(&folder.pipe("inspect --json", text).ends(0)).unwrap()
}

fn log() -> String {
    format!(
        "in: {PUZZLE}\ngold: {SOLUTION}\nout: {}\nscore = 0.9\n\n",
        SOLUTION.replacen('7', "4", 1)
    )
    .repeat(2)
}

#[test]
fn a_table_is_described() {
    let folder = Folder::new();
    let row = format!("1;{SOLUTION};{PUZZLE};{SOLUTION}\n");
    let text = format!("My puzzles\nid;gold;quiz;prediction\n{row}# a note\n{row}");
    let found = inspect(&folder, &text);
    let expected = json!({
        "layout": "line", "separator": ";", "header": ["id", "gold", "quiz", "prediction"],
        "puzzle_column": "quiz", "answer_column": "prediction", "other_grid_columns": ["gold"],
        "skipped_lines": [1, 4], "records": 2, "first_grid": PUZZLE,
        "options": ["--from", "line", "--skip-lines", "1", "--separator", "semicolon", "--header-lines", "1", "--column", "quiz"],
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&found[key], value, "{key}"));
    let words = folder.pipe("inspect", &text).ends(0);
    assert!(
        words.contains("column \"quiz\", since its name says so")
            && words.contains("| . . . | . 8 6 | 5 3 . |")
    );
}

#[test]
fn compression_is_named() {
    let folder = Folder::new();
    folder.pipe("convert -o p.zst", PUZZLE).ends(0);
    assert!(folder.run("inspect p.zst").ends(0).contains("zstd"));
}

#[test]
fn the_options_read_every_sample_alike() {
    let folder = Folder::new();
    let samples =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/read")).unwrap();
    for sample in samples {
        let sample = sample.unwrap().path();
        folder.write("f", std::fs::read(&sample).unwrap());
        let found: Value = serde_json::from_str(&folder.run("inspect --json f").ends(0)).unwrap();
        let mut command = folder.command("convert f");
        command.args(found["options"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
        let output = command.output().unwrap();
        assert!(
            output.stdout == case("puzzles.txt") && output.stderr.is_empty(),
            "{sample:?}: {found}"
        );
    }
}

#[test]
fn a_guess_can_be_overridden() {
    let folder = Folder::new();
    let text = format!("{SOLUTION}\nnote,x\n{PUZZLE},1\n");
    assert_eq!(folder.pipe("convert --skip-lines 1", &text).ends(0), lines(&[PUZZLE]));
    assert_eq!(folder.pipe("convert --header-lines 2", &text).ends(0), lines(&[PUZZLE]));
    assert_eq!(
        folder.pipe("count --skip-lines 1 --header-lines 0", &text).ends(2).lines().count(),
        2
    );
    assert_eq!(
        folder.pipe("count --append --separator space", format!("{PUZZLE} 1,5\n")).ends(0),
        format!("{PUZZLE} 1,5 1\n")
    );
}

#[test]
fn an_error_from_a_guess_points_to_inspect() {
    let folder = Folder::new();
    folder.pipe("check --column x", format!("a,b\n1,{PUZZLE}\n")).fails_with("ninefold inspect");
    folder.pipe("check", "Dear reader,\nthere is nothing here.\n").fails_with("ninefold inspect");
}

#[test]
fn the_scanner_is_announced_in_one_line_unless_it_was_asked_for() {
    let folder = Folder::new();
    let ran = folder.pipe("count", log());
    assert!(
        ran.out == "1\n1\n" && ran.err.lines().count() == 1 && ran.err.contains("scanned"),
        "{ran:?}"
    );
    assert_eq!(folder.pipe("count --from text", log()).err, "");
    let mixed = folder.pipe("convert --to block", PUZZLE).ends(0) + "\n" + PUZZLE;
    assert!(folder.pipe("count", mixed).err.contains("line 11: the scanner"));
}

#[test]
fn the_labels_of_a_log_are_its_columns() {
    let folder = Folder::new();
    folder.pipe("verify --answers gold", log()).ends(0);
    assert_eq!(folder.pipe("verify --answers out", log()).ends(1).matches("invalid").count(), 2);
    let table = folder.pipe("convert --keep-fields --to csv", log()).ends(0);
    assert!(table.starts_with(&format!("in,gold,out\n{PUZZLE},{SOLUTION},441")), "{table}");
    let copy = folder.pipe("filter", log()).ends(0);
    assert_eq!(copy, log().replace("score = 0.9\n\n", ""));
}

#[test]
fn a_prompt_is_graded_and_shuffled_in_its_place() {
    let folder = Folder::new();
    let record = json!({"prompt": format!("Solve {PUZZLE} and say no more"), "answer": SOLUTION});
    let shuffled = folder.pipe("shuffle --keep-fields", record.to_string()).ends(0);
    assert!(
        shuffled.contains("Solve ")
            && shuffled.contains(" and say no more")
            && !shuffled.contains(PUZZLE)
    );
    folder.pipe("verify", shuffled).ends(0);
    let says = |role, text: String| json!({"role": role, "content": text});
    let chat = json!({"messages": [says("user", format!("Solve {PUZZLE} now")), says("assistant", format!("It is {SOLUTION}."))]});
    folder.pipe("verify --extract", chat.to_string()).ends(0);
}

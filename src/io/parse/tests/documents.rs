use serde_json::{Value, json};

use super::*;

fn flat(grid: &str) -> String {
    format!("[{}]", joined(grid, ",", "0"))
}

fn nested(grid: &str) -> String {
    format!(
        "[{}]",
        rows(grid, |index, row| format!(
            "{}[{}]",
            if index > 0 { "," } else { "" },
            joined(row, ", ", "null")
        ))
    )
}

#[test]
fn json_holds_grids_in_any_form_and_container() {
    let forms: [fn(&str) -> String; 5] = [
        |grid| format!("\"{grid}\""),
        flat,
        |grid| nested(grid).replace('\n', ""),
        |grid| {
            format!(
                "{{\"id\":1,\"tags\":[\"]\\\"\"],\"givens\":\"{grid}\",\"solution\":\"{FULL}\"}}"
            )
        },
        |grid| {
            format!(
                "{{\"board\":{{\"rows\":[\"{}\"]}}}}",
                block(grid).trim().replace('\n', "\",\"")
            )
        },
    ];
    for form in forms {
        let (a, b) = (form(A), form(B));
        assert_reads(&format!("{a}\n{b}\n"), &[A, B]);
        assert_reads(&format!("[{a},{b}]\n"), &[A, B]);
        assert_reads(
            &format!(
                "{{\n \"name\": \"x\",\n \"tags\": [1],\n \"puzzles\": [\n  {a},\n  {b}\n ]\n}}\n"
            ),
            &[A, B],
        );
        assert_reads(&format!("{{\"easy\":[{a}],\"hard\":[{b},{a}]}}\n"), &[A, B, A]);
        assert_reads(&format!("{{\"1\":{a},\"2\":{b}}}\n"), &[A, B]);
    }
    assert_reads(&nested(A), &[A]);
    assert_reads(&format!("[[\"{A}\",\"{FULL}\"],[\"{B}\",\"{FULL}\"]]"), &[A, B]);
    assert_reads(&format!("{{\"puzzles\":[\"{A}\"],\"solutions\":[\"{FULL}\"]}}"), &[A]);
    assert_reads("[]\n", &[]);
}

#[test]
fn a_damaged_json_record_keeps_its_place() {
    let line = |grid: &str| format!("{{\"p\":\"{grid}\"}}\n");
    assert_reads(&format!("{}\n{}", &line(A)[..30], line(B)), &["1: not valid JSON", B]);
    assert_reads(
        &(line(A) + "{}\n" + &line(&A[1..])),
        &[A, "2: no grid where one is expected", "3: grid has 80 cells, expected 81"],
    );
    let eleven = flat(A).replacen('8', "11", 1);
    assert_reads(
        &format!("[\n{eleven},\n{}\n]\n", flat(B)),
        &["2: a cell is not a single digit or a blank", B],
    );
}

#[test]
fn json_that_is_cut_off_ambiguous_or_too_deep_is_refused() {
    assert_refuses(format!("[\"{A}\",\"{B}\""), "truncated");
    assert_refuses(format!("{{\"easy\":\"{A}\",\"hard\":\"{B}\"}}"), "ChooseColumn");
    assert_refuses("{\"name\": \"nothing\"}", "found no 9x9 grid");
    assert_refuses("[".repeat(70), "64 levels");
    assert_refuses(format!("{}\n{}\n", flat(A), "[".repeat(70)), "64 levels");
}

#[test]
fn a_json_column_is_a_key() {
    let options = Options { column: "b".parse().ok(), ..Options::default() };
    assert_eq!(read_with(format!("{{\"a\":\"{A}\",\"b\":\"{B}\"}}\n"), &options), [B]);
    assert_eq!(read_with(format!("{{\"a\":[\"{A}\"],\"b\":[\"{B}\"]}}\n"), &options), [B]);
}

#[test]
fn opensudoku_games_are_read_and_commented_ones_are_not() {
    let games = format!(
        "<game data=\"{A}\"/>\n<!-- <game data=\"{FULL}\"/> -->\n<game\n note='a>b' data='{B}'></game>\n<game data=\"12\"/>"
    );
    let text = format!(
        "<?xml version=\"1.0\"?>\n<opensudoku><name>A &amp; B</name>\n{games}\n</opensudoku>\n"
    );
    assert_reads(&text, &[A, B, "7: grid has 2 cells, expected 81"]);
    assert_refuses(text.replace("</opensudoku>", ""), "truncated");
    assert_refuses("<html><body/></html>", "not an OpenSudoku collection");
    assert_refuses("<opensudoku>".repeat(70), "64 levels");
}

#[test]
fn a_json_answer_is_never_taken_for_a_puzzle() {
    let records = [Value::Null, A.into()]
        .map(|puzzle| json!({"puzzle": puzzle, "solution": FULL}).to_string());
    let expected = ["1: no grid where one is expected", A];
    assert_reads(&(records.join("\n") + "\n"), &expected);
    assert_reads(&format!("[{}]\n", records.join(",")), &expected);
    assert_reads(&format!("[1,\"{A}\",\"{FULL}\"]\n[2,\"{B}\",\"{FULL}\"]\n"), &[A, B]);
}

#[test]
fn no_puzzle_is_dropped_with_a_damaged_neighbour() {
    assert_refuses(json!({"easy": [A], "hard": ["123", B]}).to_string(), "ambiguous");
    assert_reads(
        &format!("{{puzzle:\"{A}\"}}\n{{\"puzzle\":\"{B}\"}}\n"),
        &["1: not valid JSON", B],
    );
    assert_reads("{\"malformed\":\"line 1\"}\n", &["1: no grid where one is expected"]);
    for broken in [format!("<game data=\"{A}\"\n"), format!("game data=\"{A}\"/>\n")] {
        assert_reads(
            &format!("<opensudoku>{broken}<game data=\"{B}\"/></opensudoku>\n"),
            &["1: the game's tag is broken", B],
        );
    }
}

//! Text in no layout, and layouts that would leave grids unread.

use serde_json::json;

use super::*;
use crate::io::parse::Layout;

fn spaced(grid: &str, blank: &str) -> String {
    rows(grid, |_, row| joined(row, " ", blank))
}

/// A file's opening, a record made of a puzzle and its answer, and the file's ending.
type Style = (&'static str, fn(&str, &str) -> String, &'static str);

/// Ways in which programs and people write a puzzle with its answer.
fn records() -> Vec<Style> {
    vec![
        (
            "CREATE TABLE t (p text, s text);\nINSERT INTO t VALUES ",
            |p, s| format!("(1,'{p}','{s}'),"),
            ";\n",
        ),
        ("BEGIN;\n", |p, s| format!("INSERT INTO t VALUES(7,'{p}','{s}');\n"), "COMMIT;\n"),
        (
            "export const ALL = [\n",
            |p, s| format!("  {{\n    p: \"{p}\",\n    s: \"{s}\",\n    d: 1200,\n  }},\n"),
            "];\n",
        ),
        (
            "",
            |p, s| format!("in: {}\ngold: {s}\nout: {s}\nscore = 1.00\n\n", p.replace('.', "_")),
            "",
        ),
        (
            "",
            |p, s| {
                format!("2026-01-31 12:00:01 INFO solving {p}\n2026-01-31 12:00:02 INFO got {s}\n")
            },
            "",
        ),
        (
            "levels:\n",
            |p, _| format!("- name: x\n  rows:\n{}", rows(p, |_, row| format!("    - {row}"))),
            "",
        ),
        (
            "const all = [\n",
            |p, s| {
                format!(
                    "{{\n\"p\": [\n{}\n], \"s\": [{}]\n}},\n",
                    joined(p, ",\n", "0"),
                    joined(s, ", ", "0")
                )
            },
            "];\n",
        ),
        (
            "",
            |p, _| {
                rows(p, |nth, row| {
                    format!("{}[\"{}\"]", if nth > 0 { "," } else { "" }, joined(row, "\",\"", "."))
                }) + "\n"
            },
            "",
        ),
        (
            "These are my two puzzles.\n\n",
            |p, s| format!("```\n{p}\n```\n\nIts solution:\n\n```\n{s}\n```\n\n"),
            "",
        ),
        (
            "",
            |p, s| {
                [p, s]
                    .map(|it| {
                        rows(it, |nth, row| format!("Row {}: {}", nth + 1, joined(row, " ", ".")))
                    })
                    .join("gives\n")
                    + "Next\n"
            },
            "",
        ),
        (
            "<html>\n",
            |p, _| {
                format!(
                    "<table>{}</table>\n",
                    rows(p, |_, row| format!("<tr><td>{}</td></tr>", joined(row, "</td><td>", "")))
                )
            },
            "</html>\n",
        ),
    ]
}

#[test]
fn puzzles_are_found_in_any_text_without_their_answers() {
    for (above, write, below) in records() {
        let text = format!("{above}{}{}{below}", write(A, FULL), write(B, FULL));
        assert_reads(&text, &[A, B]);
        assert_eq!(
            read_with(&text, &Options { layout: Some(Layout::Text), ..Options::default() }),
            [A, B]
        );
        let eager = Options { copies_nothing: true, ..Options::default() };
        assert_eq!(read_with(&text, &eager), [A, B], "{text}");
    }
}

#[test]
fn a_damaged_puzzle_in_free_text_keeps_its_place() {
    for (above, write, below) in records() {
        let lost = write(B, FULL).replacen('8', "", 1);
        // In a table of HTML, an empty cell is a blank.
        if !lost.contains("<td>") && !lost.contains("\"\"") {
            assert_one_damaged(
                &format!("{above}{}{lost}{}{below}", write(A, FULL), write(B, FULL)),
                1,
            );
        }
    }
}

#[test]
fn numbers_that_are_no_grid_are_passed_over() {
    let lines = (0..30_u64).map(|nth| {
        format!("took 0.{} s at 2026-01-31, id {}\n", 7_654_321 + 99 * nth, 123_123_123 + nth)
    });
    let text = format!("{}{}\n{A}\n", lines.collect::<String>(), ".".repeat(81));
    assert_eq!(read_with(text, &Options { layout: Some(Layout::Text), ..Options::default() }), [A]);
}

#[test]
fn a_grid_in_another_layout_is_a_record_too() {
    for stray in
        [format!("{B}\n"), format!("{B} ED=2.0/1.2 the second\n"), format!("Try this one: {B}\n")]
    {
        assert_reads(&format!("{}\n{stray}\n{}", block(A), block(A)), &[A, B, A]);
        assert_reads(&format!("{}\n{stray}", block(A)), &[A, B]);
    }
    assert_reads(&format!("{A}\n{}\n{A}\n", spaced(B, ".")), &[A, B, A]);
}

#[test]
fn a_puzzle_within_a_prompt_is_preferred_to_its_answer() {
    let prompt =
        |grid| format!("Fill in this 9x9 grid:\n{}Reply with nine rows.", spaced(grid, "_"));
    let example = |grid| format!("For example {A} gives {FULL}. Now solve {grid}.");
    let chat = |grid| json!([{"role": "system", "content": SPARSE}, {"role": "user", "content": prompt(grid)}, {"role": "assistant", "content": FULL}]);
    let records: [&dyn Fn(&'static str) -> serde_json::Value; 4] = [
        &|grid| json!({"expected": FULL, "question": prompt(grid)}),
        &|grid| json!({"prompt": example(grid)}),
        &|grid| json!({"id": 1, "messages": chat(grid)}),
        &|grid| json!({"prompt": prompt(SPARSE), "puzzle": grid}),
    ];
    for record in records {
        assert_reads(&format!("{}\n{}\n", record(A), record(B)), &[A, B]);
        assert_reads(&format!("[{},{}]\n", record(A), record(B)), &[A, B]);
    }
    for header in ["prompt,answer", "question,response"] {
        assert_reads(
            &format!("{header}\n\"{}\",{FULL}\n\"{}\",{FULL}\n", prompt(A), prompt(B)),
            &[A, B],
        );
    }
    let unclear = json!({"prompt": format!("Solve {A} or {B} now")});
    assert!(read(unclear.to_string())[0].contains("several puzzles"));
}

#[test]
fn no_other_field_takes_the_place_of_a_prompt() {
    let (example, attempt) = (format!("As in {B}"), FULL.replace('9', "."));
    for record in [
        json!({"system": example, "prompt": format!("Solve {A}"), "answer": FULL}),
        json!({"prompt": format!("Solve {A}"), "answer": FULL, "prediction": attempt}),
    ] {
        assert_reads(&format!("{record}\n{record}\n"), &[A, A]);
    }
    let json = |prompt: &str| json!({"prompt": prompt, "answer": FULL}).to_string() + "\n";
    for text in [
        format!("prompt,answer\nn/a,{FULL}\nSolve {A},{FULL}\n"),
        json(&format!("Solve {}", &A[1..])) + &json(&format!("Solve {A}")),
    ] {
        let records = read(&text);
        assert!(records.len() == 2 && records[0].contains(": ") && records[1] == A, "{records:?}");
    }
}

#[test]
fn an_answer_may_come_first_or_have_blanks() {
    let attempt = FULL.replace('9', ".");
    for record in [
        format!("add('{FULL}', '{A}');"),
        format!("- answer: {FULL}\n  puzzle: {A}\n"),
        format!("puzzle: {A}\nprediction: {attempt}\n"),
    ] {
        assert_reads(&record.repeat(3), &[A; 3]);
    }
    assert_reads(&format!("generation 1: {A}\ngeneration 2: {A}\n"), &[A; 2]);
}

#[test]
fn cells_may_stand_in_a_table_or_on_a_line_each() {
    let cell = |cell: char| format!("<td>{cell}</td>").replace('.', "&nbsp;");
    let grid = ".........".to_owned() + &A[9..];
    let table =
        rows(&grid, |_, row| format!("<tr>{}</tr>", String::from_iter(row.chars().map(cell))));
    assert_reads(&format!("<table>\n{table}</table>\n"), &[&grid]);
    let yaml = |grid| rows(grid, |_, row| format!("- - {}", joined(row, "\n  - ", "0")));
    assert_eq!(read([A, B, A].map(yaml).concat()), [A, B, A]);
}

#[test]
fn a_long_sentence_after_a_rule_is_not_counted() {
    assert_reads(&format!("{A}\n{B}\n---------- {}\n{A}\n", "more words ".repeat(9)), &[A, B, A]);
}

#[test]
fn a_sum_of_grids_is_no_grid() {
    assert_reads(&format!("puzzle,solution\n{A},{FULL}\nTotal,10{FULL}\n"), &[A]);
}

//! `verify`: which answers it grades, and that its percentage never flatters.

use crate::harness::*;

/// The statuses of the ten predictions in `tests/cases/grade`.
const GRADES: &str = "malformed solved malformed solved solved invalid solved solved solved solved";

fn statuses(ran: &Ran) -> String {
    let rows = ran.out.lines().skip(1).map(|row| row.split_whitespace().nth(1).unwrap());
    rows.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_seven_of_ten(ran: &Ran) {
    assert_eq!(statuses(ran), GRADES, "{}", ran.err);
    assert!(ran.err.contains("; 70.00% correct"), "{}", ran.err);
}

/// Each puzzle with its prediction and its solution, as `row` joins them.
fn table(row: impl Fn(&str, &str, &str) -> String) -> String {
    let [puzzles, predictions, solutions] =
        ["puzzles.txt", "grade/predictions.txt", "solutions.txt"].map(case_text);
    let rows = puzzles.lines().zip(predictions.lines()).zip(solutions.lines());
    rows.map(|((puzzle, prediction), solution)| row(puzzle, prediction, solution) + "\n").collect()
}

#[test]
fn a_missing_prediction_is_not_replaced_by_the_solution() {
    let objects = table(|a, b, c| format!(r#"{{"quiz":"{a}","mine":"{b}","gold":"{c}"}}"#));
    for text in [
        case_text("grade/prediction-then-gold.csv"),
        table(|a, b, c| format!("{a}\t{b}\t{c}")),
        table(|a, b, c| format!("{a} {b} {c}")).replace("I cannot solve this", "?"),
        table(|a, b, c| format!("{c},{a},{b}")),
        format!("[{}]", objects.trim().replace('\n', ",")),
        objects.replace(r#""mine":"","#, ""),
        objects,
    ] {
        let ran = Folder::new().pipe("verify --summary", &text);
        assert_seven_of_ten(&ran);
        assert!(ran.err.contains("choose with --answers"), "{text}");
    }
    let failed = format!("puzzle,prediction,solution\n{PUZZLE},sorry,{SOLUTION}\n");
    assert_eq!(statuses(&Folder::new().pipe("verify", failed)), "malformed");
}

#[test]
fn the_graded_column_is_named_exactly_if_another_could_be_meant() {
    let (folder, text) = (Folder::new(), case("grade/gold-and-prediction.csv"));
    let ran = folder.pipe("verify", &text);
    assert!(ran.err.contains(r#"column "solution", but the answers could be in "prediction""#));
    assert_eq!(ran.ends(0).matches("solved").count(), 10);
    let ran = folder.pipe("verify --summary --answers prediction", &text);
    assert_seven_of_ten(&ran);
    assert!(!ran.err.contains("--answers"));
    for text in [table(|a, _, c| format!("7,{a},{c},easy")), table(|a, _, c| format!("{c} {a}"))] {
        let ran = folder.pipe("verify", text);
        assert_eq!((ran.status, &*ran.err), (0, ""));
    }
}

#[test]
fn a_first_record_may_lack_its_answer() {
    let ran = Folder::new().pipe("verify", format!("{PUZZLE}\n{PUZZLE},{SOLUTION}\n"));
    assert_eq!(statuses(&ran), "malformed solved");
}

#[test]
fn with_a_line_for_each_puzzle_line_k_answers_puzzle_k() {
    let (folder, plain) = (Folder::new(), case_text("grade/predictions.txt"));
    folder.write("puzzles", case("puzzles.txt"));
    let firsts = ["", "unsolvable", "# none", "<think>", "{oops", "1234123412341234"];
    let others = [
        format!("prediction\n{plain}"),
        format!("model\n{}", plain.replace("I cannot solve this", "")),
        plain.trim_end().replace('\n', "\r\n"),
        table(|a, b, _| format!("{a},{b}")),
        case_text("grade/prediction-then-gold.csv"),
    ];
    for text in
        firsts.map(|first| plain.replace("I cannot solve this", first)).iter().chain(&others)
    {
        folder.write("answers", text);
        assert_seven_of_ten(&folder.run("verify --summary puzzles answers"));
        assert_seven_of_ten(&folder.pipe("verify --summary puzzles -", text));
        assert_seven_of_ten(&folder.pipe("verify --summary - answers", case("puzzles.txt")));
    }
    for answer in ["no idea\n", "\n"] {
        let ran = folder.pipe("verify --summary puzzles -", answer.repeat(10));
        assert!(ran.err.contains("10 malformed") && ran.err.contains("; 0.00%"), "{}", ran.err);
    }
    let spaced = format!("# mine\n{}", case_text("solutions.txt").replace('\n', "\n\n"));
    folder.pipe("verify puzzles -", spaced).ends(0);
}

#[test]
fn a_gap_far_into_a_pipe_of_answers_shifts_nothing() {
    let folder = Folder::new();
    folder.write("puzzles", lines(&[PUZZLE; 20_001]));
    let half = lines(&[SOLUTION; 10_000]);
    let ran = folder.pipe("verify -q --summary puzzles -", format!("{half}\n{half}"));
    assert!(ran.err.contains("line 10001") && ran.err.contains("20000 solved, 1 malformed"));
}

#[cfg(unix)]
#[test]
fn a_pipe_of_puzzles_needs_a_temporary_file_only_at_a_gap() {
    let folder = Folder::new();
    folder.write("answers", lines(&[SOLUTION; 3]));
    folder.write("gap", lines(&[SOLUTION, "", SOLUTION]));
    let verify = |answers| {
        folder.shell(&format!("yes {PUZZLE} | head -n 3 | TMPDIR=none ninefold verify - {answers}"))
    };
    assert_eq!(statuses(&verify("answers")), "solved solved solved");
    verify("gap").fails_with("no copy could be kept");
}

#[test]
fn files_of_unequal_length_keep_their_rows_and_get_no_percentage() {
    let folder = Folder::new();
    folder.write("puzzles", lines(&[PUZZLE; 3]));
    for (answers, graded) in [(2, 2), (4, 3)] {
        let ran =
            folder.pipe("verify --summary -o out puzzles -", lines(&[SOLUTION]).repeat(answers));
        assert!(!ran.err.contains('%'));
        ran.fails_with("equal length");
        assert_eq!(folder.read("out").matches("solved").count(), graded);
    }
}

#[test]
fn a_true_claim_of_no_solution_can_be_accepted() {
    let (folder, dead_end) = (Folder::new(), PUZZLE.replacen('.', "4", 1));
    folder.write("puzzles", lines(&[&dead_end, PUZZLE, CLASH, TWO_WAYS]));
    let layouts = ["line", "block", "matrix", "numbered", "pretty", "csv", "jsonl"];
    for option in layouts.map(|layout| format!("--to {layout}")).iter().chain([&"--append".into()])
    {
        let answers = folder.run(&format!("solve {option} puzzles")).ends(1);
        let ran = folder.pipe("verify --summary --accept-unsolvable puzzles -", &answers);
        assert!(ran.status == 0 && ran.err.contains("100.00%"), "{option}: {}", ran.err);
        assert!(folder.pipe("verify --summary puzzles -", &answers).err.contains("50.00%"));
    }
    folder.pipe("verify --accept-unsolvable", folder.run("solve --append puzzles").out).ends(0);
    let wrong = format!("{PUZZLE},no solution\n{PUZZLE},{PUZZLE}\n{dead_end},{SOLUTION}\n");
    let ran = folder.pipe("verify --accept-unsolvable", wrong);
    assert_eq!((ran.status, &*statuses(&ran)), (1, "invalid invalid invalid"));
}

#[test]
fn attempts_that_all_failed_never_score_in_silence() {
    let verify = |name| {
        Folder::new().pipe(
            "verify --summary",
            format!("puzzle,{name},solution\n{PUZZLE},no idea,{SOLUTION}\n"),
        )
    };
    for name in ["guess", "model_answer"] {
        assert!(verify(name).err.contains("; 0.00%"), "{name}");
    }
    assert!(verify("gpt4").err.contains(r#"could be in "gpt4""#));
    assert!(!verify("difficulty").err.contains("could be"));
}

#[test]
fn empty_lines_after_the_last_answer_shift_nothing() {
    let folder = Folder::new();
    folder.write("puzzles", case("puzzles.txt"));
    for gap in ["\n", "\n\n\n"] {
        assert_seven_of_ten(
            &folder.pipe("verify --summary puzzles -", case_text("grade/predictions.txt") + gap),
        );
    }
}

#[cfg(unix)]
#[test]
fn a_co_process_is_graded_at_once_where_the_column_is_plain() {
    use std::io::{BufRead, BufReader, Write};

    for request in [
        format!("{PUZZLE},{SOLUTION},3.5"),
        format!("{PUZZLE},{SOLUTION},easy"),
        format!("id,puzzle,level,solution,remark\na,{PUZZLE},easy,{SOLUTION},x"),
        format!(r#"{{"id":"a","puzzle":"{PUZZLE}","solution":"{SOLUTION}","source":"x"}}"#),
    ] {
        let folder = Folder::new();
        let mut child = folder.command("verify --table jsonl").spawn().unwrap();
        writeln!(child.stdin.as_ref().unwrap(), "{request}").unwrap();
        let output = child.stdout.take().unwrap();
        let row = eventually(|| BufReader::new(output).lines().next().unwrap().unwrap());
        assert!(
            row.contains(r#""status":"solved""#) && child.wait().unwrap().success(),
            "{request}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_table_is_never_added_to_the_answers() {
    let folder = Folder::new();
    folder.write("answers", lines(&[SOLUTION]));
    folder
        .shell(&format!("ninefold verify {PUZZLE} answers >> answers"))
        .fails_with("also the output");
}

#[test]
fn a_grid_in_another_layout_takes_no_answer_from_the_next() {
    let drawn = String::from_iter((0..9).map(|row| format!("{}\n", &PUZZLE[9 * row..][..9])));
    let pair = format!("{PUZZLE},{SOLUTION}\n");
    let table = Folder::new().pipe("verify --table csv", format!("{pair}{drawn}{pair}")).ends(2);
    let statuses = Vec::from_iter(table.lines().skip(1).flat_map(|row| row.split(',').nth(1)));
    assert_eq!(statuses, ["solved", "malformed", "solved"]);
}

//! The commands for corpus work. Their mathematics is tested with the library.

use std::collections::HashSet;

use serde_json::Value;

use crate::harness::*;

#[test]
fn generate_meets_its_request_on_any_thread_count() {
    let folder = Folder::new();
    let generate =
        |options: &str| folder.run(&format!("generate -n 300 --seed 5 {options}")).ends(0);
    let minimal = generate("-j 1");
    assert_eq!(minimal, generate("-j 3 --backend scalar"));
    assert_eq!(folder.pipe("minimize", &minimal).ends(0), minimal);
    let chosen = generate("--clues 28..30 --depth 0 --symmetry rotate180");
    assert_eq!(folder.pipe("filter --unique --smax 0 --clues 28..30", &chosen).ends(0), chosen);
    assert!(
        chosen.lines().all(|line| line
            .bytes()
            .zip(line.bytes().rev())
            .all(|(a, b)| (a == b'.') == (b == b'.')))
    );
    assert_eq!(folder.pipe("check", generate("--grids")).ends(0).matches("solved").count(), 300);
    assert_eq!(
        folder.pipe("verify", generate("--with-solution --to jsonl")).ends(0).lines().count(),
        301
    );
}

#[test]
fn generate_gives_up_on_what_it_cannot_make() {
    let folder = Folder::new();
    folder.run("generate --clues 10..16").fails_with("fewer than 17 clues");
    folder.run("generate --clues 80 --depth 1..").fails_with("gave up after 0 of 1");
}

#[test]
fn shuffle_disguises_puzzles_with_their_answers() {
    let folder = Folder::new();
    let shuffled = folder.run("shuffle --seed 1 --copies 3 datasets/answers.csv").ends(0);
    assert_eq!(shuffled.lines().collect::<HashSet<_>>().len(), 60);
    assert_ne!(shuffled, folder.run("shuffle --seed 2 --copies 3 datasets/answers.csv").out);
    folder.pipe("verify", &shuffled).ends(0);
    let forms = folder.run("canon datasets/answers.csv").ends(0);
    assert_eq!(
        folder.pipe("canon", &shuffled).ends(0),
        forms.split_inclusive('\n').map(|form| form.repeat(3)).collect::<String>()
    );
}

#[test]
fn dedup_keeps_first_records_and_everything_that_it_cannot_compare() {
    let folder = Folder::new();
    let shuffled = folder.run("shuffle --copies 4 datasets/typical.txt").ends(0);
    let (firsts, others): (Vec<_>, Vec<_>) =
        shuffled.split_inclusive('\n').enumerate().partition(|(index, _)| index % 4 == 0);
    let text =
        |lines: Vec<(usize, &str)>| lines.into_iter().map(|(_, line)| line).collect::<String>();
    assert_eq!(folder.pipe("dedup", &shuffled).ends(0), text(firsts));
    assert_eq!(folder.pipe("dedup --invert", &shuffled).ends(0), text(others));
    assert_eq!(folder.pipe("dedup --exact", shuffled.repeat(2)).ends(0), shuffled);
    assert_eq!(
        folder.pipe("dedup --against datasets/typical.txt", shuffled + PUZZLE).ends(0),
        lines(&[PUZZLE])
    );

    let named = format!("puzzle\n{PUZZLE}\n");
    for against in [format!("solution,puzzle\n{SOLUTION},{PUZZLE}\n"), lines(&[PUZZLE])] {
        folder.write("against", against);
        assert_eq!(
            folder.pipe("dedup --column puzzle --against against --invert", &named).ends(0),
            named
        );
    }

    let bad = lines(&[CLASH, CLASH, "oops", "oops"]);
    let ran = folder.pipe("dedup", &bad);
    assert!(ran.err.contains("line 1: row 1 has two 1s (and 1 more invalid)"), "{}", ran.err);
    assert_eq!(ran.ends(2), bad);
    assert_eq!(folder.pipe("dedup --against missing", PUZZLE).ends(2), "");
}

#[test]
fn rate_gives_the_fields_asked_for_and_draws_histograms() {
    let folder = Folder::new();
    let ran = folder.pipe("rate --table csv --summary", lines(&[PUZZLE, TWO_WAYS, CLASH]));
    assert!(
        ran.err.contains("\nsolutions\n") && ran.err.contains("2+          1  ####"),
        "{}",
        ran.err
    );
    let table = [
        "puzzle,clues,solutions,minimal,depth,technique,backdoor,status,reason,file,line,code",
        "1,36,1,false,0,naked-single,0,valid,,-,1,",
        "2,75,2+,,1,,,valid,,-,2,",
        "3,2,0,,,,,invalid,row 1 has two 1s,-,3,duplicate",
    ];
    assert_eq!(ran.ends(1), lines(&table));
    let depth = folder.run("rate --fields depth datasets/matrix.txt").ends(0);
    assert_eq!(depth, "Puzzle    Depth  Status     Reason\n1         2      valid\n");
}

#[test]
fn explain_covers_one_none_and_several_solutions() {
    let folder = Folder::new();
    let input = lines(&[PUZZLE, &PUZZLE.replacen('.', "5", 1), TWO_WAYS, "oops"]);
    let json = folder.pipe("explain --table jsonl", &input).ends(2);
    let objects: Vec<Value> =
        json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let length = |index: usize, key: &str| objects[index][key].as_array().unwrap().len();
    assert_eq!((length(0, "steps"), &objects[0]["solutions"][0]), (45, &Value::from(SOLUTION)));
    assert_eq!(
        objects[1]["likely_typos"],
        serde_json::json!([{"row": 1, "column": 1, "digit": 5}])
    );
    assert_eq!(
        (length(1, "conflict"), length(2, "solutions"), length(2, "differences")),
        (2, 2, 6)
    );
    assert_eq!(objects[3]["status"], "malformed");

    let text = folder.pipe("explain", &input).ends(2);
    assert!(
        text.contains("| 5*. . | . 8 6 | 5*3 . |")
            && text.contains("differ in 6 cells")
            && !text.contains('\x1b')
    );
    let coloured = folder
        .command(&format!("explain {PUZZLE}"))
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output();
    assert!(coloured.unwrap().stdout.contains(&0x1b));
}

#[test]
fn solve_all_agrees_with_count() {
    let folder = Folder::new();
    let loose: String = folder
        .read("datasets/typical.txt")
        .lines()
        .take(200)
        .map(|line| line.replacen('1', ".", 1) + "\n")
        .collect();
    let input = loose + &lines(&[PUZZLE]);
    let all = folder.pipe("solve --all --limit 150", &input).ends(0);
    assert_eq!(all, folder.pipe("solve --all --limit 150 -j 1 --backend scalar", &input).out);
    assert_eq!(all.lines().collect::<HashSet<_>>().len(), all.lines().count());
    for (number, count) in (1..).zip(folder.pipe("count --limit 150", &input).ends(0).lines()) {
        let prefix = format!("{number} ");
        assert_eq!(
            all.lines().filter(|line| line.starts_with(&prefix)).count().to_string(),
            count.trim_end_matches('+')
        );
    }
    assert_eq!(folder.pipe("check", &all).ends(0).matches("solved").count(), all.lines().count());
}

#[test]
fn canon_and_minimize_give_reasons() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&format!("canon {CLASH}")).ends(1),
        format!("{CLASH} # row 1 has two 1s\n")
    );
    assert_eq!(
        folder.run(&format!("minimize {TWO_WAYS}")).ends(1),
        format!("{TWO_WAYS} # more than one solution\n")
    );
}

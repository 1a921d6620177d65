//! `audit`.

use serde_json::{Value, json};

use crate::harness::*;

fn reversed(grid: &str) -> String {
    grid.chars().rev().collect()
}

/// A sound record, and then one with each fault. Another that leaks comes last.
fn collection(folder: &Folder) -> Vec<String> {
    let others = folder.read("datasets/answers.csv");
    let other = |nth| others.lines().nth(nth).unwrap().split_once(',').unwrap();
    folder.write("train.txt", reversed(other(2).0));
    let rows = [
        (PUZZLE, SOLUTION),
        (&PUZZLE[1..], SOLUTION),
        (CLASH, SOLUTION),
        (TWO_WAYS, &folder.run(&format!("solve {TWO_WAYS}")).ends(0)[..81]),
        (other(1).0, SOLUTION),
        (PUZZLE, SOLUTION),
        (&reversed(PUZZLE), &reversed(SOLUTION)),
        (&format!("7{}", &PUZZLE[1..]), SOLUTION),
        other(2),
    ]
    .map(|(puzzle, answer)| format!("{puzzle},{answer}\r\n"));
    let rows = rows.iter().enumerate().map(|(nth, row)| format!("<p{nth}>,{row}"));
    ["name,puzzle,solution\r\n".into()].into_iter().chain(rows).collect()
}

#[test]
fn each_fault_is_named_by_its_file_its_line_and_its_id() {
    let folder = Folder::new();
    let rows = collection(&folder);
    folder.write("a.csv", rows.concat());
    let report = folder
        .run("audit a.csv --id name --against train.txt --json --clean ok.csv -o r.html")
        .json(1);
    let brief = |it: &Value| json!([it["kind"], it["line"], it["id"], it["other"]["line"]]);
    assert_eq!(
        Value::from_iter(report["findings"].as_array().unwrap().iter().map(brief)),
        json!([
            ["malformed", 3, "<p1>", null],
            ["invalid", 4, "<p2>", null],
            ["multiple-solutions", 5, "<p3>", null],
            ["wrong-answer", 6, "<p4>", null],
            ["exact-duplicate", 7, "<p5>", 2],
            ["isomorph", 8, "<p6>", 2],
            ["same-solution", 9, "<p7>", 2],
            ["leak", 10, "<p8>", 1],
        ])
    );
    assert_eq!(
        json!([report["records"], report["sound"], report["findings"][7]["other"]["file"]]),
        json!([9, 1, "train.txt"])
    );
    assert_eq!(folder.read("ok.csv"), rows[..2].concat());
    let page = folder.read("r.html");
    assert!(page.contains("(id &lt;p2&gt;)") && !page.contains("<p2>"));
    assert!(
        folder.run("audit ok.csv").ends(0).starts_with("ok.csv: Nothing is wrong in 1 record.")
    );
    assert_eq!(folder.run("audit ok.csv --json").json(0)["findings"], json!([]));
}

#[test]
fn duplicates_are_those_of_dedup_on_any_threads_and_the_page_does_not_grow() {
    let folder = Folder::new();
    for size in [4, 6, 9] {
        let make = |arguments: &str, input: &str| folder.pipe(arguments, input).ends(0);
        let grids = make(&format!("generate -n 300 --grids --size {size}"), "");
        let first = make("minimize --seed 1 --copies 2", &grids);
        let all = [&*first, &make("shuffle", &first), &first, &make("minimize --seed 2", &grids)]
            .concat();
        folder.write("all.txt", &all);
        let ran = folder.run("audit --json --sample 20 -j 1 all.txt");
        assert_eq!(ran, folder.run("audit --json --sample 20 -j 5 all.txt"));
        let (counts, mut left) = (&ran.json(1)["counts"], all.lines().count());
        for (kind, option) in
            [("exact-duplicate", "--exact"), ("isomorph", ""), ("same-solution", "--by solution")]
        {
            let kept = folder.run(&format!("dedup all.txt {option}")).ends(0).lines().count();
            assert_eq!(counts[kind], left - kept, "{kind} in {size}");
            left = kept;
        }
    }
    let size = |files: usize| {
        folder.run(&format!("audit --html --sample 0{}", " all.txt".repeat(files))).ends(1).len()
    };
    assert!(size(4) < size(1) + 200);
}

#[test]
fn labels_are_judged_by_their_order() {
    let folder = Folder::new();
    let generate = |(seed, grade)| {
        folder.run(&format!("generate -n 15 --seed {seed} --grade {grade}")).ends(0)
    };
    let graded = [(11, "easy"), (12, "hard"), (13, "diabolical")].map(generate);
    let labelled = |labels: [&str; 3], odd: &str| {
        let rows = graded
            .iter()
            .zip(labels)
            .flat_map(|(all, label)| all.lines().map(move |it| format!("{it},{label}\n")));
        let odd = format!("{},{odd}\n", &folder.read("datasets/hard.txt")[..81]);
        folder.pipe("audit --json --label 2 --sample all", String::from_iter(rows) + &odd).json(0)["labels"].take()
    };
    for (labels, has_own_order) in [
        (["Simple", "medium", "EXPERT"], true),
        (["9", "10", "11"], true),
        (["c", "b", "a"], false),
    ] {
        let (right, wrong) = (labelled(labels, labels[2]), labelled(labels, labels[0]));
        assert_eq!(
            Vec::from_iter((0..3).map(|nth| right["groups"][nth]["label"].as_str().unwrap())),
            labels
        );
        assert_eq!(
            json!([right["agreement"], right["mismatches"], right["odd_label"].is_null()]),
            json!([has_own_order.then_some(1.0), [], has_own_order])
        );
        assert_eq!(wrong["groups"][0]["grades"], json!([15, 0, 0, 1, 0]));
        assert_eq!(
            json!([wrong["mismatches"][0]["line"], wrong["mismatches"][1]]),
            json!([46, null])
        );
    }
    assert_eq!(labelled(["3", "2", "1"], "1")["agreement"], 0.0);
}

#[test]
fn the_sample_the_clues_and_the_symmetries_are_stated() {
    let folder = Folder::new();
    let puzzles = folder.run("generate -n 30 --symmetry rotate90 --clues 40").ends(0);
    let report = folder.pipe("audit --json --sample 7", &puzzles).json(0);
    assert_eq!(
        json!([report["rated"], report["ratable"], report["clues"]]),
        json!([7, 30, {"40": 30}])
    );
    assert_eq!(["rotate90", "rotate180", "none"].map(|it| &report["symmetries"][it]), [30, 30, 0]);
    assert!(folder.pipe("audit --sample 7", &puzzles).ends(0).contains("sample of 7 out of 30"));
}

#[test]
fn replies_and_ignored_kinds_are_no_findings() {
    let audit = |options: &str| {
        let rows = format!("puzzle,response\n{PUZZLE},{PUZZLE}\n{SOLUTION},{SOLUTION}\n");
        Folder::new().pipe(&format!("audit {options}"), rows)
    };
    assert!(audit("--ignore same-solution").ends(0).contains("seems to hold replies"));
    assert!(audit("--ignore same-solution --answers response").ends(1).contains("Wrong answer"));
}

#[test]
fn records_that_share_a_line_go_by_their_numbers() {
    let summary =
        Folder::new().pipe("audit", format!("{:?}", [SOLUTION, TWO_WAYS, SOLUTION])).ends(1);
    assert!(summary.contains("-, line 1, puzzle 3: the same as -, line 1\n"), "{summary}");
}

#[test]
fn an_input_that_cannot_be_read_leaves_no_report() {
    let folder = Folder::new();
    folder
        .run("audit datasets/easy.txt missing.txt -o r.html --clean ok.txt")
        .fails_with("missing.txt");
    folder
        .run("audit datasets/easy.txt --clean datasets/easy.txt")
        .fails_with("--clean would replace");
    folder.run("audit datasets/easy.txt -o datasets/easy.txt").fails_with("-o would replace");
    folder.run("audit datasets/answers.csv --label level").fails_with("no column");
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn clean_does_not_replace_a_file_of_against() {
    let folder = Folder::new();
    let (own, other) = (".".repeat(81) + "\n", "1".to_owned() + &".".repeat(80) + "\n");
    std::fs::write(folder.path("own.txt"), own).unwrap();
    std::fs::write(folder.path("other.txt"), &other).unwrap();
    folder.run("audit own.txt --against other.txt --clean other.txt").ends(2);
    assert_eq!(std::fs::read_to_string(folder.path("other.txt")).unwrap(), other);
}

//! `bench --rival`.

use serde_json::{Value, json};

use crate::harness::*;

/// The sheet of a rival on three puzzles, the second of which has no solution.
fn sheet(rival: &str, options: &str, status: i32) -> Value {
    let folder = Folder::new();
    folder.write("few.txt", lines(&[PUZZLE, CLASH, TWO_WAYS]));
    folder.write("rival.sh", rival);
    let command =
        format!("ninefold bench few.txt --json --runs 1 {options} --rival 'sh rival.sh {{}}'");
    folder.shell(&command).json(status)["solvers"][1].take()
}

#[test]
fn each_trap_is_what_it_says() {
    let folder = Folder::new();
    let table = folder.run("check --unique --all-reasons --append datasets/traps.csv").ends(1);
    for (trap, unit) in
        [("a row", "row "), ("a column", "column "), ("a box", " grid "), ("boxes", " grid ")]
    {
        let reasons = table
            .lines()
            .find_map(|line| line.split_once(&format!("in {trap} only,invalid,")))
            .unwrap()
            .1;
        assert!(reasons.split("; ").all(|reason| reason.contains(unit)), "{reasons}");
    }
    for line in table.lines().skip(1) {
        let has_none = line.contains("repeat") || line.contains(",no solution:");
        assert_eq!(
            line.contains(",invalid,") && !line.contains("more than one"),
            has_none,
            "{line}"
        );
    }
}

#[test]
fn a_right_rival_passes_whatever_it_says_of_no_solution() {
    let found = sheet("ninefold solve \"$1\"", "--timeout 60", 0);
    assert_eq!(json!([found["traps"]["right"], found["corpora"][0]["right"]]), json!([21, 3]));
    assert!(found["corpora"][0]["ns_per_puzzle"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_wrong_answer_is_shown_with_its_grid() {
    let found = sheet(
        &format!("ninefold solve | sed 's/^11.*/{SOLUTION}/; s/.* # .*//'"),
        "--timeout 60",
        1,
    );
    let paper = &found["corpora"][0];
    assert_eq!(
        json!([found["traps"]["failed"], paper["right"], paper["failures"][0]["puzzle"]]),
        json!([0, 2, CLASH])
    );
    assert_eq!(sheet("cat", "--timeout 60", 1)["traps"]["failed"], 11);
}

#[test]
fn a_crash_a_flood_or_a_miscount_is_traced_to_its_puzzle() {
    for (script, reason) in [
        ("echo oops >&2; kill -KILL $$", "crashed"),
        ("exec yes", "far more than a line"),
        ("exit 0", "0 lines for 1 puzzle"),
    ] {
        let found = sheet(
            &format!("if grep -q '^11' \"$1\"; then {script}; fi; ninefold solve"),
            "--timeout 60",
            1,
        );
        let failure = &found["corpora"][0]["failures"][0];
        assert!(
            failure["puzzle"] == CLASH && failure["reason"].as_str().unwrap().contains(reason),
            "{failure}"
        );
    }
    Folder::new().run("bench --rival no-such-solver").fails_with("cannot run");
}

#[test]
fn a_rival_that_hangs_is_ended_with_all_that_it_started() {
    let folder = Folder::new();
    // Each sleeper holds the pipe open, so `cat` ends only if all have.
    let script = format!(
        "{{ ninefold bench {PUZZLE} --runs 1 --timeout 0.02 --rival 'sleep 600 & sleep 600'; echo $?; }} 3>&1 | cat"
    );
    let report = eventually(move || folder.shell(&script)).ends(0);
    assert!(
        report.matches("did not end within 0.02 s").count() == 22 && report.ends_with("\n1\n"),
        "{report}"
    );
}

//! The same thing has the same spelling in every command.

use crate::harness::*;

#[test]
fn every_command_that_reports_takes_json() {
    let folder = Folder::new();
    for (command, other) in [
        ("check", "--table"),
        ("verify", "--table"),
        ("rate", "--table"),
        ("explain", "--table"),
        ("leaks --against datasets/answers.csv", "--table"),
        ("solve -q --report -", "--table"),
        ("solve", "--to"),
    ] {
        let run = |form: &str| folder.run(&format!("{command} datasets/answers.csv {form}"));
        let ran = run("--json");
        assert!(ran == run(&format!("{other} jsonl")) && ran.out.starts_with('{'), "{command}");
    }
    assert_eq!(folder.run(&format!("count --json {TWO_WAYS}")).json(0)["count"], 2);
}

#[test]
fn filter_takes_the_depths_that_generate_does() {
    let folder = Folder::new();
    let kept = folder.run("filter --depth 2..3 datasets/typical.txt").ends(0);
    let made =
        folder.run(&format!("generate --seed 2 --depth 2..3 -n {}", kept.lines().count())).ends(0);
    assert_eq!(kept, made);
}

#[test]
fn groups_of_grades_can_be_in_order_of_difficulty() {
    let labels = ["hard", "other", "diabolical", "Medium", "easy"];
    let rows = labels.map(|label| format!("{PUZZLE},{SOLUTION},{label}\n")).concat();
    let table = Folder::new().pipe("verify --group-by 3 --by-difficulty --table csv", rows).ends(0);
    let groups = Vec::from_iter(table.lines().skip(1).map(|row| row.split(',').next().unwrap()));
    assert_eq!(groups, ["easy", "Medium", "hard", "diabolical", "other"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_typist_is_told_of_a_second_solution() {
    use std::io::Read;

    let is_told = |puzzles: &str| {
        let ([mut screen, line], folder, mut shown) = (terminal(), Folder::new(), Vec::new());
        assert!(
            folder
                .command(&format!("solve {puzzles}"))
                .stderr(line)
                .output()
                .unwrap()
                .status
                .success()
        );
        // It ends with an error, once the other end is closed.
        _ = screen.read_to_end(&mut shown);
        String::from_utf8_lossy(&shown).contains("more than one solution")
    };
    assert!(is_told(TWO_WAYS) && !is_told(PUZZLE) && !is_told(&format!("{TWO_WAYS} {PUZZLE}")));
    assert_eq!(Folder::new().run(&format!("solve {TWO_WAYS}")).err, "");
}

//! Ratings on the scale of Sudoku Explainer.

use serde_json::{Value, json};

use crate::harness::*;

/// A puzzle of each rating, and then that rating.
const RATED: &str = include_str!("../library/scale/rated.txt");

fn with_ratings(ratings: &[&str]) -> String {
    let rows = RATED.lines().filter(|row| ratings.contains(&&row[82..]));
    lines(&rows.collect::<Vec<_>>())
}

#[test]
fn rate_gives_each_new_field_and_none_without_one_solution() {
    let input = lines(&[PUZZLE, SOLUTION, TWO_WAYS, CLASH]);
    let ran =
        Folder::new().pipe("rate --fields se,pearl,diamond,grade,te,guesses --table csv", input);
    let rows: Vec<_> = ran
        .ends(1)
        .lines()
        .map(|row| row.split(',').take(8).collect::<Vec<_>>().join(","))
        .collect();
    let header = "puzzle,se,pearl,diamond,grade,te,guesses,status";
    let expected = [
        header,
        "1,1.2,1.2,1.2,easy,0,0.0,valid",
        "2,,,,,0,0.0,solved",
        "3,,,,,,,valid",
        "4,,,,,,,invalid",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_cap_shows_as_a_plus_and_leaves_the_grade_open() {
    let ran = Folder::new()
        .pipe("rate --fields se,grade --se-cap 4.2 --table csv", with_ratings(&["4.2", "4.4"]));
    let table = ran.ends(0);
    assert!(table.contains("\n1,4.2,hard,valid") && table.contains("\n2,4.2+,,valid"), "{table}");
}

#[test]
fn results_are_the_same_on_any_threads_and_back_end() {
    let folder = Folder::new();
    folder.write(
        "mixed.txt",
        format!("{RATED}damaged\n{CLASH}\n{}", folder.read("datasets/easy.txt")),
    );
    for command in ["rate --fields se,pearl,te,guesses", "filter --se 3..8", "explain --ladder se"]
    {
        let expected = folder.run(&format!("{command} mixed.txt -j 1")).ends(2);
        assert_eq!(
            folder.run(&format!("{command} mixed.txt -j 5 --backend scalar")).ends(2),
            expected
        );
    }
}

#[test]
fn filter_takes_ranges_of_ratings_and_grades() {
    let kept = |options: &str| Folder::new().pipe(&format!("filter {options}"), RATED).ends(0);
    assert_eq!(kept("--se 7.2..7.4"), with_ratings(&["7.2", "7.3", "7.4"]));
    assert_eq!(kept("--se 9.."), with_ratings(&["9.0", "9.1", "9.2"]));
    assert_eq!(kept("--grade extreme"), kept("--se 9.."));
    assert_eq!(kept("--grade ..medium"), with_ratings(&["1.2", "1.5", "1.7", "2.0", "2.3"]));
    assert_eq!(kept("--grade hard --se ..2.6"), with_ratings(&["2.5", "2.6"]));
    assert_eq!(kept("--se 1.5.. --invert"), with_ratings(&["1.2"]));
}

#[test]
fn filter_drops_what_has_no_rating() {
    let ran = Folder::new().pipe("filter --se 0..", lines(&[CLASH, SOLUTION, TWO_WAYS, PUZZLE]));
    assert_eq!(ran.ends(0), lines(&[PUZZLE]));
}

#[test]
fn generate_keeps_the_attempts_that_filter_would() {
    let folder = Folder::new();
    let all = folder.run("generate -n 700 --seed 3").ends(0);
    for options in ["--se 7.2..8.3", "--grade medium"] {
        let kept = folder.pipe(&format!("filter {options}"), &all).ends(0);
        let made =
            folder.run(&format!("generate -n {} --seed 3 -j 3 {options}", kept.lines().count()));
        assert_eq!(made.ends(0), kept);
    }
}

#[test]
fn bad_ranges_and_caps_are_usage_errors() {
    let folder = Folder::new();
    for range in ["8..7", "7.25", "21", "7...8", "hard"] {
        folder.run(&format!("filter --se {range}")).fails_with("such as 7.0..8.5");
    }
    folder.run("filter --grade hard..easy").fails_with("such as medium..hard");
    folder.run("filter --grade easy --se 7..").fails_with("no rating within --se has that --grade");
    folder.run("rate --fields se --se-cap high").fails_with("such as 7.2");
    folder.run("generate --grids --grade easy").fails_with("cannot be used with");
    folder.run("rate --se-cap 7").fails_with("--se-cap needs");
}

#[test]
fn explain_shows_each_steps_rating_and_a_chains_links() {
    let page = Folder::new().pipe("explain --ladder se", with_ratings(&["6.6"])).ends(0);
    assert!(page.starts_with("Puzzle 1: valid, with one solution, rated 6.6 (pearl "), "{page}");
    let mut from_the_chain = page.lines().skip_while(|line| !line.contains(" 6.6  x-chain "));
    assert_eq!(from_the_chain.nth(1).unwrap().matches(" -> ").count(), 5, "{page}");
}

#[test]
fn explain_has_the_same_in_json() {
    let text = Folder::new().pipe("explain --ladder se --json", with_ratings(&["6.6"])).ends(0);
    let object: Value = serde_json::from_str(&text).unwrap();
    let chain = object["steps"]
        .as_array()
        .unwrap()
        .iter()
        .find(|step| step["technique"] == "x-chain")
        .unwrap();
    assert_eq!([&object["se"], &chain["score"]], [&json!(6.6); 2]);
    assert_eq!(chain["branches"][0][5]["causes"], json!([4]));
}

#[test]
fn explain_says_the_same_of_a_puzzle_with_no_rating_on_either_ladder() {
    let (folder, input) = (Folder::new(), lines(&[CLASH, SOLUTION, TWO_WAYS]));
    assert_eq!(folder.pipe("explain --ladder se", &input), folder.pipe("explain", &input));
}

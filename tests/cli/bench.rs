//! `bench`, and the signature of the built-in workload.

use ninefold::Backend;
use serde_json::Value;

use crate::harness::*;

/// Results in the first format, which every release must go on reading.
const FORMAT_1: &str = include_str!("bench-format-1.json");

/// These follow from the puzzles alone, and never change.
const ANSWERS: [&str; 3] = ["72d037c8cc418671", "cc80d7bd4a755f31", "711b6af1ff3b5e89"];
/// The total and the worst. These change when the search is changed on purpose.
const GUESSES: [(u64, u64); 3] = [(0, 0), (4835, 15), (18706, 68)];

#[test]
fn the_workload_has_one_signature_on_every_back_end() {
    for backend in Backend::supported() {
        let json = Folder::new().run(&format!("bench --json --runs 1 --backend {backend}")).ends(0);
        let report: Value = serde_json::from_str(&json).unwrap();
        let corpora = [0, 1, 2].map(|index| &report["corpora"][index]);
        assert_eq!(
            corpora.map(|corpus| corpus["checksum"].as_str().unwrap()),
            ANSWERS,
            "{backend}"
        );
        let total = |corpus: &Value| {
            (corpus["guesses_per_puzzle"].as_f64().unwrap() * 4500.0).round() as u64
        };
        assert_eq!(
            corpora.map(|corpus| (total(corpus), corpus["worst_guesses"].as_u64().unwrap())),
            GUESSES,
            "{backend}"
        );
    }
}

#[test]
fn a_saved_baseline_is_compared_or_refused() {
    let folder = Folder::new();
    let bench = |baseline: &str, options: &str| {
        folder.write("old.json", baseline);
        folder.run(&format!("bench --runs 1 --seed 3 --baseline old.json {options}"))
    };
    let table = bench(FORMAT_1, "").ends(0);
    assert_eq!(table.lines().filter(|line| line.ends_with('x')).count(), 3, "{table}");
    assert!(bench(FORMAT_1, "datasets/hard.txt").ends(0).ends_with("x\n"));
    bench(&FORMAT_1.replace(ANSWERS[0], "0"), "").ends(1);
    bench(FORMAT_1, "--limit 1").fails_with("--limit 2");
    bench("{\"format_version\": 2}", "").fails_with("newer");
    bench("[]", "").fails_with("not the output");
}

#[test]
fn a_damaged_corpus_is_not_timed() {
    Folder::new().pipe("bench -", lines(&[PUZZLE, "12"])).fails_with("line 2");
}

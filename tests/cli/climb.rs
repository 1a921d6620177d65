//! `generate --climb`

use std::collections::HashSet;

use crate::harness::*;

fn climb(options: &str) -> String {
    Folder::new().run(&format!("generate --climb {options}")).ends(0)
}

#[test]
fn a_seed_gives_the_same_puzzles_everywhere_and_for_good() {
    let made = climb("--se 9.. -n 6 --seed 4 -j 1");
    assert_eq!(climb("--se 9.. -n 6 --seed 4 -j 3 --backend scalar"), made);
    assert!(made.starts_with(&climb("--se 9.. -n 2 --seed 4")));
    assert_eq!(
        made.lines().last(),
        Some("3..5......5..4...8.....3.4....8...7..24.1...9.8...6...9.....6....7..8.1....2....5")
    );
}

#[test]
fn the_puzzles_are_minimal_distinct_and_in_the_range() {
    let folder = Folder::new();
    for range in ["--se 9..", "--se 8.4..8.5", "--grade easy"] {
        let made = climb(&format!("{range} -n 8"));
        assert_eq!(folder.pipe(&format!("filter {range}"), &made).ends(0), made);
        assert_eq!(folder.pipe("minimize", &made).ends(0), made);
        assert_eq!(folder.pipe("canon", &made).ends(0).lines().collect::<HashSet<_>>().len(), 8);
    }
}

#[test]
fn the_puzzles_keep_to_the_symmetry_and_the_clues() {
    let made = climb("--se 8.5.. -n 8 --symmetry rotate180 --clues 26..28 --with-solution");
    assert_eq!(Folder::new().pipe("verify", &made).ends(0).lines().count(), 9);
    for line in made.lines() {
        let pattern: Vec<_> = line.bytes().take(81).map(|cell| cell != b'.').collect();
        assert!(pattern.iter().eq(pattern.iter().rev()), "{line}");
        assert!((26..=28).contains(&pattern.iter().filter(|&&is_clue| is_clue).count()), "{line}");
    }
}

#[test]
fn it_needs_a_range_and_takes_no_pattern() {
    let folder = Folder::new();
    folder.run("generate --climb").fails_with("give --se or --grade");
    let on_a_pattern = format!("generate --climb --se 9.. --pattern {}", "x".repeat(81));
    folder.run(&on_a_pattern).fails_with("cannot be used with");
}

#[test]
fn it_gives_up_on_a_range_that_it_cannot_reach() {
    let hopeless = "generate --climb --se 9.. --clues 81";
    Folder::new().run(hopeless).fails_with("100 attempts in a row");
}

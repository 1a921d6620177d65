//! Selecting by technique, and the fields `se_technique` and `automorphisms`.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::harness::*;

fn objects(ran: Ran) -> Vec<Value> {
    ran.ends(0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_field_and_the_filter_go_by_the_hardest_step_of_the_explanation() {
    let folder = Folder::new();
    let rated = objects(folder.run("rate --json --fields se_technique datasets/typical.txt"));
    let explained = objects(folder.run("explain --json --ladder se datasets/typical.txt"));
    let mut by_technique = BTreeMap::<_, String>::new();
    for (rated, explained) in rated.iter().zip(&explained) {
        let hardest =
            explained["steps"].as_array().unwrap().iter().find(|it| it["score"] == explained["se"]);
        assert_eq!(rated["se_technique"], hardest.unwrap()["technique"]);
        *by_technique.entry(rated["se_technique"].as_str().unwrap()).or_default() +=
            &lines(&[explained["grid"].as_str().unwrap()]);
    }
    assert!(by_technique.len() > 15);
    let one_of_each = String::from_iter(by_technique.values().map(|puzzles| &puzzles[..82]));
    for (technique, puzzles) in &by_technique {
        let kept = folder
            .pipe(&format!("filter --technique {technique}"), one_of_each.clone() + puzzles)
            .ends(0);
        assert_eq!(kept, puzzles[..82].to_owned() + puzzles, "{technique}");
    }
}

#[test]
fn generate_makes_puzzles_of_a_technique() {
    let folder = Folder::new();
    let made = folder.run("generate -n 2 --technique x-wing").ends(0);
    let rated = objects(folder.pipe("rate --json --fields se_technique", made));
    assert!(rated.len() == 2 && rated.iter().all(|it| it["se_technique"] == "x-wing"));
    folder
        .run("generate --technique x-wing --grade easy")
        .fails_with("within --grade has that --technique");
}

/// Tries every way to move the cells.
fn automorphisms(grid: &[u8]) -> usize {
    let trios = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let line = |nth: usize, at: usize| {
        3 * trios[nth % 6][at / 3] + trios[nth / [6, 36, 216][at / 3] % 6][at % 3]
    };
    let orders =
        Vec::from_iter((0..1296).map(|nth| std::array::from_fn::<_, 9, _>(|at| line(nth, at))));
    let keeps = |rows: &[usize; 9], columns: &[usize; 9], [down, across]: [usize; 2]| {
        let mut names = [0; 16];
        names[usize::from(b'.' % 16)] = b'.';
        (0..81).all(|cell| {
            let name = &mut names
                [usize::from(grid[rows[cell / 9] * down + columns[cell % 9] * across] % 16)];
            *name = if *name == 0 && grid[cell] != b'.' { grid[cell] } else { *name };
            *name == grid[cell]
        })
    };
    let ways = |steps| {
        orders
            .iter()
            .map(|rows| orders.iter().filter(|it| keeps(rows, it, steps)).count())
            .sum::<usize>()
    };
    ways([9, 1]) + ways([1, 9])
}

#[test]
fn automorphisms_are_those_that_a_plain_search_finds() {
    // The grid with the most, which are 648.
    let most = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    let without = |is_gone: &dyn Fn(usize, char) -> bool| {
        String::from_iter(
            most.char_indices().map(|(at, digit)| if is_gone(at, digit) { '.' } else { digit }),
        )
    };
    let grids = [
        most.into(),
        without(&|_, digit| digit == '1'),
        without(&|at, _| at < 9 || at % 9 == 0),
        without(&|at, _| at % 10 == 0),
        PUZZLE.into(),
        SOLUTION.into(),
    ];
    let expected = grids.each_ref().map(|grid| automorphisms(grid.as_bytes()));
    assert!(
        expected[0] == 648 && expected[1..4].iter().all(|&count| count > 1) && expected[4] == 1
    );
    let folder = Folder::new();
    let disguised = folder.pipe("shuffle", grids.join("\n") + "\n" + TWO_WAYS).ends(0);
    let rated = objects(folder.pipe("rate --json --fields automorphisms", disguised));
    assert_eq!(Vec::from_iter(rated[..6].iter().map(|it| it["automorphisms"].clone())), expected);
    assert!(rated[6]["automorphisms"].is_null());
}

//! No grid disappears in silence, whatever is done to the lines of a file.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

/// What stands above the records, one record, and what stands below.
type Form = (&'static str, fn(&str) -> String, &'static str);

const FORMS: [Form; 13] = [
    ("", |grid| format!("{grid}\n"), ""),
    ("", |grid| format!("{grid} ED=1.2/1.2/1.2\n"), ""),
    ("", |grid| format!("{grid} {FULL}\n"), ""),
    ("puzzle,solution\n", |grid| format!("{grid},{FULL}\n"), ""),
    ("id;puzzle;level\n", |grid| format!("17;{grid};easy\n"), ""),
    ("", |grid| joined(grid, ",", "0") + "\n", ""),
    ("", |grid| block(grid) + "\n", ""),
    ("", |grid| format!("Grid 1\n{}", rows(grid, |_, row| joined(row, " ", "0"))), ""),
    ("", |grid| format!("5\n{}\n", block(grid).replace('.', " ")), ""),
    ("", |grid| format!("{{\"id\": 1, \"puzzle\": \"{grid}\"}}\n"), ""),
    ("{\"puzzles\": [\n", |grid| format!(" {{\n  \"puzzle\": \"{grid}\"\n }},\n"), "]}\n"),
    ("<opensudoku>\n", |grid| format!("<game data=\"{grid}\"/>\n"), "</opensudoku>\n"),
    ("const all = [\n", |grid| format!("  [\"{grid}\",\n   \"{FULL}\"],\n"), "];\n"),
];

fn puzzles() -> Vec<&'static str> {
    include_str!("../../../../tests/cases/puzzles.txt").lines().collect()
}

/// Whether every one of the `grids` is read, or else something is reported.
fn accounts_for(text: &str, grids: &[&str]) -> bool {
    let (records, refusal) = read_in_pieces(text.as_bytes(), usize::MAX, &Options::default());
    let read: Result<Vec<_>, _> = records.iter().map(|it| it.2.map(|it| it.to_string())).collect();
    refusal.is_some()
        || read.map_or(true, |read| grids.iter().all(|it| read.contains(&it.to_string())))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, cases: 2000, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn a_lost_line_end_hides_no_grid((above, write, below) in select(&FORMS[..]), at in any::<Index>()) {
        let grids = &puzzles()[..4];
        let mut text = format!("{above}{}{below}", String::from_iter(grids.iter().map(|it| write(it))));
        let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        text.remove(*at.get(&ends));
        prop_assert!(accounts_for(&text, grids), "{}", text);
    }

    #[test]
    fn a_grid_that_is_spliced_in_is_read_or_reported(
        (above, write, below) in select(&FORMS[..]),
        (_, other, _) in select(&FORMS[..]),
        words in select(&["", "See also ", "Total: "][..]),
        at in any::<Index>(),
    ) {
        let grids = &puzzles()[..4];
        let text = format!("{above}{}{below}", String::from_iter(grids[1..].iter().map(|it| write(it))));
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        let spliced = format!("{words}{}", other(grids[0]));
        // Within another record, rows that are stripped of their frame are mere numbers.
        prop_assume!(!other(grids[0]).starts_with("5\n"));
        lines.insert(at.index(lines.len() + 1), &spliced);
        prop_assert!(accounts_for(&lines.concat(), grids), "{}", lines.concat());
    }

    /// The grids whose lines all remain must be accounted for, and no new one may appear.
    #[test]
    fn lost_lines_hide_no_grid_and_make_none(
        (above, write, below) in select(&FORMS[..]),
        at in any::<Index>(),
        count in 1_usize..12,
    ) {
        let grids = &puzzles()[..4];
        let parts = [above.into()].into_iter().chain(grids.iter().map(|it| write(it))).chain([below.into()]);
        let parts: Vec<String> = parts.collect();
        let mut lines: Vec<_> = (parts.iter().enumerate())
            .flat_map(|(nth, part)| part.split_inclusive('\n').map(move |line| (nth, line)))
            .collect();
        let start = at.index(lines.len());
        let lost: Vec<_> = lines.drain(start..lines.len().min(start + count)).map(|it| it.0).collect();
        let whole: Vec<_> = (0..4).filter(|nth| !lost.contains(&(nth + 1))).map(|nth| grids[nth]).collect();
        let text = String::from_iter(lines.iter().map(|it| it.1));
        prop_assert!(accounts_for(&text, &whole), "{}", text);
        // A cut as long as a record leaves rows that no reader could tell from one grid's.
        if count != write(A).lines().count() && !write(A).starts_with("5\n") {
            let (records, _) = read_in_pieces(text.as_bytes(), usize::MAX, &Options::default());
            let mut read = records.iter().filter_map(|it| it.2.ok()).map(|it| it.to_string());
            prop_assert!(read.all(|it| it == FULL || grids.contains(&&*it)), "{}", text);
        }
    }
}

#[test]
fn two_cut_grids_do_not_merge() {
    let grids = puzzles();
    for (pair, rows) in grids.windows(2).flat_map(|pair| (1..9).map(move |rows| (pair, rows))) {
        let text = format!(
            "{}\n{}\n{}",
            block(A),
            &block(pair[0])[..10 * rows],
            &block(pair[1])[10 * rows..]
        );
        assert!(read(&text)[1].contains(": "), "{text}");
    }
}

#[test]
fn json_has_no_place_where_a_puzzle_is_not_seen() {
    let later = format!("{{\"puzzle\": \"{A}\", \"solution\": \"{FULL}\"}}\n");
    assert!(
        read(format!("{{\"solution\": \"{FULL}\"}}\n{later}"))[1].contains("first record lacks")
    );
    let cells = joined(B, ",", "0");
    for other in [format!("[{cells}]"), format!("[{{\"other\": \"{B}\"}}]"), format!("\"try {B}\"")]
    {
        assert_refuses(format!("{{\"puzzles\": [{later}], \"daily\": {other}}}"), "several places");
    }
    assert_reads(&format!("le\": \"{A}\"}},\n[\n\"{B}\"\n]\n"), &[A, B]);
}

use super::*;

fn numbered(number: u64, grid: &str, strip: bool) -> String {
    let row = |_, row: &str| if strip { row.trim_end_matches('.') } else { row }.replace('.', " ");
    format!("{number}\n{}\n", rows(grid, row))
}

fn drawn(grid: &str, upright: &str, rule: &str) -> String {
    rows(grid, |index, row| {
        let thirds = [0, 3, 6].map(|at| joined(&row[at..at + 3], " ", "."));
        let rule = if index == 3 || index == 6 { format!("{rule}\n") } else { String::new() };
        format!("{rule}{}", thirds.join(upright))
    })
}

fn sheet(grid: &str, delimiter: &str) -> String {
    rows(grid, |_, row| joined(row, delimiter, ""))
}

/// `text` with its line of this index replaced by any number of others.
fn edit(text: &str, index: usize, lines: &[&str]) -> String {
    let mut all: Vec<_> = text.lines().collect();
    all.splice(index..=index, lines.iter().copied());
    all.join("\n") + "\n"
}

fn numbers(text: &str) -> Vec<Option<u64>> {
    read_in_pieces(text.as_bytes(), usize::MAX, &Options::default())
        .0
        .iter()
        .map(|entry| entry.1)
        .collect()
}

#[test]
fn blocks_may_be_parted_by_anything_or_nothing() {
    for gap in ["", "\n", "\n\n\n", "=========\n", "---------\n", "# next\n", "Another one\n"] {
        assert_reads(&[A, B, FULL].map(block).join(gap), &[A, B, FULL]);
    }
    assert_reads(&format!("2\n{}\n{}", block(A), block(B)), &[A, B]);
    assert_reads(&format!("[Puzzle]\n{}[State]\n{}", block(A), block(FULL)), &[A]);
}

#[test]
fn nine_dashes_are_a_row_where_blanks_are_dashes() {
    assert_reads(&[SPARSE, A].map(|grid| block(grid).replace('.', "-")).join("\n"), &[SPARSE, A]);
    assert_reads(&drawn(A, "", "---------").replace(' ', ""), &[A]);
}

#[test]
fn drawn_grids_read_in_any_style() {
    for (upright, rule) in [
        (" | ", "------+-------+------"),
        (" │ ", "──────┼───────┼──────"),
        ("  ", ""),
        ("|", "-----------"),
    ] {
        assert_reads(
            &[A, SPARSE, B].map(|grid| drawn(grid, upright, rule)).join("\n"),
            &[A, SPARSE, B],
        );
    }
    let labelled = rows(A, |index, row| {
        format!("{} | {}", char::from(b'A' + index as u8), joined(row, " ", "."))
    });
    assert_reads(&format!("    1 2 3 4 5 6 7 8 9\n  +------------------\n{labelled}"), &[A]);
    assert_reads(&rows(A, |_, row| format!("| {} |", joined(row, " | ", " "))), &[A]);
}

#[test]
fn sheets_read_with_empty_cells_labels_and_gaps() {
    for d in [",", ";", "\t"] {
        assert_reads(&sheet(SPARSE, d), &[SPARSE]);
        assert_reads(
            &[A, B, A].map(|grid| sheet(grid, d)).join(&format!("{}\n", d.repeat(8))),
            &[A, B, A],
        );
        let labelled = rows(SPARSE, |index, row| format!("{}{d}{}", index + 1, joined(row, d, "")));
        assert_reads(&format!("{d}{}\n{labelled}", joined("123456789", d, "")), &[SPARSE]);
        assert_reads(&format!("{}\n{}", joined("ABCDEFGHI", d, ""), sheet(A, d)), &[A]);
        assert_reads(&format!("{}\n{}", joined("012345678", d, ""), sheet(A, d)), &[A]);
    }
    let unclear = format!(",,,,,,,,\n{}", sheet(SPARSE, ","));
    assert!(read(unclear)[0].contains("unclear where the grid starts"));
}

#[test]
fn titles_give_numbers() {
    let text = format!("Grid 07\n{}Puzzle #3:\n{}\n{}", block(A), block(B), block(A));
    assert_reads(&text, &[A, B, A]);
    assert_eq!(numbers(&text), [Some(7), Some(3), None]);
}

#[test]
fn a_damaged_block_is_one_record_wherever_it_stands() {
    let cases: [(&[&str], usize, &str); 6] = [
        (&["1234567890"], 4, "row has 10 cells, expected 9"),
        (&["12345678"], 4, "row has 8 cells, expected 9"),
        (&["1234q6789"], 4, "'q' is not a digit or a blank"),
        (&[], 0, "grid has 8 rows, expected 9"),
        (&["1........", "2........"], 0, "grid has 10 rows, expected 9"),
        (&["oops, a note"], 0, "a stray line breaks the grid"),
    ];
    for (lines, offset, cause) in cases {
        let damaged = edit(&block(A), 4, lines);
        let at = |line: usize| format!("{}: {cause}", line + offset);
        assert_reads(&format!("{damaged}\n{}", block(B)), &[&at(1), B]);
        assert_reads(&format!("{}\n{damaged}\n{}", block(B), block(FULL)), &[B, &at(11), FULL]);
        assert_reads(&format!("{}\n{damaged}", block(B)), &[B, &at(11)]);
    }
}

#[test]
fn two_short_blocks_do_not_make_a_grid() {
    let text = format!("{}\n{}\n{}", block(B), &block(A)[..40], &block(A)[..50]);
    assert_reads(&text, &[B, "11: a stray line breaks the grid"]);
}

#[test]
fn numbered_grids_are_read_by_position() {
    for strip in [false, true] {
        let text = [(7, SPARSE), (7, A), (1234, FULL), (2, SPARSE)]
            .map(|(number, grid)| numbered(number, grid, strip))
            .concat();
        assert_reads(&text, &[SPARSE, A, FULL, SPARSE]);
        assert_eq!(numbers(&text), [7, 7, 1234, 2].map(Some));
        assert_reads(
            &(numbered(1, FULL, strip) + numbered(2, A, strip).strip_suffix('\n').unwrap()),
            &[FULL, A],
        );
    }
}

#[test]
fn after_a_damaged_numbered_grid_the_next_is_whole() {
    let cases: [(usize, &[&str], usize, &str); 6] = [
        (4, &["1234567891"], 4, "row has 10 cells, expected 9"),
        (4, &["12 q"], 4, "'q' is not a digit or a blank"),
        (4, &[], 0, "grid has 8 rows, expected 9"),
        (4, &["1 2", "3 4"], 0, "grid has 10 rows, expected 9"),
        (0, &[], 0, "expected a puzzle number alone on a line"),
        (0, &["no. x"], 0, "expected a puzzle number alone on a line"),
    ];
    for (strip, (index, lines, offset, cause)) in
        cases.into_iter().flat_map(|case| [(false, case), (true, case)])
    {
        let damaged = edit(&numbered(2, A, strip), index, lines);
        let at = |line: usize| format!("{}: {cause}", line + offset);
        let [first, last] = [B, SPARSE].map(|grid| numbered(9, grid, strip));
        assert_reads(&format!("{first}{damaged}{last}"), &[B, &at(12), SPARSE]);
        let records = read(format!("{damaged}{first}{last}"));
        assert!(records[0].ends_with(cause) && records[1..] == [B, SPARSE], "{records:?}");
    }
    let short = edit(&numbered(2, A, false), 4, &[]);
    let eight = |line| format!("{line}: grid has 8 rows, expected 9");
    assert_reads(
        &format!("{short}{short}{}{short}", numbered(3, B, false)),
        &[&eight(1), &eight(11), B, &eight(32)],
    );
}

#[test]
fn rows_that_look_like_numbers_do_not_put_later_records_out_of_step() {
    let grid = "................12..3..4........34....5...6...1......7..4...36..8.12....7........";
    let sound = [2, 3, 4].map(|number| numbered(number, grid, true)).concat();
    let first = numbered(1, grid, true);
    assert_reads(&(first.trim_end().to_owned() + "\n" + &sound), &[grid; 4]);
    let records = read(edit(&first, 0, &["No. 1"]) + &sound);
    assert_eq!(records[1..], [grid; 3]);
}

#[test]
fn grids_as_editors_and_programs_leave_them() {
    let padded = rows(A, |_, row| row.replace('.', "0") + " ");
    assert_reads(&format!("Grid 01\n{padded}Grid 02\n{padded}"), &[A, A]);
    assert_reads(&[A, B, A].map(|grid| drawn(grid, "|", "---+---+---")).concat(), &[A, B, A]);
    assert_reads(
        &format!(
            "[2024 collection]\n{}",
            rows(A, |_, row| format!("[{}]", joined(row, ", ", "0")))
        ),
        &[A],
    );
    assert_reads(
        &format!("[{}]\n", rows(A, |_, row| format!(" [{}]", joined(row, " ", "0"))).trim()),
        &[A],
    );
    let labelled = rows(A, |index, row| format!("{},{},", index + 1, joined(row, ",", "")));
    assert_reads(&format!("Monday,,,,,,,,,,\n,,,,,,,,,,\n,1,2,3,4,5,6,7,8,9,\n{labelled}"), &[A]);
}

#[test]
fn a_tenth_row_or_a_garbled_gap_damages_one_numbered_grid() {
    let next = numbered(2, B, false);
    let doubled = edit(&numbered(1, SPARSE, false), 2, &["1        "; 2]);
    assert_reads(&(doubled + &next), &["1: grid has 10 rows, expected 9", B]);
    let garbled = edit(&numbered(1, A, false), 10, &["?"]);
    assert_reads(&(garbled + &next), &["1: grid has 10 rows, expected 9", B]);
    let unnumbered = edit(&next, 0, &["?"]);
    let records = read(numbered(1, A, true) + &numbered(1, SPARSE, true) + &unnumbered);
    assert_eq!(records, [A, SPARSE, "23: expected a puzzle number alone on a line"]);
}

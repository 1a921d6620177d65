//! Pencil marks, in every form and command.

use crate::harness::*;

/// The puzzle with digits put back until no cell is a given.
fn sukaku(folder: &Folder) -> String {
    let marks = folder.pipe("convert --to candidates", PUZZLE).ends(0);
    folder.pipe("minimize", marks).ends(0).trim().into()
}

/// Every candidate in every cell but the first, which has none.
fn stuck() -> String {
    ".".repeat(9) + &"123456789".repeat(80)
}

#[test]
fn they_stand_among_plain_puzzles_and_read_back() {
    let folder = Folder::new();
    let (marks, stuck) = (sukaku(&folder), stuck());
    let input = lines(&[PUZZLE, &marks, &stuck, CLASH, &"123456789".repeat(81)]);
    assert_eq!(folder.pipe("count --limit 2", &input).ends(0), "1\n1\n0\n0\n2+\n");
    let table = folder.pipe("check --unique --table csv", &input).ends(1);
    let codes: Vec<_> = table.lines().skip(1).map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(codes, ["", "", "no-digit", "duplicate", "multiple-solutions"]);
    assert_eq!(folder.pipe("filter --unique", &input).ends(0), lines(&[PUZZLE, &marks]));
    let solved = folder.pipe("solve", &input).ends(1);
    assert!(solved.starts_with(&format!("{SOLUTION}\n{SOLUTION}\n{stuck} # no solution")));
    assert_eq!(folder.pipe("count", solved).ends(0), "1\n1\n0\n0\n1\n");
    assert_eq!(folder.pipe("solve --all", &marks).ends(0), format!("1 {SOLUTION}\n"));
}

#[test]
fn every_layout_that_holds_them_gives_them_back() {
    let folder = Folder::new();
    let input = lines(&[&sukaku(&folder), &stuck()]).repeat(200);
    let mut ways = ["line", "pencil", "csv", "jsonl"].map(|to| format!("--to {to} -o f")).to_vec();
    ways.extend(cfg!(feature = "columnar").then(|| "-o f.parquet".into()));
    for way in ways {
        folder.pipe(&format!("convert {way}"), &input).ends(0);
        let file = way.rsplit(' ').next().unwrap();
        assert!(folder.run(&format!("convert --to candidates {file}")).ends(0) == input, "{way}");
        let parts = [1, 2].map(|k| folder.run(&format!("count --shard {k}/2 {file}")).ends(0));
        assert_eq!(parts.concat(), "1\n0\n".repeat(200), "{way}");
    }
}

#[test]
fn drawings_are_read_as_forums_print_them() {
    let folder = Folder::new();
    let expected = folder.pipe("convert --to candidates", PUZZLE).ends(0);
    let ours = folder.pipe("convert --to pencil", PUZZLE).ends(0);
    let rows: Vec<_> = ours.lines().filter(|line| line.starts_with('|')).collect();
    let framed = |top: &str, middle: &str, bottom: &str| {
        let bands: Vec<_> = rows.chunks(3).map(lines).collect();
        format!("{top}{}{bottom}", bands.join(middle))
    };
    let drawings = [
        framed(".------.-----.-----.\n", ":------+-----+-----:\n", "'------'-----'-----'\n"),
        framed(
            "After the basics:\n *------------*\n",
            " |----+---+---|\n",
            " *------------*\nAny hint?\n",
        ),
        framed("", "\n", "").replace('|', ""),
        framed("┌───┬───┬───┐\n", "├───┼───┼───┤\n", "└───┴───┴───┘\n").replace('|', "│"),
        ours.replace('\n', "\r\n"),
        ours.replace('|', "!")
            .replace('5', "５")
            .lines()
            .map(|line| format!("> {line}\n"))
            .collect(),
        ours.replace(" 6 ", " *6a ").replace(" 13", " 1-3")
            + "Naked Triple: 1,5,6 in r1c5,r3c4 => r2c5<>1\n",
        format!("1 2 3 4 5 6 7 8 9\n{ours}"),
        ('A'..).zip(&rows).map(|(label, row)| format!("{label} {row}\n")).collect(),
        expected
            .trim()
            .as_bytes()
            .chunks(9)
            .enumerate()
            .map(|(nth, cell)| {
                format!(
                    "{}{}",
                    String::from_utf8_lossy(cell),
                    if nth % 9 == 8 { "\n" } else { " " }
                )
            })
            .collect(),
        rows.concat().replace('|', "") + "\n",
    ];
    for drawing in drawings {
        let twice = format!("{drawing}\n{drawing}");
        assert_eq!(folder.pipe("convert", &twice).ends(0), expected.repeat(2), "{drawing}");
        let copied = folder.pipe("filter", twice).ends(0);
        assert_eq!(folder.pipe("convert", copied).ends(0), expected.repeat(2), "{drawing}");
    }
}

#[test]
fn no_puzzle_beside_a_drawing_is_lost() {
    let folder = Folder::new();
    let written = |to| folder.pipe(&format!("convert --to {to}"), PUZZLE).ends(0) + "\n";
    let all = ["line", "pencil", "candidates", "block", "matrix", "pretty"].map(written).concat();
    let input = format!("{}{all}{}\n1 2 3\n", written("pencil"), &PUZZLE[3..]);
    let counts = folder.pipe("count", input).ends(2);
    assert!(counts.starts_with(&"1\n".repeat(7)) && counts.contains("78 cells"), "{counts}");
    assert_eq!(folder.pipe("count --from pencil", all).ends(0), "1\n".repeat(6));
}

#[test]
fn numbers_and_typos_are_not_taken_for_pencil_marks() {
    let folder = Folder::new();
    let with_numbers = format!("{PUZZLE} 23 24 25 26 1 1 1 1\n").repeat(9);
    let titled = format!("Clues 23 24 25 26 27 28 29 34\n{}", lines(&[PUZZLE; 9]));
    for input in [with_numbers, titled] {
        assert_eq!(folder.pipe("count", input).ends(0), "1\n".repeat(9));
    }
    let typos = folder.pipe("solve --to matrix", PUZZLE).ends(0).replacen('7', "17", 3);
    folder.pipe("check", typos).ends(2);
}

#[test]
fn damage_stays_in_its_record() {
    let folder = Folder::new();
    let (line, drawn) =
        (sukaku(&folder) + "\n", folder.pipe("convert --to pencil", PUZZLE).ends(0) + "\n");
    let row = format!("{}\n", drawn.lines().nth(2).unwrap());
    let cases = [
        (&line, line[1..].into(), "728 characters, expected 729"),
        (&line, format!("9{}", &line[1..]), "not in its own place"),
        (&drawn, drawn.replace(&row, ""), "grid has 8 rows"),
        (&drawn, drawn.replace(&row, &row.repeat(2)), "grid has 10 rows"),
        (&drawn, drawn.replace(&row, &row.replacen("6", "", 1)), "row has 8 cells"),
        (&drawn, drawn.replace(&row, &row.replacen("6", "61", 1)), "not a list of candidates"),
    ];
    for (sound, damaged, cause) in cases {
        for (input, place) in [([&damaged, sound, sound], 0), ([sound, &damaged, sound], 1)] {
            let out = folder.pipe("count", input.map(String::as_str).concat()).ends(2);
            let mut counts: Vec<_> = out.lines().collect();
            assert!(counts.remove(place).contains(cause) && counts == ["1", "1"], "{cause}: {out}");
        }
    }
}

#[test]
fn answers_are_graded_against_the_marks() {
    let (folder, other) =
        (Folder::new(), SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2"));
    let marks = sukaku(&folder);
    for input in [
        format!("solution,puzzle\n{SOLUTION},{marks}\n{other},{marks}\n"),
        [SOLUTION, &other]
            .map(|it| format!("{{\"puzzle\":\"{marks}\",\"answer\":\"{it}\"}}\n"))
            .concat(),
    ] {
        let table = folder.pipe("verify --fields cells_correct --table csv", input).ends(1);
        let rows: Vec<_> = table.lines().collect();
        assert!(
            rows[1].starts_with("1,81,solved") && rows[2].starts_with("2,63,invalid"),
            "{table}"
        );
        assert!(rows[2].ends_with("ruled-out"), "{table}");
    }
}

#[test]
fn a_grid_written_as_its_own_marks_is_rated_and_explained_alike() {
    let folder = Folder::new();
    let plain: Vec<_> =
        folder.read("datasets/typical.txt").lines().take(40).map(String::from).collect();
    let cell = |cell| {
        "123456789".chars().map(move |digit| if cell == '.' || cell == digit { digit } else { '.' })
    };
    let marks: Vec<String> =
        plain.iter().map(|grid| grid.chars().flat_map(cell).collect()).collect();
    let both =
        |command| [&plain, &marks].map(|input| folder.pipe(command, input.join("\n")).ends(0));
    let [own, found] = both("rate --fields clues,solutions,depth,technique,se,te");
    assert_eq!(found, own);
    let [own, found] = both("filter --se 3.. --clues 24..").map(|kept| kept.lines().count());
    assert!(found == own && own > 0);
    for command in ["explain --json", "explain --json --ladder se"] {
        let [own, found] = both(command);
        assert_eq!(marks.iter().zip(&plain).fold(found, |text, (a, b)| text.replace(a, b)), own);
    }
}

#[test]
fn only_marks_that_can_take_no_digit_back_are_minimal() {
    let folder = Folder::new();
    let input = folder.pipe("convert --to candidates", PUZZLE).ends(0)
        + &lines(&[&sukaku(&folder), &stuck()]);
    let table = folder.pipe("rate --fields minimal,backdoor,guesses --table csv", &input).ends(1);
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split(",-,").next().unwrap()).collect();
    assert_eq!(rows[..2], ["1,false,,,valid,", "2,true,,,valid,"]);
    let text = folder.pipe("explain", stuck()).ends(1);
    assert!(
        text.contains("row 1, column 1 has no possible digit\n+--") && text.contains("| () "),
        "{text}"
    );
}

#[test]
fn bench_gives_a_puzzle_the_same_checksum_in_either_form() {
    let folder = Folder::new();
    folder.write("plain", PUZZLE);
    folder.run("convert --to candidates plain -o marks").ends(0);
    let checksum = |file| {
        let json = folder.run(&format!("bench --runs 1 --json {file}")).ends(0);
        json.lines().find(|line| line.contains("checksum")).unwrap().to_owned()
    };
    assert_eq!(checksum("marks"), checksum("plain"));
}

#[test]
fn a_command_that_cannot_take_them_says_so() {
    let folder = Folder::new();
    let drawn = folder.pipe("convert --to pencil", PUZZLE).ends(0);
    for command in ["canon", "dedup", "shuffle", "expand", "neighbours", "convert --to block"] {
        for input in [stuck(), drawn.clone(), lines(&[SOLUTION, &stuck()])] {
            folder.pipe(command, input).fails_with("pencil marks");
        }
    }
}

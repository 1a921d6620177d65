//! `check`, `solve` and `count`.

use crate::harness::*;

fn mixed() -> String {
    lines(&[PUZZLE, CLASH, SOLUTION, &PUZZLE[1..], TWO_WAYS])
}

#[test]
fn check_writes_a_row_for_every_record() {
    let ran = Folder::new().pipe("check", mixed());
    assert_eq!(ran.err, "ninefold: -: line 4: grid has 80 cells, expected 81\n");
    let table = [
        "Puzzle    Status     Reason",
        "1         valid",
        "2         invalid    row 1 has two 1s",
        "3         solved",
        "4         malformed  line 4: grid has 80 cells, expected 81",
        "5         valid",
    ];
    assert_eq!(ran.ends(2), lines(&table));
}

#[test]
fn machine_tables_add_file_line_and_code() {
    let table = |form: &str| {
        Folder::new()
            .pipe(&format!("check --unique --table {form}"), format!("#\n{TWO_WAYS}\n"))
            .ends(1)
    };
    let csv = "puzzle,status,reason,file,line,code\n1,invalid,more than one solution,-,2,multiple-solutions\n";
    assert_eq!(table("csv"), csv);
    assert_eq!(table("tsv"), csv.replace(',', "\t"));
    let json = r#"{"puzzle":1,"status":"invalid","reason":"more than one solution","file":"-","line":2,"code":"multiple-solutions"}"#;
    assert_eq!(table("jsonl"), lines(&[json]));
}

#[test]
fn check_options_change_the_verdict() {
    let folder = Folder::new();
    let row = |options: &str, status| {
        folder.run(&format!("check {options}")).ends(status).lines().nth(1).unwrap()[10..]
            .to_owned()
    };
    assert_eq!(
        row(&format!("--all-reasons {CLASH}"), 1),
        "invalid    row 1 has two 1s; Upper left grid has two 1s"
    );
    assert_eq!(row("--smax 1 datasets/matrix.txt", 1), "unknown    not solved within smax 1");
    assert_eq!(row("--smax 2 datasets/matrix.txt", 0), "valid");
    let rules = folder.run("check --rules-only datasets/puzzles.txt").ends(1);
    assert!(rules.contains("5         valid") && rules.contains("2         invalid"));
}

#[test]
fn solve_writes_what_it_cannot_solve_as_given() {
    let folder = Folder::new();
    let solved = folder.pipe("solve --unique --report report", mixed().replace('.', "0")).ends(2);
    let expected = [
        SOLUTION,
        &format!("{} # row 1 has two 1s", CLASH.replace('.', "0")),
        SOLUTION,
        "malformed # line 4: grid has 80 cells, expected 81",
        &format!("{} # more than one solution", TWO_WAYS.replace('.', "0")),
    ];
    assert_eq!(solved, lines(&expected));
    assert_eq!(folder.read("report"), folder.pipe("check --unique", mixed()).out);
}

#[test]
fn solve_keeps_each_core_layout() {
    let folder = Folder::new();
    for layout in ["line", "block", "matrix", "numbered"] {
        let convert =
            |grid| folder.pipe(&format!("convert --to {layout}"), lines(&[grid, grid])).ends(0);
        assert_eq!(folder.pipe("solve", convert(PUZZLE)).ends(0), convert(SOLUTION));
    }
    let blocks = folder.pipe("solve --to block", lines(&[SOLUTION, CLASH])).ends(1);
    assert!(blocks.starts_with("741286539\n") && blocks.ends_with(".\n"));
    assert!(blocks.contains("315468927\n\n# row 1 has two 1s\n11.......\n"));
}

#[test]
fn count_stops_at_its_limit_and_zero_is_no_failure() {
    let folder = Folder::new();
    let input = lines(&[PUZZLE, CLASH, TWO_WAYS, &".".repeat(81)]);
    assert_eq!(folder.pipe("count", &input).ends(0), "1\n0\n2\n1000000+\n");
    assert_eq!(folder.pipe("count --limit 2", &input).ends(0), "1\n0\n2+\n2+\n");
    folder.run("count --limit 0").fails_with("from 1");
}

#[test]
fn a_count_past_64_bits_is_written_whole_or_refused() {
    let (folder, empty) = (Folder::new(), ".".repeat(81));
    let record = format!("{{\"puzzle\":\"{empty}\"}}\n");
    let appended = folder.pipe("count --limit none --append", &record).ends(0);
    assert_eq!(appended, record.replace('}', ",\"count\":6670903752021072936960}"));
    assert_eq!(folder.run(&format!("count {empty}")).ends(0), "1000000+\n");
    if cfg!(feature = "columnar") {
        let typed = folder.run(&format!("count --limit none {empty} -o counts.parquet"));
        typed.fails_with("cannot hold 6670903752021072936960");
    }
}

#[test]
fn a_huge_count_is_exact_on_any_number_of_threads() {
    // 76,215 solutions, and with a clue less, enough work to be handed between threads.
    let grid = ".........1...........43.2..........6...5.9.........418....81.....2....5..4....3..";
    let folder = Folder::new();
    let count = |threads| {
        folder
            .pipe(
                &format!("count --limit none -j {threads}"),
                lines(&[grid, &grid.replacen('1', ".", 1), grid]),
            )
            .ends(0)
    };
    let alone = count(1);
    assert!(
        alone.starts_with("76215\n") && alone.ends_with("\n76215\n") && alone.len() >= 19,
        "{alone}"
    );
    assert_eq!([count(2), count(5)], [alone.clone(), alone]);
}

#[test]
fn a_missing_file_is_reported_and_the_others_still_run() {
    let folder = Folder::new();
    folder.write("a", lines(&[PUZZLE]));
    let ran = folder.pipe("check a missing -", lines(&[SOLUTION]));
    assert!(ran.err.starts_with("ninefold: missing: "));
    assert_eq!(
        ran.ends(2),
        "File     Puzzle    Status     Reason\na        1         valid\n-        1         solved\n"
    );
}

#[test]
fn quiet_empty_and_argument_inputs() {
    let folder = Folder::new();
    assert_eq!(folder.run("solve"), Ran { out: String::new(), err: String::new(), status: 0 });
    assert_eq!(
        folder.run(&format!("solve {}", PUZZLE.replace('.', "-"))).ends(0),
        lines(&[SOLUTION])
    );
    folder.run(&format!("solve {}", &PUZZLE[1..])).fails_with("80 cells");
    let ran = folder.pipe("check -q --summary", lines(&[PUZZLE, CLASH]));
    assert!(ran.err.starts_with("2 puzzles: 1 valid, 1 invalid in "), "{}", ran.err);
    assert_eq!(ran.ends(1), "");
}

#[test]
fn the_version_names_the_back_end() {
    let folder = Folder::new();
    assert!(folder.run("--backend scalar --version").ends(0).ends_with("(scalar)\n"));
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    folder.run(&format!("check --backend {foreign}")).fails_with("cannot run");
}

#[test]
fn with_no_command_it_tables_puzzles_txt_and_replaces_only_a_table() {
    let folder = Folder::new();
    assert!(folder.run("").ends(0).contains("Count each puzzle's solutions"));
    assert!(folder.run("-h").ends(0).contains("Count each puzzle's solutions"));
    folder.write("puzzles.txt", folder.read("datasets/puzzles.txt"));
    let table = folder.run("check puzzles.txt").ends(1);
    for _ in 0..2 {
        assert!(folder.run("").err.contains("solutions.txt"));
        assert_eq!(folder.read("solutions.txt"), table);
    }
    for precious in [lines(&[SOLUTION]), table + "my notes\n"] {
        folder.write("solutions.txt", &precious);
        folder.run("").fails_with("left alone");
        assert_eq!(folder.read("solutions.txt"), precious);
    }
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(folder.run(&format!("completions {shell}")).ends(0).contains("smax"));
    }
    let page = folder.run("man").ends(0);
    assert!(
        page.contains(".TH ninefold 1") && page.contains("NINEFOLD DEDUP") && page.contains("smax")
    );
}

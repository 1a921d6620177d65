//! The right column is read, no row is dropped, and copied records stay where they belong.

use crate::harness::*;

fn convert(text: &str) -> String {
    Folder::new().pipe("convert", text).ends(0)
}

fn spread(grid: &str) -> String {
    grid.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",")
}

#[test]
fn a_solution_before_its_puzzle_is_passed_over() {
    let (p, s) = (PUZZLE, SOLUTION);
    for text in [
        format!("{s} {p}\n"),
        format!("7;{s};{p};easy\n"),
        format!("a,b\n{s},{p}\n"),
        format!("Solutions,Quizzes\n{TWO_WAYS},{p}\n"),
        format!("prediction,board\n{CLASH},{p}\n").replace("board", "puzzle_text"),
        format!("{},{}\n", spread(s), spread(p)),
        format!(r#"{{"a":"{s}","b":"{p}"}}"#),
        format!(r#"[{{"mine":"{CLASH}","Givens":"{p}"}}]"#),
        format!(r#"[["{s}","{p}"]]"#),
        format!(r#"{{"solutions":["{s}"],"puzzles":["{p}"]}}"#),
        format!("{p},{TWO_WAYS}\n"),
        format!("start,board\n{p},{s}\n"),
    ] {
        assert_eq!(convert(&text), lines(&[p]), "{text}");
    }
    assert_eq!(convert(&format!("{s},{CLASH}\n")), lines(&[s]));
    for first in ["", "oops", &s[1..], &s.replace('8', "9")] {
        assert_eq!(convert(&format!("{first},{p}\n{s},{p}\n")), lines(&[p, p]), "{first}");
    }
    let ran = Folder::new().pipe("convert", format!("{s},\n{s},{p}\n{s},\n"));
    assert!(ran.out.matches("malformed").count() == 2 && !ran.out.contains(s));
}

#[test]
fn an_id_may_start_with_a_hash_but_a_grid_may_not() {
    let p = PUZZLE;
    assert_eq!(
        convert(&format!("id,puzzle\n#1,{p}\n#{p}\n# old,{p},x\n\"#2\",{p}\n#3,{p}\n")),
        lines(&[p; 3])
    );
    assert_eq!(convert(&format!("id,note,puzzle\n1,,{p}\n#2,\"a\nb\",{p}\n")), lines(&[p; 2]));
    assert_eq!(convert(&format!("id puzzle\n#1 {p}\n# {p}\n")), lines(&[p]));
    assert_eq!(convert(&format!("puzzle,solution\n#{p},{SOLUTION}\n{p},\n")), lines(&[p]));
    assert_eq!(
        convert(&format!("solution,puzzle\n#{SOLUTION},{p}\n{SOLUTION},{p}\n")),
        lines(&[p])
    );
    assert_eq!(convert(&format!("1,{p}\n#2,{p}\n")), lines(&[p]));
}

#[test]
fn r_names_no_column_of_row_names() {
    let (folder, table) = (Folder::new(), case_text("other/write-table.tsv"));
    for text in [table.replace('\t', " "), table.replace('\t', ",").replace('"', ""), table] {
        assert_eq!(
            folder.pipe("convert --column solution", &text).ends(0),
            case_text("solutions.txt")
        );
        let appended = folder.pipe("solve --append", &text).ends(0);
        assert_eq!(
            folder.pipe("convert --column ninefold_solution", appended).ends(0),
            case_text("solutions.txt")
        );
    }
    let unnamed_last = format!("id,puzzle\n1,{PUZZLE},easy\n");
    assert_eq!(folder.pipe("convert --column puzzle", unnamed_last).ends(0), lines(&[PUZZLE]));
}

#[test]
fn a_header_of_column_numbers_gains_a_name() {
    for (header, row) in
        [("0,1", format!("{PUZZLE},x")), (",0", format!("0,{PUZZLE}")), ("0", PUZZLE.into())]
    {
        let appended = Folder::new().pipe("count --append", lines(&[header, &row])).ends(0);
        assert_eq!(appended, format!("{header},count\n{row},1\n"));
    }
}

#[test]
fn appending_again_repeats_no_name() {
    let append = |text, _| Folder::new().pipe("count --append", text).ends(0);
    let text = (0..3).fold(lines(&["puzzle", PUZZLE]), append);
    assert!(text.starts_with("puzzle,count,ninefold_count,ninefold_count_2\n"), "{text}");
}

#[test]
fn a_list_of_numbers_holds_no_puzzle() {
    let ratings = case_text("other/ratings.txt");
    for text in [
        &ratings[..20],
        &ratings[..8],
        &ratings.replace('\n', ".5\n"),
        &format!("rating\n{ratings}0\n"),
        &ratings,
    ] {
        let ran = Folder::new().pipe("check", text);
        assert_eq!((&*ran.out, ran.err.lines().count()), ("", 1), "{text}");
        ran.fails_with("found no 9x9 puzzle");
    }
}

#[test]
fn filter_keeps_each_game_in_its_folder() {
    let text = case_text("other/two-folders.opensudoku");
    let copy = Folder::new().pipe("filter", &text).ends(0);
    assert_eq!(copy, text);
    let [bad, good] = [CLASH, PUZZLE].map(|grid| format!("<game data=\"{grid}\"/>"));
    let folders = |a: &str, b: &str| {
        format!("<opensudoku><folder>{a}</folder><folder>{b}\n</folder>\n</opensudoku>\n")
    };
    assert_eq!(
        Folder::new().pipe("filter", folders(&bad, &(bad.clone() + &good))).ends(0),
        folders("", &good)
    );
}

#[test]
fn filter_keeps_each_puzzle_in_its_list() {
    let (bad, good) = (vec![CLASH; 5000], vec![PUZZLE; 5000]);
    let text = serde_json::json!({"a": [PUZZLE, CLASH], "b": bad, "n": 1, "c": ([&bad[..], &good].concat())});
    let copy = Folder::new().pipe("filter", text.to_string()).ends(0);
    let copy: serde_json::Value = serde_json::from_str(&copy).unwrap();
    assert_eq!(copy, serde_json::json!({"a": [PUZZLE], "b": [], "n": 1, "c": good}));
}

#[test]
fn files_that_differ_in_build_are_not_merged() {
    let (folder, p) = (Folder::new(), PUZZLE);
    let lines =
        [format!("{p}\n"), format!("id,puzzle\n1,{p}\n"), format!("1;{p}\n"), format!("{p},1\n")];
    let json = [r#"{"a":"P"}"#, r#"{"b":"P"}"#, r#"{"a":"P","id":1}"#, r#"[{"a":"P"}]"#]
        .map(|text| text.replace('P', p));
    for (texts, commands) in
        [(lines, &["filter", "dedup", "count --append"][..]), (json, &["filter"])]
    {
        for (a, b) in texts.iter().flat_map(|a| texts.iter().map(move |b| (a, b))) {
            folder.write("a", a);
            for command in commands {
                let ran = folder.pipe(&format!("{command} a -"), b);
                if a == b { drop(ran.ends(0)) } else { ran.fails_with("not the first input's") }
            }
        }
    }
    folder.write("a", format!("{p} # easy\n"));
    folder.pipe("filter a -", p).ends(0);
}

#[test]
fn dedup_says_which_columns_it_compares() {
    let folder = Folder::new();
    folder.write("test", format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n"));
    folder.write("train", format!("quiz,gold\n{PUZZLE},{SOLUTION}\n"));
    let ran = folder.run("dedup test --against train --column solution");
    assert!(
        ran.err.contains(r#"column "solution" of test with column "quiz" of train"#),
        "{}",
        ran.err
    );
    let ran = folder.run("dedup test --against train --column solution --against-column gold");
    assert_eq!(ran.ends(0), "puzzle,solution\n");
    folder.run("dedup test --against train --against-column nope").fails_with("no column");
}

#[test]
fn dedup_does_not_read_standard_input_twice() {
    let folder = Folder::new();
    folder.pipe("dedup --against - -o out", lines(&[PUZZLE])).fails_with("standard input");
    assert!(folder.names().is_empty());
    assert_eq!(folder.pipe(&format!("dedup --against - {PUZZLE}"), lines(&[PUZZLE])).ends(0), "");
}

#[test]
fn a_header_with_no_rows_is_written_only_if_no_other_is() {
    let folder = Folder::new();
    folder.write("empty", "foo;puzzle;bar\n");
    folder.write("one", format!("puzzle,id\n{PUZZLE},1\n"));
    assert_eq!(folder.run("filter empty one").ends(0), folder.read("one"));
    assert_eq!(
        folder.run("count --append empty one").ends(0),
        format!("puzzle,id,count\n{PUZZLE},1,1\n")
    );
    assert_eq!(folder.run("filter empty empty").ends(1), folder.read("empty"));
    assert_eq!(folder.run("count --append empty").ends(0), "foo;puzzle;bar;count\n");
}

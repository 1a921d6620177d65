//! Text round the data is skipped in every layout, and what is left of a grid never is.

use super::*;

/// `A` and `B` in every layout of lines: what stands above them, and the two records.
fn layouts() -> Vec<(&'static str, [String; 2])> {
    let both = |write: fn(&str) -> String| [A, B].map(write);
    vec![
        ("", both(|grid| format!("{grid}\n"))),
        ("id,puzzle,clues\n", both(|grid| format!("1,{grid},30\n"))),
        (";puzzle\n", both(|grid| format!("0;{grid}\n"))),
        ("puzzle\tsolution\n", both(|grid| format!("{grid}\t{FULL}\n"))),
        ("", both(|grid| joined(grid, ",", "0") + "\n")),
        ("", both(|grid| format!("{{\"puzzle\": \"{grid}\"}}\n"))),
        ("", both(|grid| block(grid) + "\n")),
        ("", both(block)),
        ("", both(|grid| rows(grid, |_, row| joined(row, ";", "")) + "\n")),
        ("", both(|grid| format!("1\n{}\n", block(grid).replace('.', " ")))),
    ]
}

#[test]
fn comments_are_skipped_above_between_and_below_the_records() {
    let comments = [
        "# a",
        "//level 1",
        "// 2024-01-31",
        "; easy, from May",
        ";;; Title",
        "% x = 1",
        "-- from SQL",
        "/* old */",
        "<!-- old -->",
        "/*\n   the old ones\n*/",
    ];
    for (header, [a, b]) in layouts() {
        for comment in comments {
            assert_reads(&format!("{comment}\n{header}{a}{comment}\n{b}{comment}\n"), &[A, B]);
        }
    }
    for mark in ["//", "// ", ";", "; ", "%"] {
        assert_reads(&format!("{mark}{FULL}\n{A}\n{mark}{FULL}\n{B}\n"), &[A, B]);
    }
    assert_reads(&format!("id;puzzle\n;{A}\n;{B}\n"), &[A, B]);
}

#[test]
fn any_layout_may_stand_in_a_fence() {
    let documents = [
        format!("[\n \"{A}\",\n \"{B}\"\n]\n"),
        format!("<opensudoku><game data=\"{A}\"/><game data=\"{B}\"/></opensudoku>\n"),
    ];
    let texts = layouts().into_iter().map(|(header, [a, b])| format!("{header}{a}{b}"));
    for text in texts.chain(documents) {
        for (open, close) in [
            ("```", "```"),
            ("Here they are:\n\n```text", "```"),
            ("~~~~ csv", "~~~~"),
            ("```", "```\n\nLet me know if it's enough."),
        ] {
            assert_reads(&format!("{open}\n{}\n{close}\n", text.trim_end_matches('\n')), &[A, B]);
        }
        assert_reads(&format!("// exported today\n{text}"), &[A, B]);
    }
    assert_reads(&format!("| id | puzzle |\n|---|:--|\n| 1 | `{A}` |\n| 2 | `{B}` |\n"), &[A, B]);
}

#[test]
fn a_total_is_no_record() {
    for (header, [a, b]) in layouts() {
        for total in [
            "Total,,324",
            "TOTAL: 2 puzzles",
            "Sum;;61",
            "Average\t\t30.5",
            "(2 rows)",
            "2 puzzles",
            "Grand Total,,",
        ] {
            assert_reads(&format!("{header}{a}{b}{total}\n"), &[A, B]);
        }
    }
    assert_reads(&format!("id,puzzle,solution\n1,{A},{FULL}\nTotal,,1{FULL}\n"), &[A]);
    assert_reads(&format!("id,puzzle\n1,{A}\n\"Sum\",\"\"\n"), &[A]);
    assert_reads(&format!("id,puzzle\n1,{A}\ntotal,{B}\n"), &[A, B]);
}

#[test]
fn what_is_left_of_a_grid_is_no_comment_and_no_total() {
    for left in [&A[1..], &A[40..], &A[..12]] {
        for mark in ["//", ";", "%", "```", "Total ", "Total,", "```\nHere is ", "/*\n*/"] {
            assert_one_damaged(&format!("{A}\n{mark}{left}\n{B}\n"), 1);
        }
        assert_one_damaged(&format!("id,puzzle\n1,{A}\n2,{B}\nTotal,{left}\n"), 2);
        assert_one_damaged(&format!("id,puzzle\n-,{left}\n1,{A}\n2,{B}\n"), 0);
    }
    assert_one_damaged(&format!("puzzle,solution\n{A},{FULL}\n{B},{FULL}\nTotal,{FULL}\n"), 2);
    assert_one_damaged(&format!("id,puzzle\n1,{A}\n#2,{}\n3,{B}\n", &A[1..]), 1);
    assert_one_damaged(&format!("{A}\n//level {}\n{B}\n", &A[40..]), 1);
    assert_one_damaged(&format!("{}\n{A}\n{B}\n", A.replace("...", "…").replacen('7', "/", 1)), 0);
    assert_one_damaged(&format!("id,puzzle,solution\n{A},{FULL}\n2,{A},{FULL}\n3,{B},{FULL}\n"), 0);
    assert!(read(format!("[\"{A}\",//1,\"{B}\"]\n")).ends_with(&[B.into()]));
    let records = [A, "", B].map(|grid| format!("{{\"count\": 1, \"puzzle\": \"{grid}\"}}\n"));
    assert_one_damaged(&records.concat(), 1);
    assert_one_damaged(&format!("id;puzzle\n1;{A}\n;lost\n2;{B}\n"), 1);
    assert_one_damaged(&format!("id,puzzle,clues\n1,unknown,30\n2,{A},30\n3,{B},30\n"), 0);
}

#[test]
fn a_header_may_take_further_rows() {
    let records = format!("0,{A},30,1.5\n1,{B},31,2.5\n");
    for second in ["-,text,count,s", ",,,(s)", "int64,object,int64,float64", "Nr,Rätsel,Zahl,Zeit"]
    {
        assert_reads(&format!("id,puzzle,clues,time\n{second}\n{records}"), &[A, B]);
    }
    assert_reads(&format!("quizzes,solutions\nstring,string\n{A},{FULL}\n"), &[A]);
    assert_reads(&format!("quizzes,solutions\nRätsel,Lösung\n{A},{FULL}\n"), &[A]);
    assert_reads(&format!(",puzzle\nindex,\n0,{A}\n"), &[A]);
    let names: Vec<_> = (0..81).map(|cell| format!("c{cell}")).collect();
    assert_reads(
        &format!("{}\n{}\n{}\n", names.join(","), ["-"; 81].join(","), joined(A, ",", "0")),
        &[A],
    );
}

#[test]
fn a_rating_may_follow_the_last_row() {
    let styles: [fn(&str) -> String; 4] = [
        block,
        |grid| rows(grid, |_, row| joined(row, " ", "0")),
        |grid| rows(grid, |_, row| format!("| {} | {} | {} |", &row[..3], &row[3..6], &row[6..])),
        |grid| rows(grid, |_, row| joined(row, "\t", "0")),
    ];
    for write in styles {
        let space = if write(A).contains('\t') { "\t" } else { "  " };
        for note in ["ED=2.0/1.2/1.2", "7.1", "# hard", "(easy)", "Rating: 250", "SE 8.3", "1250"] {
            let rated = |grid| format!("{}{space}{note}\n", write(grid).trim_end());
            assert_reads(&[A, B].map(rated).join("\n"), &[A, B]);
            assert_reads(&[A, B].map(rated).concat(), &[A, B]);
        }
        let tenth = format!("{}{space}5\n", write(B).trim_end());
        assert_one_damaged(&[write(A), tenth, write(B)].join("\n"), 1);
    }
}

#[test]
fn the_further_sections_of_a_save_are_no_puzzles() {
    let marks = "123,,123,4,56,,7,89,1\n".repeat(9);
    let save = |grid| {
        format!(
            "[Puzzle]\n{}[State]\n{}\n[PencilMarks]\n{marks}[Timer]\n125\n[Colours]\n{}",
            block(grid),
            block(FULL),
            "000000000\n".repeat(9)
        )
    };
    assert_reads(&[A, B].map(save).concat(), &[A, B]);
    assert_reads(&save(A)["[Puzzle]\n".len()..], &[A]);
    assert_reads(&format!("[Easy]\n{}[Hard]\n{}", block(A), block(B)), &[A, B]);
}

#[test]
fn a_stray_gap_does_not_split_a_grid() {
    assert_reads(&format!("{}\n{}", &block(A)[..10], &block(A)[10..]), &[A]);
}

#[test]
fn the_first_record_may_have_a_line_end_in_a_quoted_field() {
    for d in [",", ";", "\t"] {
        assert_reads(
            &format!("id{d}note{d}puzzle\n0{d}\"a, b\n\n12 c\"{d}{A}\n1{d}x{d}{B}\n"),
            &[A, B],
        );
    }
    let options = Options { column: "puzzle".parse().ok(), ..Options::default() };
    assert_eq!(read_with(format!("id,note,puzzle\n0,\"a\nb\",{A}\n1,x,{B}\n"), &options), [A, B]);
}

#[test]
fn json_may_be_as_python_and_people_write_it() {
    let record = |grid| format!("{{\"score\": NaN, \"puzzle\": \"{grid}\", \"time\": -Infinity,}}");
    assert_reads(&format!("{}\n{}\n", record(A), record(B)), &[A, B]);
    assert_reads(
        &format!("[ // easy [1]\n{},\n/* \"hard\" */ {},\n]\n", record(A), record(B)),
        &[A, B],
    );
    assert_reads(&format!("['{A}', '{B}']\n"), &[A, B]);
    assert_reads(&format!("{{'ok': True, 'note': None, 'puzzle': '{A}'}}\n"), &[A]);
    assert_reads(&format!("My puzzles\n[\n{},\n{}\n]\n", record(A), record(B)), &[A, B]);
    assert_refuses("{\"id\": 0}\n{\"id\": 1}\n", "records hold no grid");
}

#[test]
fn a_grid_behind_a_closed_comment_is_a_record() {
    assert_reads(&format!("/* 1 */ {A}\n/* 2 */ {B}\n"), &[A, B]);
    assert_reads(&format!("{A}\n/* easy */ {B}\n/* {A} */\n<!-- x --> {A}\n"), &[A, B, A]);
}

#[test]
fn a_level_called_average_is_no_total() {
    assert_one_damaged(&format!("level,puzzle\nEasy,{A}\nAverage,\nHard,{B}\n"), 1);
}

#[test]
fn a_ruler_as_wide_as_a_grid_is_no_empty_grid() {
    let dashes = "-".repeat(81);
    assert_reads(&format!("id  solution  puzzle\n--  {dashes}  {dashes}\n0   {FULL}  {A}\n"), &[A]);
    assert_reads(&format!("| id | puzzle |\n|---:|{dashes}|\n| 1 | {A} |\n| 2 | {B} |\n"), &[A, B]);
    assert_reads(&format!("puzzle\n{dashes}\n{A}\n{B}\n"), &[A, B]);
    assert_reads(&format!("{dashes}\n{A}\n"), &[&".".repeat(81), A]);
}

#[test]
fn no_row_with_an_id_like_a_comment_is_lost_in_silence() {
    assert_reads(&format!("id,note,puzzle\n#1,\"a\nb\",{A}\n#2,x,{B}\n"), &[A, B]);
    for header in ["#,puzzle", "#id,puzzle", "# id,puzzle"] {
        assert_refuses(format!("{header}\n#1,{A}\n#2,{B}\n"), "comment");
    }
    assert_reads(&format!("# {A}\n#{B}\n"), &[]);
}

#[test]
fn each_of_several_frames_may_have_its_header() {
    let frame = |grid| format!("0,1,2,3,4,5,6,7,8\n{}", rows(grid, |_, row| joined(row, ",", "0")));
    assert_reads(&[A, B, A, B].map(frame).concat(), &[A, B, A, B]);
}

#[test]
fn a_solution_is_not_taken_for_the_puzzle_by_half_its_name() {
    for header in ["completed_puzzle,board", "full_puzzle,masked", "original_puzzle,masked_puzzle"]
    {
        assert_reads(&format!("{header}\n{FULL},{A}\n"), &[A]);
    }
    assert_reads(&format!("puzzle,other\n{FULL},{A}\n"), &[FULL]);
    assert_reads(&format!("{FULL},{FULL}\n{FULL},{A}\n"), &[FULL, A]);
    assert_reads(&format!("https://example.org/?solution={FULL}&puzzle={A}\n"), &[A]);
}

#[test]
fn a_link_that_is_its_own_only_part_is_damage() {
    for cells in [77, 81] {
        assert_one_damaged(&format!("{A}\nwww.{}\n{B}\n", &A[..cells]), 1);
    }
}

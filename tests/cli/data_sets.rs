//! Partial credit, replies in free text, leaks and splits.

use std::collections::HashSet;

use crate::harness::*;

/// The solution with its first two cells, which are blanks of the puzzle, exchanged.
fn near_miss() -> String {
    format!("47{}", &SOLUTION[2..])
}

fn graded() -> String {
    let rows =
        [("b", SOLUTION), ("b", &near_miss()), ("10", PUZZLE), ("9", SOLUTION), ("9", "oops")];
    let rows = rows.map(|(level, answer)| format!("{level},{PUZZLE},{SOLUTION},{answer}\n"));
    format!("level,puzzle,gold,guess\n{}", rows.concat())
}

fn columns(table: &str, wanted: std::ops::Range<usize>) -> Vec<String> {
    table
        .lines()
        .map(|line| line.split(',').collect::<Vec<_>>()[wanted.clone()].join(" "))
        .collect()
}

#[test]
fn partial_credit_is_the_same_against_the_solution_and_against_gold() {
    let folder = Folder::new();
    folder.write("graded.csv", graded());
    for options in ["--answers guess --fields", "--gold gold"] {
        let table = folder.run(&format!("verify --table csv {options} graded.csv")).ends(2);
        let expected = [
            "cells_correct blanks_correct blanks conflicts status",
            "81 45 45 0 solved",
            "79 43 45 2 invalid",
            "36 0 45 0 invalid",
            "81 45 45 0 solved",
            "    malformed",
        ];
        assert_eq!(columns(&table, 1..6), expected);
    }
}

#[test]
fn a_puzzle_with_several_solutions_gives_no_cells_to_compare() {
    let folder = Folder::new();
    let answer = folder.pipe("solve", TWO_WAYS).ends(0);
    let table = folder.pipe("verify --fields --table csv", format!("{TWO_WAYS},{answer}")).ends(0);
    assert_eq!(columns(&table, 1..6)[1], "  6 0 solved");
}

#[test]
fn groups_count_every_puzzle_and_sort_numbers_as_numbers() {
    let table = Folder::new().pipe("verify --gold gold --group-by level --table csv", graded());
    let expected = [
        "group,puzzles,correct,accuracy,cell_accuracy,blank_accuracy",
        "9,2,1,0.5,0.5,0.5",
        "10,1,0,0.0,0.444444,0.0",
        "b,2,1,0.5,0.987654,0.977777",
    ];
    assert_eq!(table.ends(2), lines(&expected));
    Folder::new()
        .pipe("verify --group-by nope", graded())
        .fails_with("there is no column \"nope\"");
}

#[test]
fn replies_are_graded_from_a_field_or_from_a_second_file() {
    let folder = Folder::new();
    let replies = [
        format!("Not {}.\nSo: <answer>{SOLUTION}</answer>", near_miss()),
        "I give up.".into(),
        near_miss(),
    ];
    let json = |before: &str| {
        replies.iter().map(|it| format!("{{{before}\"response\":{it:?}}}\n")).collect::<String>()
    };
    let csv =
        |before: &str| replies.iter().map(|it| format!("{before}\"{it}\"\n")).collect::<String>();
    folder.write("puzzles", lines(&[PUZZLE; 3]));
    folder.write(
        "both.jsonl",
        json(&format!("\"puzzle\":\"{PUZZLE}\",\"solution\":\"{SOLUTION}\",")),
    );
    folder.write("both.csv", format!("puzzle,text\n{}", csv(&format!("{PUZZLE},"))));
    folder.write("replies.jsonl", json("\"id\":1,"));
    folder.write("replies.csv", format!("id,completion\n{}", csv("1,")));
    folder.write("replies.txt", lines(&[&replies[0].replace('\n', " "), "", &replies[2]]));
    let two = ["replies.jsonl", "replies.csv", "replies.txt"].map(|file| format!("puzzles {file}"));
    for files in two.iter().map(String::as_str).chain(["both.jsonl", "both.csv"]) {
        let table = folder.run(&format!("verify --extract --table csv {files}")).ends(1);
        let codes: Vec<_> = table.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
        assert_eq!(codes, ["code", "", "no-grid", "duplicate"], "{files}");
    }
    let unclear = format!("puzzle,a,b\n{PUZZLE},x,y\n");
    folder
        .pipe("verify --extract", unclear)
        .fails_with("holds the replies; choose one with --answers");
}

/// 40 puzzles, two of each solution, and then an isomorph of each.
fn folder_with_kin() -> Folder {
    let folder = Folder::new();
    let puzzles =
        [30, 40].map(|clues| folder.run(&format!("generate -n 20 --clues {clues}")).ends(0));
    folder.write("a.txt", &puzzles[0]);
    folder.write("b.txt", &puzzles[1]);
    folder.write("all.txt", puzzles.concat() + &folder.pipe("shuffle", puzzles.concat()).ends(0));
    folder
}

#[test]
fn a_leak_is_listed_with_its_first_match() {
    let folder = folder_with_kin();
    let header = "puzzle,match,match_file,match_line,matches,status,reason,file,line,code\n";
    assert_eq!(folder.run("leaks a.txt --against b.txt --table csv").ends(0), header);
    for (by, first, count) in [("puzzle", "all.txt", 2), ("solution", "b.txt", 5)] {
        let command = format!("leaks --against b.txt --against all.txt --by {by} --table csv");
        let rows: String =
            (1..=20).map(|n| format!("{n},{n},{first},{n},{count},leaked,,-,{n},\n")).collect();
        assert_eq!(folder.pipe(&command, folder.read("a.txt")).ends(1), header.to_owned() + &rows);
    }
}

#[test]
fn a_split_loses_nothing_and_keeps_each_class_on_one_side() {
    let folder = folder_with_kin();
    let split = |options: &str| {
        folder.run(&format!("split all.txt --fractions .4,.3,.3 -o 1 -o 2 -o 3 {options}")).ends(0);
        ["1", "2", "3"].map(|name| folder.read(name))
    };
    for by in ["solution", "puzzle"] {
        let (parts, all) = (split(&format!("--by {by}")), folder.read("all.txt"));
        for part in &parts {
            let own: HashSet<_> = part.lines().collect();
            assert!(!own.is_empty() && all.lines().filter(|it| own.contains(it)).eq(part.lines()));
        }
        assert_eq!(parts.concat().len(), all.len());
        folder.run(&format!("leaks 1 --against 2 --against 3 --by {by}")).ends(0);
        assert_eq!(parts, split(&format!("--by {by} -j 1")));
    }
    folder.run("leaks 1 --against 2 --against 3 --by solution").ends(1);
    assert_ne!(split(""), split("--seed 1"));
}

#[test]
fn a_split_that_makes_no_sense_writes_nothing() {
    let folder = Folder::new();
    let fails = |options, message| {
        folder.run(&format!("split datasets/easy.txt {options}")).fails_with(message)
    };
    fails("--fractions .9,.2 -o a -o b", "add up to 1");
    fails("--fractions .9,.1 -o a", "give -o once for each");
    fails("--fractions .9,.1 -o a -o ./a", "two of the outputs");
    folder.run("solve datasets/easy.txt -o a -o b").fails_with("cannot be used multiple times");
    assert!(folder.names().is_empty());
}

#[test]
fn a_grid_in_a_field_of_prose_does_not_hide_the_header() {
    let (folder, other) = (Folder::new(), near_miss());
    for prompt in [format!("Like {other} solve"), format!("\"Like\n{other}\nsolve\"")] {
        let input = format!("prompt,puzzle\n{}", format!("{prompt},{PUZZLE}\n").repeat(2));
        assert_eq!(folder.pipe("convert", &input).ends(0), lines(&[PUZZLE; 2]));
    }
}

#[test]
fn the_reply_is_told_from_its_length_and_from_what_is_expected() {
    let (folder, wrong) = (Folder::new(), near_miss());
    let csv = format!(
        "puzzle,expected_output,completion_tokens,model_reply\n{PUZZLE},{SOLUTION},9,So {wrong}\n"
    );
    assert!(folder.pipe("verify --extract", csv).ends(1).contains("two 4s"));
    let rows = SOLUTION
        .as_bytes()
        .chunks(9)
        .map(|row| format!("\\u2502{}\\n", String::from_utf8_lossy(row)));
    let chat = format!(
        "{{\"puzzle\":\"{PUZZLE}\",\"response\":[{{\"content\":\"{}\"}}]}}\n",
        rows.collect::<String>()
    );
    folder.pipe("verify --extract", chat).ends(0);
}

//! `hint`.

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn the_one_wrong_cell_of_every_board_is_found() {
    let folder = Folder::new();
    let pairs = folder.run("generate -n 200 --with-solution").ends(0);
    let (mut rows, mut expected) = (String::from("puzzle,solution,board\n"), Vec::new());
    for (nth, pair) in pairs.lines().enumerate() {
        let (puzzle, solution) = (&pair[..81], &pair[82..]);
        let mut board = [&solution[..nth % 81], &puzzle[nth % 81..]].concat().into_bytes();
        let cell = puzzle.match_indices('.').nth(nth % 40).unwrap().0;
        let right = solution.as_bytes()[cell] - b'0';
        board[cell] = b'1' + (right + nth as u8 % 8) % 9;
        rows += &format!("{puzzle},{solution},{}\n", str::from_utf8(&board).unwrap());
        expected.push(json!([cell / 9 + 1, cell % 9 + 1, right, null]));
    }
    folder.write("boards.csv", rows);
    let found = |line: &str| {
        let wrong = &serde_json::from_str::<Value>(line).unwrap()["wrong"];
        json!([wrong[0]["row"], wrong[0]["column"], wrong[0]["right"], wrong[1]])
    };
    assert_eq!(
        Vec::from_iter(folder.run("hint --json boards.csv").ends(1).lines().map(found)),
        expected
    );
}

#[test]
fn hints_lead_to_the_solution_a_digit_at_a_time() {
    let folder = Folder::new();
    let puzzle = &folder.read("datasets/hard.txt")[..81];
    // It leaves out the givens.
    let mut board = vec![b'.'; 81];
    for _ in 0..=puzzle.matches('.').count() {
        let hint = folder
            .run(&format!("hint --json {puzzle} {}", str::from_utf8(&board).unwrap()))
            .json(0);
        let Some((last, earlier)) = hint["steps"].as_array().unwrap().split_last() else {
            return assert_eq!(hint["status"], "solved");
        };
        assert!(
            earlier.iter().all(|step| step["placed"].is_null()) && last["technique"] != "guess"
        );
        let [row, column, digit] =
            ["row", "column", "digit"].map(|it| last["placed"][it].as_u64().unwrap() as u8);
        board[usize::from(9 * row + column - 10)] = b'0' + digit;
    }
    panic!("the board is not full");
}

#[test]
fn each_kind_of_trouble_has_its_words() {
    let hint = |puzzle: &str, board: &str| Folder::new().run(&format!("hint {puzzle} {board}"));
    let with = |start: &str| hint(PUZZLE, &format!("{start}{}", &PUZZLE[start.len()..])).ends(1);
    assert_eq!(with("8"), "Puzzle 1: row 1, column 1 is not 8: row 1 has another 8\n");
    assert!(
        with("4").contains("repeats no digit yet") && with("....1").contains("the puzzle gives 8")
    );
    assert!(hint(TWO_WAYS, TWO_WAYS).ends(1).contains("more than one solution"));
    assert!(hint(SOLUTION, PUZZLE).ends(0).contains("itself has no blanks"));
    Folder::new().run("hint datasets/easy.txt").fails_with("no board");
    Folder::new()
        .pipe("hint --board 2", format!("{PUZZLE},{PUZZLE}\n{PUZZLE},12\n"))
        .fails_with("in the board");
}

//! Where a user could be left guessing, the program says what happened or what to do.

use crate::harness::*;

#[test]
fn a_file_or_a_synonym_in_a_commands_place_points_to_check() {
    let folder = Folder::new();
    folder.run("puzzles.txt").fails_with("'ninefold check puzzles.txt'");
    folder.run("-q datasets").fails_with("'ninefold check datasets'");
    folder.run(PUZZLE).fails_with(&format!("'ninefold check {PUZZLE}'"));
    folder.run("validate f").fails_with("'ninefold check FILE'");
    folder.run("slove").fails_with("'solve'");
}

#[test]
fn a_list_of_solutions_that_is_cut_short_says_so() {
    let solve = |limit| {
        Folder::new()
            .pipe(&format!("solve --all --limit {limit}"), lines(&[PUZZLE, TWO_WAYS, TWO_WAYS]))
    };
    let message = "ninefold: -: line 2: there are more solutions than the 1 of --limit (and 1 more cut short)\n";
    assert_eq!((solve(1).err, solve(1).ends(0).lines().count()), (message.into(), 3));
    assert_eq!((solve(2).err, solve(2).ends(0).lines().count()), (String::new(), 5));
}

#[test]
fn a_random_seed_is_printed_and_gives_the_same_puzzles_again() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| folder.run("generate -n 3 --seed random"));
    let seed = first.err.split_whitespace().last().unwrap();
    assert_eq!(folder.run(&format!("generate -n 3 --seed {seed}")).ends(0), first.out);
    assert_ne!(first.out, second.out);
    folder.run("generate --seed any").fails_with("`random`");
}

/// Neither run would end by itself.
#[cfg(target_os = "linux")]
#[test]
fn a_long_wait_on_a_terminal_shows_progress() {
    use std::io::Read;

    // No two digits and no two lines of these pencil marks are alike.
    let marks = (0..81).map(|cell| match cell % 10 {
        0 => "123456789".replace(&(cell / 10 + 1).to_string(), "."),
        _ => "123456789".into(),
    });
    let huge_count = format!("count --limit none {}", marks.collect::<String>());
    for (arguments, sign) in
        [(&*huge_count, "solutions so far"), ("generate -n 9999999999 --clues 21", "attempts")]
    {
        let [mut screen, line] = terminal();
        let folder = Folder::new();
        let mut command = folder.command(&format!("{arguments} -j 1"));
        let mut child = command
            .env("TERM", "xterm")
            .stdout(line.try_clone().unwrap())
            .stderr(line)
            .spawn()
            .unwrap();
        drop(command);
        let watch = std::panic::catch_unwind(|| {
            eventually(move || {
                let (mut shown, mut buffer) = (String::new(), [0; 4096]);
                while !shown.contains(sign) {
                    let read = screen.read(&mut buffer).unwrap();
                    shown += &String::from_utf8_lossy(&buffer[..read]);
                }
            })
        });
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(watch.is_ok(), "{arguments}");
    }
}

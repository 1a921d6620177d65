//! Puzzles as people type them.

use crate::harness::*;

fn rows(grid: &str) -> Vec<&str> {
    (0..9).map(|row| &grid[9 * row..][..9]).collect()
}

#[test]
fn an_argument_may_part_its_rows() {
    let folder = Folder::new();
    for grid in [PUZZLE.into(), PUZZLE.replace('.', "0"), PUZZLE.replace('.', "-")] {
        for joiner in [" ", "/", " / ", "\n"] {
            let ran = folder.shell(&format!("ninefold solve '{}'", rows(&grid).join(joiner)));
            assert_eq!(ran.ends(0), lines(&[SOLUTION]));
        }
        assert_eq!(
            folder.run(&format!("solve {}", rows(&grid).join(" "))).ends(0),
            lines(&[SOLUTION])
        );
    }
}

#[test]
fn a_slip_in_an_argument_is_named() {
    Folder::new()
        .run(&format!("solve {}", &rows(PUZZLE).join("/")[1..]))
        .fails_with("row has 8 cells");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_prompt() {
    use std::io::Write;

    let ([mut keyboard, line], folder) = (terminal(), Folder::new());
    let child = folder.command("count").stdin(line).spawn().unwrap();
    write!(keyboard, "{}\n\n\x04", rows(PUZZLE).join("\n")).unwrap();
    let output = eventually(move || child.wait_with_output().unwrap());
    let prompt = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.stdout == b"1\n"
            && prompt.starts_with("Type a puzzle")
            && prompt.lines().count() == 1
    );
}

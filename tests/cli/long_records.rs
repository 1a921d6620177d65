//! A record may take 16 MiB, in every layout and position.

use serde_json::json;

use crate::harness::*;

/// Three right answers, of which the `nth` comes after so many bytes of thought.
fn files(nth: usize, length: usize) -> [String; 3] {
    let replies = (0..3).map(|it| {
        "Let me think, again.\n".repeat(if it == nth { length / 21 } else { 1 }) + SOLUTION
    });
    let objects: Vec<_> =
        replies.clone().map(|it| json!({"puzzle": PUZZLE, "response": it}).to_string()).collect();
    let rows = String::from_iter(replies.map(|it| format!("{PUZZLE},\"{it}\"\n")));
    [objects.join("\n"), format!("[{}]", objects.join(",")), format!("puzzle,response\n{rows}")]
}

#[test]
fn a_long_reply_is_graded() {
    let folder = Folder::new();
    for text in (0..3).flat_map(|nth| files(nth, 1_200_000)) {
        folder.write("f", &text);
        for ran in [folder.run("verify --extract f"), folder.pipe("verify --extract", &text)] {
            assert_eq!(ran.ends(0).matches("solved").count(), 3);
        }
    }
}

#[test]
fn a_longer_one_is_refused_with_no_percentage() {
    let folder = Folder::new();
    for text in [0, 2].into_iter().flat_map(|nth| files(nth, 17 << 20)) {
        folder.write("f", text);
        let ran = folder.run("verify --extract --summary f");
        assert!(!ran.err.contains('%'), "{}", ran.err);
        ran.fails_with("16 MiB");
    }
}

#[test]
fn an_open_quote_gives_no_percentage() {
    let text = format!("puzzle,response\n{PUZZLE},{SOLUTION}\n{PUZZLE},\"It is\ncut\n");
    let ran = Folder::new().pipe("verify --extract --summary", text);
    assert!(ran.status == 2 && !ran.err.contains('%'), "{ran:?}");
}

#[test]
fn free_text_needs_no_line_ends() {
    let text = format!("('{PUZZLE}', 'a note of some length'), ").repeat(17 << 13).repeat(2);
    assert!(text.len() > 17 << 20);
    let counts = Folder::new().pipe("check --rules-only --from text", text).ends(0);
    assert_eq!(counts.lines().count(), 1 + (17 << 14));
}

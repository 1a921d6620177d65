//! `draw` and `explain --html`. `scripts/check-pages.py` opens their pages in a browser.

use crate::harness::*;

/// The texts of the first group of a class.
fn texts(svg: &str, class: &str) -> String {
    let group = svg
        .split_once(&format!("<g class=\"{class}\""))
        .map_or("", |it| it.1.split("</g>").next().unwrap());
    group.split("</text>").filter_map(|text| Some(text.rsplit_once('>')?.1)).collect()
}

#[test]
fn givens_answers_conflicts_and_mistakes_each_have_their_sign() {
    let draw = |arguments: &str| Folder::new().run(&format!("draw {arguments}")).ends(0);
    let (plain, answered) =
        (draw(PUZZLE), draw(&format!("{PUZZLE} --answers 47{}", &SOLUTION[2..])));
    assert_eq!(
        (texts(&plain, "given"), texts(&plain, "filled")),
        (PUZZLE.replace('.', ""), "".into())
    );
    assert!(plain.starts_with("<svg") && !plain.contains("signs"));
    assert!(texts(&answered, "filled").starts_with("4712"));
    assert_eq!(answered.matches("l23 24").count(), 2);
    assert!(!draw(&format!("{PUZZLE} --answers {SOLUTION}")).contains("signs"));
    assert_eq!(draw(CLASH).matches("a15 15 0 1 0 30 0").count(), 2);
    let marks = format!("12.......{}", "..3......".repeat(80));
    assert_eq!(texts(&draw(&marks), "marks"), "12");
    assert_eq!(texts(&draw("a..d.da.b..c.cb."), "given"), "addabccb");
}

#[test]
fn a_booklet_has_its_sheets_and_keeps_text_as_text() {
    let folder = Folder::new();
    let rows = format!("puzzle,title\n{}", format!("{PUZZLE},<b>\u{1}&\n").repeat(5));
    let page = folder.pipe("draw --per-page 2 --solutions --caption title", &rows).ends(0);
    assert_eq!([page.matches("<section").count(), page.matches("<svg").count()], [4, 10]);
    assert_eq!(page.matches("&lt;b&gt;\\u{1}&amp;").count(), 10);
    folder.pipe("draw -o many.svg", &rows).fails_with("exactly one grid");
    folder.pipe("draw", lines(&[PUZZLE; 10_001])).fails_with("at most 10000");
    assert!(
        folder
            .run(&format!("draw --solutions {TWO_WAYS}"))
            .ends(1)
            .contains("more than one solution")
    );
    assert!(folder.pipe("draw", lines(&[PUZZLE, "12"])).ends(2).contains("malformed: line 2"));
}

#[test]
fn answers_come_from_a_column_or_from_a_file() {
    let folder = Folder::new();
    folder.run("solve datasets/answers.csv -o solved.txt").ends(0);
    let beside = folder.run("draw datasets/answers.csv --answers solution").ends(0);
    assert_eq!(beside, folder.run("draw datasets/answers.csv --answer-file solved.txt").ends(0));
    assert_eq!(beside.matches("<g class=\"filled\"").count(), 20);
    folder.run("draw datasets/easy.txt --answer-file solved.txt").fails_with("equal length");
}

#[test]
fn each_step_of_an_explanation_is_drawn() {
    let folder = Folder::new();
    let puzzle = &folder.read("datasets/hard.txt")[..81];
    for ladder in ["basic", "se"] {
        let explain = |form| folder.run(&format!("explain {puzzle} --ladder {ladder} {form}"));
        let (steps, page) = (explain("--json").json(0)["steps"].take(), explain("--html").ends(0));
        let (steps, pictures) =
            (steps.as_array().unwrap(), Vec::from_iter(page.split("<svg").skip(2)));
        assert_eq!(pictures.len(), steps.len() + 1);
        for (step, picture) in steps.iter().zip(pictures) {
            assert!(picture.contains(step["text"].as_str().unwrap()));
            assert_eq!(
                picture.matches("<text class=\"error\"").count(),
                step["removed"].as_array().unwrap().len()
            );
        }
    }
    folder.run("explain --html datasets/easy.txt").fails_with("at most 100");
}

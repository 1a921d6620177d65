//! The fields and the frame of a text keep their meaning when its records are copied.

use crate::harness::*;

#[test]
fn values_of_json_and_python_stay_as_they_are() {
    let cases = [
        (r#""\ud83d ok""#, r#""\ud83d ok""#),
        ("1e999", "1e999"),
        ("NaN", "NaN"),
        ("[-Infinity, nan]", "[-Infinity, NaN]"),
        (r"'C:\\new'", r#""C:\\new""#),
        (r#"'it\'s "x"\t'"#, r#""it's \"x\"\t""#),
        (r#""it's \x1b \U0001f600""#, r#""it's \u001b 😀""#),
        ("(1, None)", "[1, null]"),
    ];
    for (given, kept) in cases {
        let ran = Folder::new()
            .pipe("convert --keep-fields --to jsonl", format!("{{'x': {given}, 'p': '{PUZZLE}'}}"));
        assert_eq!(ran.ends(0), format!("{{\"x\":{kept},\"p\":\"{PUZZLE}\"}}\n"));
    }
}

#[test]
fn a_field_of_csv_keeps_its_spaces() {
    let ran =
        Folder::new().pipe("convert --keep-fields --to jsonl", format!("p,x\n{PUZZLE},  a \n"));
    assert_eq!(ran.ends(0), format!("{{\"p\":\"{PUZZLE}\",\"x\":\"  a \"}}\n"));
}

#[test]
fn a_fence_is_closed() {
    let folder = Folder::new();
    for body in [format!("[\n\"{PUZZLE}\"]\n"), format!("puzzle\n{PUZZLE}\n")] {
        let text = format!("```text\n{body}```\n");
        assert_eq!(folder.pipe("filter", &text).ends(0), text);
    }
    folder.write("f", format!("```\n{}```\n", lines(&[PUZZLE; 9])));
    assert_eq!(
        ["1/2", "2/2"].map(|it| folder.run(&format!("filter f --shard {it}")).ends(0)).concat(),
        folder.read("f")
    );
}

#[test]
fn a_document_that_is_emptied_reads_back() {
    let folder = Folder::new();
    for text in [
        format!(r#"{{"tags": [], "puzzles": [{{"p": "{PUZZLE}"}}]}}"#),
        format!("```json\n[\n\"{PUZZLE}\"]\n```\n"),
    ] {
        let emptied = folder.pipe("filter --invert", text).ends(1);
        assert_eq!(folder.pipe("count", emptied).ends(0), "");
    }
}

#[test]
fn every_line_of_a_header_gains_a_field() {
    let folder = Folder::new();
    let ran = folder.pipe("count --append", format!("puzzle,clues\ntext,count\n{PUZZLE},38\n"));
    assert_eq!(ran.ends(0), format!("puzzle,clues,count\ntext,count,\n{PUZZLE},38,1\n"));
    let names = Vec::from_iter((0..81).map(|cell| format!("c{cell}"))).join(",");
    let cells = Vec::from_iter(PUZZLE.replace('.', "0").chars().map(|it| format!("{it}.000e+00")))
        .join(",");
    let appended = folder.pipe("count --append", format!("# {names}\n{cells}\n")).ends(0);
    assert_eq!(appended, format!("# {names},count\n{cells},1\n"));
    assert_eq!(folder.pipe("convert", appended).ends(0), lines(&[PUZZLE]));
}

#[test]
fn a_string_becomes_no_formula_and_a_number_stays_one() {
    let record =
        format!(r#"{{"p": "{PUZZLE}", "@a": "=1+1", "b": -2, "c": "-2.5", "d": "\ud83d"}}"#);
    let ran = Folder::new().pipe("convert --keep-fields --to csv", record);
    assert_eq!(ran.ends(0), format!("p,'@a,b,c,d\n{PUZZLE},'=1+1,-2,-2.5,\\ud83d\n"));
}

#[test]
fn a_group_steers_no_terminal() {
    let record =
        |group| format!("{{\"p\": \"{PUZZLE}\", \"s\": \"{SOLUTION}\", \"g\": {group}}}\n");
    let records = ["-1", r#""\u001b[2J""#, r#""=A1""#].map(record).concat();
    for (form, separator) in [("csv", ','), ("tsv", '\t')] {
        let ran = Folder::new().pipe(&format!("verify --group-by g --table {form}"), &records);
        let table = ran.ends(0);
        let groups = Vec::from_iter(table.lines().flat_map(|row| row.split(separator).next()));
        assert_eq!(groups, ["group", "-1", "\\u{1b}[2J", "'=A1"]);
    }
}

#[test]
fn a_record_of_free_text_keeps_what_closes_it() {
    let ran =
        Folder::new().pipe("filter", format!("INSERT INTO t VALUES ('{PUZZLE}'),('{PUZZLE}');"));
    assert_eq!(ran.ends(0), format!("INSERT INTO t VALUES ('{PUZZLE}'),\n('{PUZZLE}');\n"));
}

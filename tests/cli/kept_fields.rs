//! `--append` on JSON Lines, and `--keep-fields`.

use crate::harness::*;

#[test]
fn json_lines_gain_keys_and_keep_their_text() {
    let input = [
        format!("{{\"id\": 1.50, \"count\": 7, \"puzzle\": \"{PUZZLE}\"}}\r"),
        format!("{{\"puzzle\": \"{CLASH}\", \"ninefold_count\": 0 }}"),
        "{\"puzzle\": broken".into(),
    ];
    let expected = [
        input[0].replace('}', ",\"ninefold_count\":1}"),
        input[1].replace(" }", ",\"ninefold_ninefold_count\":0}"),
        input[2].clone(),
    ];
    let ran = Folder::new().pipe("count --append", input.join("\n"));
    assert_eq!(ran.ends(2), expected.join("\n") + "\n");
}

#[test]
fn a_line_of_json_that_is_no_object_becomes_one() {
    let list = format!("{:?}", SOLUTION.bytes().map(|digit| digit - b'0').collect::<Vec<_>>());
    let out = Folder::new().pipe("count --append", lines(&[&list, &list])).ends(0);
    assert_eq!(out, format!("{{\"puzzle\":{list},\"count\":1}}\n").repeat(2));
}

#[test]
fn canon_minimize_and_verify_append() {
    let (folder, input) = (Folder::new(), format!("puzzle,answer\n{PUZZLE},{SOLUTION}\n"));
    for (command, name) in [("canon", "canonical"), ("minimize", "minimized")] {
        let grid = folder.pipe(command, &input).ends(0);
        let expected = format!("puzzle,answer,{name}\n{PUZZLE},{SOLUTION},{grid}");
        assert_eq!(folder.pipe(&format!("{command} --append"), &input).ends(0), expected);
    }
    assert_eq!(
        folder.pipe("verify --append --fields blanks", &input).ends(0),
        format!("puzzle,answer,blanks,status,reason\n{PUZZLE},{SOLUTION},45,solved,\n")
    );
}

#[test]
fn shuffled_grids_take_the_places_and_spellings_of_the_old() {
    let folder = Folder::new();
    let plain = folder.pipe("shuffle --seed 3", format!("{PUZZLE},{SOLUTION}\n")).ends(0);
    let (puzzle, solution) = plain.trim().split_once(',').unwrap();
    let spread =
        |grid: &str| grid.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    type Spell<'a> = &'a dyn Fn(&str, &str) -> String;
    let spellings: [Spell<'_>; 5] = [
        &|p, s| format!("solution;note;puzzle\r\n{s};\"a;\"\"b\"\"\";{}\r\n", p.replace('.', "0")),
        &|p, s| {
            format!(
                "{{\"big\":123456789012345678901234,\"q\":{{\"puzzle\":[{}]}},\"answer\":\"{s}\"}}\n",
                spread(p)
            )
        },
        &|p, s| format!("[{{\"id\":1,\"puzzle\":\"{p}\",\n \"solution\":\"{s}\"}}]\n"),
        &|p, s| format!("{},{}\n", spread(p), spread(s)),
        &|p, _| format!("{p} # from 1984\n"),
    ];
    for spell in spellings {
        let ran = folder.pipe("shuffle --seed 3 --keep-fields", spell(PUZZLE, SOLUTION));
        assert_eq!(ran.ends(0), spell(puzzle, solution));
    }
}

#[test]
fn a_column_of_grids_that_is_not_shuffled_is_named() {
    let input = format!("puzzle,solution,guess\n{PUZZLE},{SOLUTION},{SOLUTION}\n");
    let ran = Folder::new().pipe("shuffle --keep-fields", input);
    assert!(ran.err.contains("column \"guess\" is kept as it is"), "{}", ran.err);
}

#[test]
fn fields_go_between_csv_and_json_lines_unchanged() {
    let folder = Folder::new();
    let csv = format!("id,puzzle,\"a \"\"b\"\"\"\n-5,{PUZZLE},\"x,\ny\"\n");
    let json = folder.pipe("convert --keep-fields --to jsonl", &csv).ends(0);
    assert!(json.starts_with(&format!("{{\"id\":\"-5\",\"puzzle\":\"{PUZZLE}\",")), "{json}");
    assert!(json.ends_with(":\"x,\\ny\"}\n"), "{json}");
    folder.pipe("convert --keep-fields -o named.jsonl", &csv).ends(0);
    assert_eq!(folder.read("named.jsonl"), json);
    assert_eq!(folder.pipe("convert --keep-fields --to csv", json).ends(0), csv);
    assert_eq!(folder.pipe("convert --keep-fields --blank 0", &csv).ends(0), csv.replace('.', "0"));
    folder.pipe("convert --keep-fields --to block", &csv).fails_with("no room for further fields");
}

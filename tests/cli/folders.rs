//! A folder as an input.

use std::fs;

use crate::harness::{CLASH, Folder, PUZZLE, SOLUTION, lines};

fn with_files(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in files {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, text);
    }
    folder
}

#[test]
fn parts_come_in_the_order_of_their_names() {
    let others = ["_SUCCESS", ".b.crc", "_temporary/a", "README.md", "state.json", "cache-1.arrow"];
    let others = others.map(|name| format!("d/{name}"));
    let mut files = vec![("d/c", CLASH), ("d/b/a", SOLUTION), ("d/b/b", ""), ("d/a", PUZZLE)];
    files.extend(others.iter().map(|name| (&**name, PUZZLE)));
    let (folder, all) = (with_files(&files), lines(&[PUZZLE, SOLUTION, CLASH]));
    assert_eq!(folder.run("convert d").ends(0), all);
    let shard = |nth| folder.run(&format!("convert d --shard {nth}/2")).ends(0);
    assert_eq!(shard(1) + &shard(2), all);
}

#[test]
fn a_folder_that_cannot_be_read_says_why() {
    let folder = with_files(&[("e/_SUCCESS", ""), ("t/_delta_log/0", ""), ("t/a", PUZZLE)]);
    folder.run("count e").fails_with("e: the folder has no file");
    folder.run("count t --shard 1/2").fails_with("_delta_log");
    assert_eq!(folder.run("count e t/a").ends(2), "1\n");
}

#[test]
fn text_keeps_its_partition_columns() {
    let (csv, json) =
        (format!("puzzle;s\n{PUZZLE};{SOLUTION}\n"), format!("{{\"p\": \"{PUZZLE}\"}}"));
    let folder = with_files(&[
        ("c/level=a%2Fb/n=007/0.csv", &csv),
        ("c/level=hard/n=8/0.csv", &csv),
        ("j/n=1/0.json", &json),
        ("j/n=__HIVE_DEFAULT_PARTITION__/0.json", &json),
        ("l/n=1/0.txt", PUZZLE),
    ]);
    let row = |rest| format!("{PUZZLE};{SOLUTION};{rest};1\n");
    let expected = format!("puzzle;s;level;n;count\n{}{}", row("a/b;007"), row("hard;8"));
    assert_eq!(folder.run("count --append c").ends(0), expected);
    let row = |value| format!("{{\"p\":\"{PUZZLE}\",\"n\":{value}}}\n");
    assert_eq!(folder.run("filter j").ends(0), row("1") + &row("null"));
    assert_eq!(folder.run("filter l").ends(0), format!("puzzle,n\n{PUZZLE},1\n"));
    let groups = folder.run("verify c --group-by level --table csv").ends(0);
    assert!(groups.contains("\na/b,1,1,") && groups.contains("\nhard,1,1,"), "{groups}");
}

#[test]
fn puzzles_and_answers_may_be_divided_differently() {
    let (puzzles, answers) = (lines(&[PUZZLE; 2]), lines(&[CLASH, SOLUTION]));
    let folder =
        with_files(&[("p/0", &puzzles), ("p/1", PUZZLE), ("a/0", SOLUTION), ("a/1", &answers)]);
    let table = folder.run("verify p a --table csv").ends(1);
    let statuses = Vec::from_iter(table.lines().skip(1).flat_map(|row| row.split(',').nth(1)));
    assert_eq!(statuses, ["solved", "invalid", "solved"]);
    folder.run("verify -q p/0 a").fails_with("more answers");
}

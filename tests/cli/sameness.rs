//! Output is the same bytes however the work is done.

use ninefold::Backend;

use crate::harness::*;

/// A file large enough to be mapped and cut up, with puzzles of every kind and some damage.
fn large_file(folder: &Folder, layout: &str) -> String {
    let mut puzzles = String::new();
    for (index, puzzle) in folder.read("datasets/typical.txt").repeat(3).lines().enumerate() {
        puzzles += &match index % 5 {
            0 => puzzle.replacen(['1', '2'], ".", 2),
            1 => puzzle.replacen('.', "5", 1),
            _ => puzzle.to_owned(),
        };
        puzzles += "\n";
    }
    let text = folder.pipe(&format!("convert --to {layout}"), puzzles).ends(0);
    let damage = |(index, line): (usize, &str)| {
        format!(
            "{}\n",
            if index % 397 == 396 { line.replacen(['1', '2', '3'], "77", 1) } else { line.into() }
        )
    };
    let text: String = text.lines().enumerate().map(damage).collect();
    folder.write("large", &text);
    text
}

const LAYOUTS: [&str; 7] = ["line", "block", "matrix", "numbered", "pretty", "csv", "jsonl"];

#[test]
fn threads_back_ends_maps_and_pipes_agree() {
    let folder = Folder::new();
    for layout in LAYOUTS {
        let text = large_file(&folder, layout);
        for command in ["check", "solve", "solve --smax 2", "count --limit 9"] {
            let expected = folder.run(&format!("{command} -j 1 large")).ends(2);
            let backends = Backend::supported()
                .filter(|_| layout == "line")
                .map(|backend| format!("--backend {backend}"));
            for options in backends.chain(["-j 2".into(), "-j 7 --no-mmap".into()]) {
                assert!(
                    folder.run(&format!("{command} {options} large")).out == expected,
                    "{layout}: {command} {options}"
                );
            }
            assert!(folder.pipe(command, &text).out == expected, "{layout}: {command} from a pipe");
        }
    }
}

#[test]
fn shards_join_to_the_whole() {
    let folder = Folder::new();
    for layout in LAYOUTS {
        large_file(&folder, layout);
        for command in ["check large", "solve large large", "filter large", "shuffle large"] {
            let shards = (1..=3)
                .map(|nth| folder.run(&format!("{command} --shard {nth}/3")).out)
                .collect::<Vec<_>>();
            assert!(shards.iter().all(|shard| shard.len() > 1000));
            assert!(shards.concat() == folder.run(command).out, "{layout}: {command}");
        }
    }
    folder.run("convert datasets/easy.txt -o small.gz").ends(0);
    folder.write("tiny", format!("p,s\n{PUZZLE},\n"));
    for command in ["check small.gz", "check --append tiny"] {
        let shards = (1..=20).map(|nth| folder.run(&format!("{command} --shard {nth}/20")).ends(0));
        assert_eq!(shards.collect::<String>(), folder.run(command).out);
    }
    folder.run("check --shard 1/2").fails_with("needs files");
    folder.run("check --shard 0/2 tiny").fails_with("K from 1");
}

#[test]
fn a_file_of_several_map_windows_reads_whole() {
    let folder = Folder::new();
    folder.write("large", format!("{SOLUTION}\r\n").repeat(250_000) + CLASH);
    let table = folder.run("check large").ends(1);
    assert_eq!(table.lines().count(), 250_002);
    assert!(table.ends_with("250000    solved\n250001    invalid    row 1 has two 1s\n"));
}

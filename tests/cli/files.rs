//! Encodings, and the commands that keep a user's records: `--append`, `filter` and `verify`.

use std::io::Write;

use crate::harness::*;

/// Compresses a text as two streams, one after the other.
fn compressed(text: &str) -> [Vec<u8>; 4] {
    type Encoder = fn(&[u8]) -> Vec<u8>;
    let encoders: [Encoder; 4] = [
        |part| {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            encoder.write_all(part).and_then(|()| encoder.finish()).unwrap()
        },
        |part| zstd::encode_all(part, 0).unwrap(),
        |part| {
            let mut encoder =
                lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(1))
                    .unwrap();
            encoder.write_all(part).and_then(|()| encoder.finish()).unwrap()
        },
        |part| {
            let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
            encoder.write_all(part).and_then(|()| encoder.finish()).unwrap()
        },
    ];
    let (first, second) = text.as_bytes().split_at(1000);
    encoders.map(|encode| [encode(first), encode(second)].concat())
}

#[test]
fn archives_are_read_whole_or_called_truncated() {
    let folder = Folder::new();
    let text = folder.read("datasets/typical.txt");
    for archive in compressed(&text) {
        folder.write("packed", &archive);
        assert_eq!(folder.run("convert packed").ends(0), text);
        assert_eq!(folder.pipe("convert", &archive).ends(0), text);
        for lost in [1, 500, archive.len() - 8] {
            let ran = folder.pipe("convert", &archive[..archive.len() - lost]);
            assert!(text.starts_with(&ran.out));
            ran.fails_with("truncated");
        }
    }
}

#[test]
fn output_is_compressed_by_extension() {
    let folder = Folder::new();
    for (name, magic) in [("out.gz", 0x1f), ("out.zst", 0x28)] {
        folder.run(&format!("solve {PUZZLE} -o {name}")).ends(0);
        assert_eq!(std::fs::read(folder.path(name)).unwrap()[0], magic);
        assert_eq!(folder.run(&format!("convert {name}")).ends(0), lines(&[SOLUTION]));
    }
    folder.run(&format!("solve {PUZZLE} -o out.xz")).fails_with("use .gz or .zst");
}

#[test]
fn utf16_reads_with_or_without_its_mark() {
    for (mark, to_bytes) in ["", "\u{feff}"]
        .into_iter()
        .flat_map(|mark| [u16::to_le_bytes, u16::to_be_bytes].map(|order| (mark, order)))
    {
        let bytes: Vec<u8> = format!("{mark}name\tgrid\r\n数独\t{PUZZLE}\r\n")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect();
        assert_eq!(Folder::new().pipe("convert", bytes).ends(0), lines(&[PUZZLE]));
    }
}

#[test]
fn append_keeps_each_record_and_names_its_fields() {
    let append = |command: &str| {
        let input = format!("id;puzzle;solution\r\n\"a;b\";{PUZZLE};\r\nc;{CLASH};");
        let output = Folder::new().pipe(&format!("{command} --append"), &input).out;
        let records = output.split_inclusive('\n').zip(input.lines());
        records
            .map(|(line, record)| line.strip_prefix(record).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        append("check"),
        [";status;reason\r\n", ";valid;\r\n", ";invalid;row 1 has two 1s\n"]
    );
    assert_eq!(append("count"), [";count\r\n", ";1\r\n", ";0\n"]);
    assert_eq!(
        append("solve"),
        [";ninefold_solution\r\n", &format!(";{SOLUTION}\r\n"), ";invalid: row 1 has two 1s\n"]
    );
    assert_eq!(append("rate --fields clues")[..2], [";clues;status;reason\r\n", ";36;valid;\r\n"]);
    assert!(
        Folder::new()
            .pipe("count --append", format!("p,a,b\n{PUZZLE},,\n{PUZZLE}\n"))
            .ends(0)
            .ends_with(".,,,1\n")
    );
    Folder::new().run("check --append datasets/matrix.txt").fails_with("one puzzle a line");
}

#[test]
fn filter_copies_records_and_exits_as_grep_does() {
    let folder = Folder::new();
    let records = [
        "id,grid".to_owned(),
        format!("1, {PUZZLE} "),
        format!("2,{CLASH}"),
        format!("3,\"{TWO_WAYS}\""),
    ]
    .map(|line| line + "\r\n");
    let filter = |options: &str, status| {
        folder.pipe(&format!("filter {options}"), records.concat()).ends(status)
    };
    let only =
        |kept: &[usize]| kept.iter().map(|&index| records[index].as_str()).collect::<String>();
    assert_eq!(filter("", 0), only(&[0, 1, 3]));
    assert_eq!(filter("--unique --invert", 0), only(&[0, 2, 3]));
    assert_eq!(filter("--clues 75..75", 0), only(&[0, 3]));
    assert_eq!(filter("--clues ..17", 1), only(&[0]));
    assert_eq!(folder.pipe("filter --invert", lines(&[PUZZLE, "oops"])).ends(2), "oops\n");
}

#[test]
fn copied_records_of_several_files_share_one_header() {
    let folder = Folder::new();
    folder.write("empty", "");
    folder.write("a", format!("id,grid\n1,{PUZZLE}\n"));
    folder.write("b", format!("grid,id\n{PUZZLE},1\n"));
    assert_eq!(
        folder.run("filter empty a a").ends(0),
        format!("id,grid\n1,{PUZZLE}\n1,{PUZZLE}\n")
    );
    folder.run("filter a b").fails_with("not the first input's");
    folder.run("filter a datasets/matrix.txt").fails_with("not the first input's");
}

#[test]
fn filter_keeps_a_document_whole() {
    let filter = |text: String| Folder::new().pipe("filter", text).ends(0);
    assert_eq!(
        filter(format!("{{\"all\": [\"{CLASH}\", \"{PUZZLE}\", \"{PUZZLE}\"]}}")),
        format!("{{\"all\": [\"{PUZZLE}\",\n\"{PUZZLE}\"]}}\n")
    );
    let [bad, good] = [CLASH, PUZZLE].map(|grid| format!("<game data=\"{grid}\"/>"));
    assert_eq!(
        filter(format!("<opensudoku>\n{bad}{good}</opensudoku>")),
        format!("<opensudoku>\n{good}\n</opensudoku>\n")
    );
}

#[test]
fn verify_grades_by_rules_and_givens() {
    let folder = Folder::new();
    let both = folder.run(&format!("solve --all {TWO_WAYS}")).ends(0);
    let pairs = [
        (TWO_WAYS, &both[2..83]),
        (TWO_WAYS, &both[86..167]),
        (PUZZLE, &SOLUTION.replacen('8', "9", 1)),
        (PUZZLE, &SOLUTION.replacen('7', "4", 1)),
        (PUZZLE, PUZZLE),
    ];
    let table = lines(&[
        "Puzzle    Status     Reason",
        "1         solved",
        "2         solved",
        "3         invalid    answer changes the given at row 1, column 5",
        "4         invalid    row 1 has two 4s",
        "5         invalid    answer is blank at row 1, column 1",
    ]);
    let ran = folder.pipe(
        "verify --summary",
        pairs.map(|(puzzle, answer)| format!("{puzzle},x,{answer}\n")).concat(),
    );
    assert!(ran.err.contains("40.00% correct"));
    assert_eq!(ran.ends(1), table);
    folder.write("puzzles", lines(&pairs.map(|pair| pair.0)));
    let answers = lines(&pairs.map(|pair| pair.1));
    assert_eq!(folder.pipe("verify puzzles -", &answers).ends(1), table);
    folder.pipe("verify puzzles -", &answers[82..]).fails_with("equal length");
    folder.pipe("verify puzzles -", answers.repeat(2)).fails_with("equal length");
    folder.run("verify puzzles").fails_with("in the answer");
    folder.pipe("verify --answers b", format!("p,a,b\n{PUZZLE},{CLASH},{SOLUTION}\n")).ends(0);
}

#[cfg(unix)]
#[test]
fn text_from_files_stays_text() {
    let folder = Folder::new();
    folder.write("=SUM(1)\x1b[2J", lines(&[PUZZLE, &PUZZLE.replacen('.', "\x07", 1)]));
    let ran = folder.run("check --table csv =SUM(1)\x1b[2J");
    assert!(!(ran.out.clone() + &ran.err).contains(['\x1b', '\x07']));
    assert!(ran.out.contains(",'=SUM(1)\\u{1b}[2J,"), "{}", ran.out);
    assert!(
        folder
            .run(&format!("convert --to csv --blank - {PUZZLE}"))
            .ends(0)
            .starts_with("puzzle\n'----8653")
    );
}

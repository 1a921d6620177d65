//! No name of a file, and no option, is passed over in silence.

use crate::harness::{Folder, PUZZLE, SOLUTION};

fn message_of(arguments: &str) -> String {
    let folder = Folder::new();
    folder.write("in.csv", format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n"));
    let ran = folder.run(arguments);
    let message = ran.err.clone();
    ran.ends(0);
    message
}

#[test]
fn what_is_not_heeded_is_named() {
    let mut cases = vec![
        ("generate -o book.pdf", "book.pdf was written as plain text; no option writes .pdf"),
        ("convert in.csv --to csv -o g.PNG", "as CSV; no option writes .PNG"),
        ("check in.csv -o r.csv", "as an aligned table; --table csv gives CSV"),
        ("solve in.csv -q --report r.jsonl.gz", "--table jsonl gives JSON"),
        ("solve in.csv -o s.csv", "--to csv gives CSV"),
        ("filter in.csv -o f.jsonl", "convert --keep-fields --to jsonl"),
        ("count in.csv -o c.tsv", "no option of this command gives TSV"),
        ("explain in.csv -o e.json", "--json gives JSON"),
        ("convert in.csv -o x.npy.gz", "only a name that ends in .npy"),
        ("convert in.csv -o x.feather", "only .parquet and .npy"),
        ("solve in.csv --table csv", "--table has no effect"),
        ("solve in.csv --all-reasons", "--all-reasons has no effect"),
        ("verify in.csv --group-by 1 --answers 2 --all-reasons", "--all-reasons has no effect"),
        ("count in.csv --from text --separator comma", "--separator has no effect"),
    ];
    if cfg!(feature = "columnar") {
        cases.push(("solve in.csv --to csv -o s.parquet", "--to has no effect"));
        cases.push(("check in.csv --table csv -o s.npy", "--table has no effect"));
    }
    for (arguments, expected) in cases {
        let message = message_of(arguments);
        assert!(
            message.contains(expected) && message.lines().count() == 1,
            "{arguments}: {message}"
        );
    }
}

#[test]
fn a_name_that_fits_gets_no_message() {
    for arguments in [
        "check in.csv --table csv -o r.csv.gz",
        "solve in.csv --to jsonl -o s.json",
        "count --append in.csv -o c.csv",
        "shuffle --keep-fields in.csv -o s.jsonl",
        "inspect --json in.csv -o i.json",
        "generate -o puzzles.sdm",
        "generate -o pdf",
    ] {
        assert_eq!(message_of(arguments), "", "{arguments}");
    }
}

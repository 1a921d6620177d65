use super::*;
use crate::grid::cell_value;
use crate::io::parse::cells::parse_grid;
use crate::io::parse::{Column, RECORD_LIMIT};

#[test]
fn plain_lines_skip_comments_and_trailing_text() {
    assert_reads(&format!("# a list\n\n{A}\n  {B}  ED=1.2 #x\n#{A}\n{FULL}#done\n"), &[A, B, FULL]);
    assert_reads("", &[]);
    assert_reads("# nothing\n\n", &[]);
    assert_reads("puzzle,solution\n", &[]);
}

#[test]
fn every_blank_reads_alike() {
    for blank in ["0", "-", "_", "x", "X", "*"] {
        assert_reads(&format!("{}\n{B}\n", A.replace('.', blank)), &[A, B]);
    }
}

#[test]
fn titles_counts_and_headers_are_no_records() {
    for above in ["2", "My puzzles\n==========", "2026-01-31", "puzzle", "Top 95, as of May"] {
        assert_reads(&format!("{above}\n{A}\n{B}\n"), &[A, B]);
    }
}

#[test]
fn the_first_grid_is_found_in_any_field() {
    let hash = "0123456789abcdef".repeat(4);
    for d in [",", ";", "\t", ":", " ", "|", ", "] {
        assert_reads(&format!("{A}{d}{FULL}\n{B}{d}{FULL}\n"), &[A, B]);
        assert_reads(
            &format!("id{d}answer{d}clues\n1{d}{A}{d}{FULL}\n22{d}{B}{d}{FULL}\n"),
            &[A, B],
        );
        assert_reads(&format!("{hash}{d}\"{A}\"{d}1.2\n{hash}{d}\"{B}\"{d}7.1\n"), &[A, B]);
    }
    assert_reads(&format!("easy {A}\nquite hard {B}\n{A}\n"), &[A, B, A]);
    assert_reads(&format!("id,grid\n1,{A}\n,\nid,grid\n2,'{B}\n3,=\"{A}\"\n"), &[A, B, A]);
    assert_eq!(read([b"caf\xe9,", A.as_bytes(), b",\xff\n"].concat()), [A]);
}

#[test]
fn a_quoted_field_may_hold_lines_that_look_like_records() {
    assert_reads(&format!("grid,note\n{A},\"see \"\"this\"\",\n{FULL},x\n\"\n{B},\n"), &[A, B]);
    assert_reads(&format!("note,grid\n\"two\nlines\",{A}\nx,{B}\n"), &[A, B]);
}

#[test]
fn an_open_quote_harms_only_its_own_line() {
    let text = format!("\"1\",\"{A}\"\n\"2\",\"{A}\n\"3\",\"{B}\"\n");
    assert_reads(&text, &[A, "2: a quote is never closed", B]);
}

#[test]
fn damage_keeps_its_place_and_borrows_nothing() {
    let cases = [
        (A[..80].to_owned(), "grid has 80 cells, expected 81"),
        (format!("{A}1"), "grid has 82 cells, expected 81"),
        (A[..12].to_owned(), "grid has 12 cells, expected 81"),
        (A.replacen('8', "é", 1), "'é' is not a digit or a blank"),
        (A.replace('.', "@"), "'@' is not a digit or a blank"),
        (A.replacen('8', "\x1b", 1), "'\\u{1b}' is not a digit or a blank"),
    ];
    for (damaged, cause) in cases {
        let at = |line| format!("{line}: {cause}");
        assert_reads(&format!("{damaged}\n{B}\n"), &[&at(1), B]);
        assert_reads(&format!("{A}\n{damaged}\n{B}\n{damaged}\n"), &[A, &at(2), B, &at(4)]);
        assert_reads(&format!("id,p,s\n1,{damaged},{FULL}\n2,{B},{FULL}\n"), &[&at(2), B]);
    }
}

#[test]
fn an_answer_is_never_taken_for_a_missing_puzzle() {
    let missing = "no grid where one is expected";
    assert_reads(&format!("1,,{FULL}\n2,{A},{FULL}\n"), &[&format!("1: {missing}"), A]);
    assert_reads(&format!("{A},{FULL}\n,{FULL}\n"), &[A, &format!("2: {missing}")]);
    assert_reads(&format!("1,{A},{FULL}\n{B},{FULL}\n"), &[A, B]);
    let at = |line| format!("{line}: {missing}");
    assert_reads(&format!(",{FULL}\n"), &[FULL]);
    assert_reads(&format!("puzzle,solution\n,{FULL}\n,{FULL}\n{A},{FULL}\n"), &[&at(2), &at(3), A]);
    assert_reads(
        &format!("3020600,{FULL}\n{A},{FULL}\n"),
        &["1: grid has 7 cells, expected 81", A],
    );
    assert_reads(&format!("1,{A},{FULL}\n2,{FULL}\n"), &[A, "2: record has 2 fields, expected 3"]);
    assert_reads(&format!("1,\n2,{A}\n"), &[&at(1), A]);
    assert_reads(&format!("id,p\n1,\n2,{A}\n"), &[&format!("2: {missing}"), A]);
}

#[test]
fn cells_may_have_a_field_each() {
    let names: Vec<_> = (0..81).map(|cell| format!("c{cell}")).collect();
    for (d, blank) in [(",", "0"), (",", ""), ("\t", "."), (" ", "0")] {
        let (a, b) = (joined(A, d, blank), joined(B, d, blank));
        assert_reads(&format!("{a}\n{b}\n"), &[A, B]);
        assert_reads(&format!("id{d}{}\n1{d}{a}\n2{d}{b}\n", names.join(d)), &[A, B]);
    }
    let a = joined(A, ",", "0");
    assert_reads(&format!("{a}\n0,{a}\n"), &[A, "2: record has 82 fields, expected 81"]);
    assert_reads(&format!("{}\n{a}\n", &a[2..]), &["1: record has 80 fields, expected 81", A]);
    assert_refuses(format!("1,{a}\n"), "ChooseFirstCell");
    let options = Options { column: Some(Column::Number(2)), ..Options::default() };
    assert_eq!(read_with(format!("1,{a}\n"), &options), [A]);
}

#[test]
fn a_column_is_chosen_by_name_or_number() {
    let read = |column: &str| {
        let options = Options { column: column.parse().ok(), ..Options::default() };
        read_with(format!("id,quiz,answer\n1,{A},{FULL}\n"), &options)
    };
    assert_eq!([read("answer"), read("ANSWER"), read("3")], [[FULL]; 3]);
    assert_eq!(
        read("x"),
        ["!there is no column \"x\"; the header has id, quiz, answer (ChooseOtherColumn)"]
    );
    assert_eq!(read("4"), ["!there is no column 4; the first record has 3 (ChooseOtherColumn)"]);
}

#[test]
fn what_we_do_not_read_is_refused_by_name() {
    assert_refuses("puzzle,solution\n4.3E+78,8.64371E+80\n", "spreadsheet");
    assert_refuses("0001003004002000\n", "4x4");
    assert_refuses("1.3.\n..2.\n4...\n...1\n", "4x4");
    assert_refuses("1A.F".repeat(64), "16x16");
    assert_refuses("123456789".repeat(81), "pencil marks");
    assert_refuses("| 129 4 567 | 3 12 8 | 9 56 7 |\n", "pencil marks");
    assert_refuses(format!(":0000:1:{A}:::182:\n"), "HoDoKu");
    assert_refuses(b"PAR1\x15\x04", "Parquet");
    assert_refuses(b"PK\x03\x04\x14", "xlsx");
    assert_refuses("version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
    assert_refuses("Dear reader,\nthere is nothing here.\n", "found no 9x9 puzzle");
    assert!(read(format!("{A}\n4.3E+78\n"))[1].contains("spreadsheet"));
}

#[test]
fn a_line_past_the_limit_is_refused_after_the_records_before_it() {
    for piece in [1 << 16, usize::MAX] {
        let read = |length| {
            let text = format!("{A}\n{B} {}\n{A}\n", "n".repeat(length - 83));
            let (records, refusal) = read_in_pieces(text.as_bytes(), piece, &Options::default());
            (records.len(), refusal.is_some_and(|refusal| refusal.cause.contains("16 MiB")))
        };
        assert_eq!(read(RECORD_LIMIT), (3, false));
        assert_eq!(read(RECORD_LIMIT + 1), (1, true));
    }
}

#[test]
fn a_damaged_first_record_is_no_title_header_or_comment() {
    let texts = [
        format!("id,puzzle\na1,N/A\na2,{A}\n"),
        format!("puzzle\nN/A\n{A}\n"),
        format!("puzzle,solution\n#VALUE!,{FULL}\n{A},{FULL}\n"),
        format!("{}\n{A}\n", B[1..].replace('.', " ")),
        format!("{}\n{A}\n", B.replace('.', "§")),
        format!("..3.2.6a.9..3.5..1..18\n{A}\n"),
    ];
    for text in texts {
        let records = read(&text);
        assert!(
            records.len() == 2 && records[0].contains(": ") && records[1] == A,
            "{text}: {records:?}"
        );
    }
    assert_refuses(format!("id,puzzle\n#1,{A},x\n"), "comment");
    assert_eq!(read(format!("{}\n{}", block(B).replace('.', " "), block(A))), [B, A]);
}

#[test]
fn a_field_of_81_characters_may_have_spaces_for_blanks() {
    let [a, b] = [A, B].map(|grid| grid.replace('.', " "));
    assert_reads(&format!("{a}\n{b}\n"), &[A, B]);
    assert_reads(&format!("id,puzzle\n1,{a}\n2,\"{b}\"\n"), &[A, B]);
    assert_reads(&format!("[\"{a}\", \"{b}\"]\n"), &[A, B]);
}

#[test]
fn a_sentence_is_skipped_but_a_word_keeps_its_place() {
    assert_reads(&format!("{A}\n2.3/1.2/1.2 with the older rater\n{B}\n"), &[A, B]);
    assert_one_damaged(&format!("{A}\nunknown\n{B}\n"), 1);
    assert_one_damaged(&format!("id,puzzle\n1,{A}\n2,it was not found\n3,{B}\n"), 1);
}

#[test]
fn a_long_id_is_no_damaged_grid() {
    assert_reads(&format!("2024-01-01_12-30-45.123456789012,{A}\n"), &[A]);
}

#[test]
fn exactly_the_digits_and_blanks_are_cells_in_every_place() {
    for (byte, at) in (0..=u8::MAX).flat_map(|byte| (0..81).map(move |at| (byte, at))) {
        let mut cells = [b'.'; 81];
        cells[at] = byte;
        assert_eq!(parse_grid(&cells).map(|grid| grid.0[at]), cell_value(byte));
    }
}

/// In pieces, each line is the first of its run.
#[test]
fn any_byte_anywhere_in_a_run_of_like_lines_reads_as_it_would_alone() {
    for line in [format!("{A}\n"), format!("{A},{FULL}\r\n")] {
        for (at, byte) in (0..line.len()).flat_map(|at| b"\n\r\"/:5,".map(|byte| (at, byte))) {
            let mut text = line.repeat(5).into_bytes();
            text[2 * line.len() + at] = byte;
            let read = |piece| read_in_pieces(&text, piece, &Options::default());
            assert_eq!(read(usize::MAX), read(60), "{byte} at {at}");
        }
    }
}

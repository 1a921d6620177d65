//! Other ways to write a cell or a grid. Each must read, and its damage must still be found.

use super::*;

fn full_width(text: &str) -> String {
    text.chars().filter_map(|symbol| char::from_u32(u32::from(symbol) + 0xfee0)).collect()
}

fn joined_rows(grid: &str, joiner: &str, row: impl Fn(&str) -> String) -> String {
    rows(grid, |_, cells| row(cells)).trim_end_matches('\n').replace('\n', joiner)
}

fn nested(grid: &str, within: &str, between: &str, blank: &str) -> String {
    format!("[{}]", joined_rows(grid, between, |row| format!("[{}]", joined(row, within, blank))))
}

type Spelling = Box<dyn Fn(&str) -> String>;

/// Ways to put a grid in one field.
fn one_line_spellings() -> Vec<Spelling> {
    let mut all: Vec<Spelling> = vec![
        Box::new(full_width),
        Box::new(|grid| grid.replace("...", "…")),
        Box::new(|grid| format!("https://example.org/s.php?level=3&p={grid}&x=1")),
        Box::new(|grid| format!("http://example.org/2024/{}.html", grid.replace('.', "0"))),
        Box::new(|grid| format!("[play](https://example.org/#{grid})")),
        Box::new(|grid| format!("`{grid}`")),
        Box::new(|grid| format!("puzzle={grid}")),
        Box::new(|grid| nested(grid, ", ", ", ", "0")),
        Box::new(|grid| nested(grid, " ", " ", "0")),
        Box::new(|grid| nested(grid, ", ", ", ", "None")),
        Box::new(|grid| format!("array({}, dtype=int8)", nested(grid, ", ", ", ", "-1"))),
        Box::new(|grid| format!("[{}]", joined(grid, ", ", "0"))),
        Box::new(|grid| format!("[{}]", joined(grid, " ", "nan"))),
        Box::new(|grid| format!("['{}']", joined(grid, "', '", ""))),
        Box::new(|grid| format!("['{}']", joined_rows(grid, "', '", str::to_owned))),
        Box::new(|grid| joined_rows(grid, " / ", |row| joined(row, " ", "."))),
        Box::new(|grid| {
            joined_rows(grid, "/", |row| format!("{} {} {}", &row[..3], &row[3..6], &row[6..]))
        }),
    ];
    for blank in ["?", "·", "•", "□", "–"] {
        all.push(Box::new(move |grid| grid.replace('.', blank)));
    }
    for joiner in ["/", "|", " ", " | ", ",", ";", ":", "-", "+", "\t", "\\n"] {
        all.push(Box::new(move |grid| joined_rows(grid, joiner, str::to_owned)));
        all.push(Box::new(move |grid| joined_rows(&grid.replace('.', "0"), joiner, str::to_owned)));
    }
    all
}

#[test]
fn a_grid_in_one_field_reads_in_any_spelling() {
    for spell in one_line_spellings() {
        let (a, b) = (spell(A), spell(B));
        assert_reads(&format!("{a}\n{b}\n"), &[A, B]);
        assert_reads(&format!("id,puzzle,level\n1,\"{a}\",easy\n2,\"{b}\",hard\n"), &[A, B]);
        assert_reads(&format!("1\t{a}\t2.5\n2\t{b}\t3.5\n"), &[A, B]);
        assert_reads(&format!("{}\n", serde_json::json!({"puzzle": a})), &[A]);
    }
    let [a, b] = [A, B].map(|grid| joined_rows(grid, " ", str::to_owned));
    assert_reads(&format!("p,q\n{a},{b}\n{b},{a}\n"), &[A, B]);
    assert_reads(&format!("7 {a} ED=1.2\n8 {b} # hard\n"), &[A, B]);
    let [a, b] = [A, B].map(|grid| nested(grid, " ", "\n ", "0"));
    assert_reads(&format!(",puzzle\n0,\"{a}\"\n1,\"{b}\"\n"), &[A, B]);
    assert_reads(&format!("id,puzzle\n0,\"{}\"\n1,\"{}\"\n", block(A), block(B)), &[A, B]);
}

#[test]
fn damage_is_found_in_any_spelling() {
    for spell in one_line_spellings() {
        let (a, b) = (spell(A), spell(B));
        let (seven, lost) = if a.contains('７') { ("７", "") } else { ("7", "") };
        for damaged in [a.replacen(seven, lost, 1), a.replacen(seven, &seven.repeat(2), 1)] {
            // In a list of strings, an empty one is a blank.
            if !a.contains("''") {
                assert_one_damaged(&format!("{a}\n{damaged}\n{b}\n"), 1);
                assert_one_damaged(&format!("p,n\n\"{damaged}\",1\n\"{a}\",2\n\"{b}\",3\n"), 0);
            }
        }
    }
    for joiner in ["/", " ", "|"] {
        let [a, b] = [A, B].map(|grid| joined_rows(grid, joiner, str::to_owned));
        let shifted = format!("{}{joiner}{}{}", &a[..8], &a[8..9], &a[10..]);
        for damaged in [shifted, a[10..].into(), format!("{a}{joiner}123456789")] {
            assert_one_damaged(&format!("{a}\n{damaged}\n{b}\n"), 1);
            assert_one_damaged(&format!("{damaged}\n{a}\n{b}\n"), 0);
        }
    }
    let ragged = nested(A, ", ", ", ", "0").replacen("], [6, ", ", 6], [", 1);
    assert_one_damaged(&format!("p\n\"{ragged}\"\n{A}\n{B}\n"), 0);
}

#[test]
fn a_cell_in_a_field_of_its_own_reads_in_any_spelling() {
    let digits: [fn(char) -> String; 4] = [
        String::from,
        |digit| format!("{digit}.0"),
        |digit| format!("{digit}.000000000000000000e+00"),
        |digit| full_width(&digit.to_string()),
    ];
    let blanks = ["?", "NA", "N/A", "NaN", "nan", "None", "null", "-1", "-1.0", "·", "0.00", "—"];
    for (index, blank) in blanks.into_iter().enumerate() {
        let cell = |cell| if cell == '.' { blank.into() } else { digits[index % 4](cell) };
        for d in [",", ";", "\t", " "] {
            let spread = |cells: &str| cells.chars().map(cell).collect::<Vec<_>>().join(d);
            assert_reads(&format!("{}\n{}\n", spread(A), spread(B)), &[A, B]);
            assert_reads(
                &[A, SPARSE].map(|grid| rows(grid, |_, row| spread(row))).join("\n"),
                &[A, SPARSE],
            );
        }
    }
    for blank in ["-1", "NaN", "\"?\"", "\"NA\""] {
        assert_reads(&format!("[{}]\n", nested(A, ",", ",", blank)), &[A]);
    }
    for grid in [A.replace('.', "?"), A.replace('.', "·"), full_width(A)] {
        let cells: Vec<char> = grid.chars().collect();
        assert_reads(
            &cells.chunks(9).map(|row| String::from_iter(row) + "\n").collect::<String>(),
            &[A],
        );
    }
    assert_reads(&block(A).replace("...", "…"), &[A]);
}

#[test]
fn an_odd_blank_among_usual_ones_is_a_lost_digit() {
    let cut_short =
        boxed(FULL, ["", " | ", ""], " ", ".", "------+-------+------").replacen("5 3 9", "5 3", 1);
    for text in [FULL.replacen('8', "?", 1), cut_short] {
        assert!(read(text)[0].contains("one digit of a full grid is missing"));
    }
    let mixed = ["1: blanks are written in two ways, so one may be a lost digit"];
    assert_reads(&format!("{}\n", A.replacen('8', "?", 1)), &mixed);
    assert_reads(&format!("{}\n", joined(A, ",", "0").replacen('8', "NaN", 1)), &mixed);
    assert_reads(&rows(A, |_, row| joined(row, ",", "")).replacen('8', "n/a", 1), &mixed);
    assert_reads(&format!("[{}]\n", joined(A, ",", "0").replacen('8', "-1", 1)), &mixed);
}

fn boxed(
    grid: &str,
    [left, upright, right]: [&str; 3],
    gap: &str,
    blank: &str,
    rule: &str,
) -> String {
    let outer = if left.is_empty() { String::new() } else { format!("{rule}\n") };
    let inner = rows(grid, |index, row| {
        let boxes = [0, 3, 6].map(|at| joined(&row[at..at + 3], gap, blank)).join(upright);
        let rule = if index == 3 || index == 6 { format!("{rule}\n") } else { String::new() };
        format!("{rule}{left}{boxes}{right}").trim_end().into()
    });
    format!("{outer}{inner}{outer}")
}

#[test]
fn a_drawing_may_have_any_dash_and_spaces_for_blanks() {
    let styles = [
        (["| ", " | ", " |"], " ", "+-------+-------+-------+"),
        (["│ ", " │ ", " │"], "  ", "├─────────┼─────────┼─────────┤"),
        (["|", "|", "|"], "", "+———+———+———+"),
        (["| ", "| ", "|"], " ", "+------+------+------+"),
        (["", " | ", ""], " ", "−−−−−−+−−−−−−−+−−−−−−"),
        (["| ", " | ", " |"], " ", "–––––––––––––––––––––––––"),
        (["| ", " | ", " |"], " | ", "+---+---+---+---+---+---+---+---+---+"),
    ];
    for ((borders, gap, rule), blank) in
        styles.into_iter().flat_map(|style| [".", " ", "·", "0"].map(|blank| (style, blank)))
    {
        let draw = |grid| boxed(grid, borders, gap, blank, rule);
        for order in [[A, SPARSE, FULL, B], [FULL, A, SPARSE, B], [SPARSE, B, A, FULL]] {
            assert_reads(&order.map(draw).join("\n"), &order);
            assert_reads(&order.map(draw).join("Another one\n"), &order);
        }
        let row = draw(B).lines().nth(1).unwrap().to_owned() + "\n";
        for damaged in [
            draw(B).replacen('7', "q", 1),
            draw(B).replacen(&row, "", 1),
            draw(B).replacen(&row, &row.repeat(2), 1),
        ] {
            assert_one_damaged(&[draw(A), damaged, draw(B)].join("\n"), 1);
        }
    }
    let airy = boxed(FULL, styles[0].0, " ", ".", styles[0].2)
        .replace("|\n|", "|\n|       |       |       |\n|");
    let drawn = boxed(A, styles[0].0, " ", ".", styles[0].2);
    assert_reads(&format!("{}\n", serde_json::json!({"puzzle": drawn})), &[A]);
    assert_reads(&airy, &[FULL]);
}

#[test]
fn rows_may_be_a_program_s_text() {
    let list = |open: &str, close: &str| {
        rows(A, |_, row| format!("  {open}{}{close},", joined(row, ", ", "0")))
    };
    assert_reads(&format!("board = [\n{}]\n", list("[", "]")), &[A]);
    assert_reads(&format!("array([{}])\n", list("[", "]").trim().trim_end_matches(',')), &[A]);
    assert_reads(&format!("{{\n{}}};\n", list("{", "}")), &[A]);
    assert_reads(&rows(A, |_, row| format!("\"{row}\",")), &[A]);
}

#[test]
fn a_header_may_number_the_cells_out_of_order() {
    let mut cells: Vec<_> = A
        .chars()
        .enumerate()
        .map(|(index, cell)| (format!("c{index}"), cell.to_string()))
        .collect();
    cells.sort();
    let (names, values): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
    assert_reads(&format!("{}\n{}\n", names.join(","), values.join(",")), &[A]);
}

#[test]
fn the_givens_of_a_saved_game_are_its_cells_that_cannot_be_edited() {
    for (version, notes) in
        [(1, "-"), (1, "1,2,"), (2, "12|"), (3, "511"), (4, "0|3"), (5, "0|3|1")]
    {
        let cell = |(given, digit)| format!("{digit}|{notes}|{}|", u8::from(given == '.'));
        let cells: String = A.chars().zip(FULL.chars()).map(cell).collect();
        for (root, name, end) in
            [("opensudoku", "data", "&#10;"), ("opensudoku2", "cells_data", "\n")]
        {
            let file = |cells: &str| {
                format!("<{root}><game {name}=\"version: {version}{end}{cells}\"/></{root}>\n")
            };
            assert_reads(&file(&cells), &[A]);
            assert!(read(file(&cells[2..]))[0].contains("a cell is not"));
        }
    }
}

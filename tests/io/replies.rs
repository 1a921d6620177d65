//! The last full grid of free text.

use ninefold::io::extract_grid;

const SOLUTION: &str =
    "741286539693517284852349176438951762579623841126874395967132458284795613315468927";
const OTHER: &str =
    "349618572782359146651742389273895461195476238864231957527164893918523764436987125";

/// Each row as `spell` writes it, given its number and its cells joined by `gap`.
fn rows(grid: &str, gap: &str, spell: impl Fn(usize, String) -> String) -> String {
    let cells: Vec<_> = grid.chars().map(String::from).collect();
    (1..).zip(cells.chunks(9)).map(|(nth, row)| spell(nth, row.join(gap))).collect()
}

fn spellings(grid: &str) -> Vec<String> {
    let ruled = |nth: usize, row| {
        format!("| {row} |\n{}", if nth.is_multiple_of(3) { "+---+\n" } else { "" })
    };
    vec![
        grid.into(),
        format!("[\n{}]", rows(grid, ",\n    ", |_, row| format!("  [\n    {row}\n  ],\n"))),
        rows(grid, " ", |nth, row| format!("Row {}: {row}\n", char::from(b'@' + nth as u8))),
        rows(grid, " ", |_, row| row + "\n") + "Each row has 1,2,3,4,5,6,7,8,9.",
        rows(grid, " & ", |_, row| row + " \\\\[2pt]\n"),
        format!("<answer>{grid}</answer>"),
        format!("\\boxed{{{grid}}}."),
        format!("{{\"steps\": 3, \"solution\": \"{grid}\"}}"),
        format!("```text\n{}```", rows(grid, "", |_, row| row + "\n")),
        rows(grid, " ", |nth, row| row + if nth % 3 == 0 { "\r\n\r\n" } else { "\r\n" }),
        rows(grid, " ", |_, row| row + "\\n"),
        rows(grid, " ", ruled),
        rows(grid, " ", |nth, row| format!("Row {nth}: {row} (all 9 digits)\n")),
        rows(grid, ", ", |nth, row| format!("{nth}. [{row}]\n")),
        rows(grid, "", |nth, row| format!("R{nth}={row}, ")),
        format!("Step 2: [{}]", rows(grid, ", ", |_, row| format!("[{row}], "))),
        format!(
            "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n{}",
            rows(grid, "** | **", |nth, row| format!("| {nth} | **{row}** |\n"))
        ),
        format!(
            "<table>{}</table>",
            rows(grid, "</td><td>", |_, row| format!("<tr><td class=\"c1\">{row}</td></tr>"))
        ),
        format!(
            "\\begin{{array}}{{|ccc|}}\\hline\n{}\\end{{array}}",
            rows(grid, " & ", |_, row| row + " \\\\ \\cline{1-9}\n")
        ),
    ]
}

#[test]
fn the_last_full_grid_is_found_however_it_is_written() {
    let puzzle = rows(&SOLUTION.replace('4', "."), " ", |_, row| row + "\n");
    for (earlier, last) in spellings(OTHER).iter().rev().zip(spellings(SOLUTION)) {
        let reply = format!(
            "A 9x9 try, 1 of 2:\n{earlier}\nNo. All 81 cells:\n{last}\nIt began as\n{puzzle}Took 3 s."
        );
        assert_eq!(extract_grid(&reply), SOLUTION.parse().ok(), "{reply}");
    }
}

#[test]
fn a_reply_that_checks_itself_keeps_its_answer() {
    let columns = rows(OTHER, ",", |nth, row| format!("Column {nth}: {row}\n"));
    let sorted = rows(&"123456789".repeat(9), " ", |nth, row| format!("Row {nth} has {row}\n"));
    let headed = format!("**Boxes:**\n{}", rows(OTHER, " ", |_, row| row + "\n"));
    let placed = rows(OTHER, " ", |_, row| format!("Top-left: {row}\n"));
    for check in [columns, sorted, headed, placed] {
        assert_eq!(extract_grid(&format!("{SOLUTION}\n{check}")), SOLUTION.parse().ok(), "{check}");
    }
}

#[test]
fn nearly_a_grid_is_none() {
    let nine = rows(SOLUTION, " ", |_, row| row + "\n");
    let texts = [
        SOLUTION[1..].into(),
        format!("{SOLUTION}1"),
        SOLUTION.replacen('4', "0", 1),
        nine[18..].into(),
        format!("{nine}{}", &nine[..18]),
        nine.replacen(" 4", "", 1),
        nine.replacen('\n', "\nThen came\n", 1),
        rows(SOLUTION, " ", |_, row| format!("5 {row}\n")),
        "<\\".repeat(50) + "é<é\\é\\cline",
    ];
    texts.iter().for_each(|text| assert_eq!(extract_grid(text), None, "{text}"));
}

//! Parsing and printing.

use ninefold::Grid;

use crate::samples::Random;

#[test]
fn grids_read_back_from_both_printed_forms() {
    for grid in Random::new(1).grids(20) {
        assert_eq!(grid.to_string().parse(), Ok(grid));
        for blank in ["0", "-", "_", "x", "X", "*"] {
            let text = format!("\u{feff}{grid:#}\n").replace('.', blank).replace('\n', "\r\n");
            assert_eq!(text.parse(), Ok(grid));
        }
    }
}

#[test]
fn bad_text_names_its_line_and_cause() {
    let error = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
    assert_eq!(error(""), "grid has 0 cells, expected 81");
    assert_eq!(error(&".".repeat(82)), "grid has 82 cells, expected 81");
    assert_eq!(error(".........\n...é....."), "line 2: 'é' is not a digit or a blank");
    let uneven = format!("........\n..........\n{}", ".........\n".repeat(7));
    assert_eq!(error(&uneven), "line 1: row has 8 cells, expected 9");
}

#[test]
fn a_cell_above_nine_is_no_grid() {
    assert_eq!(Grid::from_cells([10; 81]), None);
    assert_eq!(Grid::from_cells([0; 81]), Some(Grid::EMPTY));
}

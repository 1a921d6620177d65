//! Grids on sheets that fit both A4 and Letter.

use maud::{Markup, html};

use super::page::{Card, document};

/// Any more would be too small to fill in.
pub(crate) const MOST_PER_PAGE: usize = 30;

/// In millimetres: what the two papers have in common within their margins, the space between grids,
/// and that for two lines of a caption.
const WIDTH: usize = 178;
const HEIGHT: usize = 244;
const GAP: usize = 8;
const CAPTION: usize = 11;

/// The `solutions` start on a new sheet, and are smaller. Without `per_page`, the size of the grids decides.
pub(crate) fn booklet(
    title: &str,
    puzzles: &[Card],
    solutions: &[Card],
    per_page: Option<usize>,
) -> String {
    let is_large = puzzles.iter().flat_map(|card| &card.figure).any(|figure| figure.side() > 9);
    let (usual, of_solutions) = if is_large { (2, 6) } else { (6, 12) };
    let per_page = per_page.unwrap_or(usual);
    document(
        title,
        &html! { (sheets(puzzles, per_page)) (sheets(solutions, of_solutions.max(per_page))) },
    )
}

fn sheets(cards: &[Card], per_page: usize) -> Markup {
    let size_in = |columns: usize| {
        let rows = per_page.div_ceil(columns);
        ((WIDTH + GAP) / columns)
            .min(((HEIGHT + GAP) / rows).saturating_sub(CAPTION))
            .saturating_sub(GAP)
    };
    let columns = (1..=per_page).rev().max_by_key(|&columns| size_in(columns)).unwrap_or(1);
    let style = format!(
        "--columns:{columns};--size:{}mm;--gap:{GAP}mm;--caption:{CAPTION}mm",
        size_in(columns)
    );
    html! {
        @for sheet in cards.chunks(per_page) {
            section.gallery.sheet style=(style) { @for card in sheet { (card.markup()) } } "\n"
        }
    }
}

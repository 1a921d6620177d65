//! One grid as SVG.
//!
//! Each kind of digit has a shape of its own, so that a grey print loses nothing:
//!
//! ```text
//! given: bold     filled: light italic     pencil mark: small
//! conflict: in a ring     mistake: struck out, with the right digit in the corner
//! ```
//!
//! The styles are attributes, which every viewer knows. The classes let a dark page override them.

use maud::{Markup, html};

use super::text::excerpt;
use crate::grid::Candidates;
use crate::sized::SizedGrid;

const CELL: usize = 36;
/// Room for the outer half of the border.
const MARGIN: usize = 2;
const INK: &str = "#16191d";
const BLUE: &str = "#1558b0";
const RED: &str = "#c01c28";
const GREY: &str = "#555d66";

/// A grid to draw. Cells are given by their positions in reading order.
#[derive(Clone)]
pub struct Figure {
    givens: SizedGrid,
    /// The givens, and whatever has been written beside or over them.
    digits: SizedGrid,
    /// Those of the cells that have no digit.
    marks: Option<Candidates>,
    ringed: Vec<usize>,
    /// Each with the digit that belongs there.
    mistakes: Vec<(usize, u8)>,
    /// The cells that a step looks at, and those that it rests on.
    shaded: Vec<usize>,
    framed: Vec<usize>,
    /// Pencil marks that a step removes.
    struck: Vec<(usize, u8)>,
}

impl Figure {
    /// A puzzle, with the digits that repeat in a unit ringed.
    pub fn new(givens: SizedGrid) -> Self {
        let (ringed, mistakes, shaded, framed, struck) = Default::default();
        Self { givens, digits: givens, marks: None, ringed, mistakes, shaded, framed, struck }
            .filled(&givens)
    }

    /// With the digits of `grid` written in. Where that is blank, a given stays.
    #[must_use]
    pub fn filled(self, grid: &SizedGrid) -> Self {
        let pairs = grid.cells().iter().zip(self.givens.cells());
        let digits =
            self.givens.with_cells(pairs.map(|(&own, &it)| if own == 0 { it } else { own }));
        let clashes = digits.clashes();
        let ringed = (0..digits.cells().len()).filter(|&cell| clashes(cell)).collect();
        Self { digits, ringed, ..self }
    }

    /// With the digits struck out that are not those of `right`, which may have blanks. Conflicts then
    /// ring only the other side, so that no cell has both signs.
    #[must_use]
    pub fn corrected(mut self, right: &SizedGrid) -> Self {
        let cells = self.digits.cells().iter().zip(right.cells()).enumerate();
        let wrong = cells.filter(|&(_, (&own, &right))| own != 0 && right != 0 && own != right);
        self.mistakes = wrong.map(|(cell, (_, &right))| (cell, right)).collect();
        self.ringed.retain(|cell| self.mistakes.iter().all(|it| it.0 != *cell));
        self
    }

    /// With pencil marks in the open cells of a 9x9 grid.
    #[must_use]
    pub fn with_marks(self, marks: Option<Candidates>) -> Self {
        Self { marks, ..self }
    }

    #[must_use]
    pub(crate) fn ringing(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        cells
            .into_iter()
            .for_each(|it| self.ringed.extend((!self.ringed.contains(&it)).then_some(it)));
        self
    }

    #[must_use]
    pub(crate) fn framing(self, framed: Vec<usize>, shaded: Vec<usize>) -> Self {
        Self { framed, shaded, ..self }
    }

    #[must_use]
    pub(crate) fn striking(self, struck: Vec<(usize, u8)>) -> Self {
        Self { struck, ..self }
    }

    pub(super) fn side(&self) -> usize {
        self.givens.shape().side()
    }

    /// What each of its signs means, but for the plain digits.
    pub(super) fn legend(&self) -> impl Iterator<Item = &'static str> {
        let signs = [
            (
                self.digits != self.givens,
                "Bold digits are givens, and slanted ones were filled in.",
            ),
            (self.marks.is_some(), "Small digits are pencil marks."),
            (!self.ringed.is_empty(), "Digits in rings conflict."),
            (
                !self.mistakes.is_empty(),
                "A wrong digit is struck out, and the right one is in its corner.",
            ),
            (!self.struck.is_empty(), "A pencil mark that is struck out has just been ruled out."),
        ];
        signs.into_iter().filter_map(|(is_used, meaning)| is_used.then_some(meaning))
    }

    /// A whole SVG document. An empty `caption` takes no room.
    pub fn to_svg(&self, caption: &str) -> String {
        self.markup(caption).into_string() + "\n"
    }

    pub(super) fn markup(&self, caption: &str) -> Markup {
        let (shape, length) = (self.givens.shape(), CELL * self.side());
        let (width, caption) = (length + 2 * MARGIN, excerpt(caption, length / 8));
        let height = width + if caption.is_empty() { 0 } else { 26 };
        html! {
            svg xmlns="http://www.w3.org/2000/svg" class="grid" role="img" width=(width) height=(height)
                viewBox={ "-" (MARGIN) " -" (MARGIN) " " (width) " " (height) }
                font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" text-anchor="middle" {
                title { (shape) " Sudoku" }
                desc { (self.digits) }
                rect.paper x={ "-" (MARGIN) } y={ "-" (MARGIN) } width=(width) height=(height) fill="#fff" {}
                (self.backgrounds())
                path.thin d=(self.rules(1, 1)) stroke="#9aa1a9" stroke-width="0.8" {}
                path.thick d=(self.rules(shape.box_rows(), shape.box_columns())) stroke=(INK)
                    stroke-width="2.4" stroke-linecap="square" {}
                (self.large_digits())
                (self.pencil_marks())
                (self.signs())
                @if !caption.is_empty() {
                    text.given x=(length / 2) y=(length + 21) font-size="14" fill=(INK) { (caption) }
                }
            }
        }
    }

    /// The upper left corner.
    fn corner(&self, cell: usize) -> (usize, usize) {
        (cell % self.side() * CELL, cell / self.side() * CELL)
    }

    /// The lines between every so many rows and columns.
    fn rules(&self, rows: usize, columns: usize) -> String {
        let length = CELL * self.side();
        let across = (0..=length).step_by(CELL * rows).map(|y| format!("M0 {y}h{length}"));
        across
            .chain((0..=length).step_by(CELL * columns).map(|x| format!("M{x} 0v{length}")))
            .collect()
    }

    /// A path with `stroke` in each cell, from a point within it.
    fn in_each(
        &self,
        cells: impl Iterator<Item = usize>,
        from: (usize, usize),
        stroke: &str,
    ) -> String {
        let corners = cells.map(|cell| self.corner(cell));
        corners.map(|(x, y)| format!("M{} {}{stroke}", x + from.0, y + from.1)).collect()
    }

    fn symbol(&self, digit: u8) -> String {
        String::from_utf8_lossy(self.givens.symbol(digit).trim_ascii()).into()
    }

    fn backgrounds(&self) -> Markup {
        let flagged =
            self.ringed.iter().copied().chain(self.mistakes.iter().map(|it| it.0)).collect();
        let layers = [
            ("shaded", &self.shaded, "#e9eef5"),
            ("framed", &self.framed, "#fdf0b8"),
            ("flagged", &flagged, "#fde3e3"),
        ];
        html! {
            @for (class, cells, fill) in layers.into_iter().filter(|layer| !layer.1.is_empty()) {
                path class=(class) d=(self.in_each(cells.iter().copied(), (0, 0), "h36v36h-36z")) fill=(fill) {}
            }
        }
    }

    fn large_digits(&self) -> Markup {
        let size = if self.givens.has_numbers() { 19 } else { 23 };
        let texts = |are_given: bool| {
            html! {
                @for (cell, (&digit, &given)) in self.digits.cells().iter().zip(self.givens.cells()).enumerate() {
                    @if digit != 0 && (digit == given) == are_given {
                        @let (x, y) = self.corner(cell);
                        text x=(x + CELL / 2) y=(y + CELL / 2 + size * 36 / 100) { (self.symbol(digit)) }
                    }
                }
            }
        };
        html! {
            g.given font-size=(size) font-weight="bold" fill=(INK) { (texts(true)) }
            @if self.digits != self.givens {
                g.filled font-size=(size) font-style="italic" fill=(BLUE) { (texts(false)) }
            }
        }
    }

    /// The middle of a pencil mark.
    fn place_of_mark(&self, cell: usize, digit: u8) -> (usize, usize) {
        let ((x, y), nth) = (self.corner(cell), usize::from(digit - 1));
        (x + 8 + nth % 3 * 10, y + 8 + nth / 3 * 10)
    }

    fn pencil_marks(&self) -> Markup {
        let Some(marks) = &self.marks else { return html! {} };
        let open = crate::grid::Cell::all().filter(|cell| self.digits.cells()[cell.index()] == 0);
        let all = open.flat_map(|cell| marks.digits(cell).map(move |digit| (cell.index(), digit)));
        html! {
            g.marks font-size="10" fill=(GREY) {
                @for (cell, digit) in all {
                    @let ((x, y), is_struck) = (self.place_of_mark(cell, digit), self.struck.contains(&(cell, digit)));
                    text class=[is_struck.then_some("error")] x=(x) y=(y + 4) fill=[is_struck.then_some(RED)]
                        font-weight=[is_struck.then_some("bold")] { (digit) }
                }
            }
        }
    }

    fn signs(&self) -> Markup {
        let rings = self.in_each(
            self.ringed.iter().copied(),
            (3, 18),
            "a15 15 0 1 0 30 0a15 15 0 1 0-30 0",
        );
        let slashes = self.in_each(self.mistakes.iter().map(|it| it.0), (7, 6), "l23 24");
        let struck = self.struck.iter().map(|&(cell, digit)| self.place_of_mark(cell, digit));
        let strokes = rings
            + &slashes
            + &String::from_iter(struck.map(|(x, y)| format!("M{} {}l10 10", x - 5, y - 5)));
        html! {
            @if !self.framed.is_empty() {
                path.frames d=(self.in_each(self.framed.iter().copied(), (2, 2), "h32v32h-32z")) fill="none"
                    stroke="#8a6500" stroke-width="1.3" stroke-dasharray="4 2" {}
            }
            @if !strokes.is_empty() {
                path.signs d=(strokes) fill="none" stroke=(RED) stroke-width="1.5" {}
            }
            @for &(cell, right) in &self.mistakes {
                @let (x, y) = self.corner(cell);
                text.error x=(x + CELL - 2) y=(y + 11) font-size="11" font-weight="bold" text-anchor="end" fill=(RED) {
                    (self.symbol(right))
                }
            }
        }
    }
}

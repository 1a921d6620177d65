//! The words by which the command's options and the bindings' arguments name a choice.

use super::explain::Ladder;
use super::rate::Measure;
use crate::io::GridStyle;
use crate::{ClassBy, Symmetry};

/// A type whose values are chosen by name.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    /// Each value, with its name and a line of help.
    const ALL: &[(Self, &str, &str)];

    /// The word for it.
    fn word(self) -> &'static str {
        Self::ALL.iter().find(|choice| choice.0 == self).expect("every value is listed").1
    }
}

impl Choice for ClassBy {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Puzzle, "puzzle", "The givens, up to isomorphism"),
        (Self::Solution, "solution", "The one solution, up to isomorphism"),
    ];
}

impl Choice for GridStyle {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Line, "line", "81 cells on a line"),
        (Self::Block, "block", "Nine lines of nine cells"),
        (Self::Matrix, "matrix", "Nine lines of nine numbers separated by spaces"),
        (Self::Numbered, "numbered", "A number, then nine lines in which a space is a blank"),
        (Self::Pretty, "pretty", "Nine lines with borders round the boxes"),
        (Self::Csv, "csv", "One puzzle a row, under a header"),
        (Self::Jsonl, "jsonl", "One JSON object a line"),
        (Self::Candidates, "candidates", "Pencil marks as 729 characters on a line"),
        (Self::Pencil, "pencil", "Pencil marks, drawn"),
    ];
}

impl Choice for Ladder {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Basic, "basic", "Singles, locked candidates, pairs and triples, and then guesses"),
        (Self::Se, "se", "Sudoku Explainer's techniques, with scores and the links of chains"),
    ];
}

impl Choice for Measure {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Clues, "clues", "How many cells are given"),
        (Self::Solutions, "solutions", "How many solutions there are: 0, 1 or 2+"),
        (Self::Minimal, "minimal", "Whether every clue is needed"),
        (Self::Depth, "depth", "The lowest --smax that solves it"),
        (Self::Technique, "technique", "The hardest basic technique that it needs"),
        (Self::Backdoor, "backdoor", "The fewest cells to reveal so that singles finish it"),
        (Self::Se, "se", "The score of the hardest step, on Sudoku Explainer's (SE) scale"),
        (Self::Pearl, "pearl", "The SE score of the hardest step until the first digit is placed"),
        (Self::Diamond, "diamond", "The SE score of the first step"),
        (
            Self::Grade,
            "grade",
            "`se` as a word: easy, medium, hard, diabolical, extreme or hardest",
        ),
        (Self::Te, "te", "The depth of trial and error with singles, from 0 to 3"),
        (Self::Guesses, "guesses", "The solver's mean number of guesses over 100 isomorphs"),
    ];
}

impl Choice for Symmetry {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::None, "none", "Any pattern"),
        (Self::Rotate180, "rotate180", "A half turn"),
        (Self::Rotate90, "rotate90", "A quarter turn"),
        (Self::Mirror, "mirror", "Left to right"),
        (Self::Flip, "flip", "Top to bottom"),
        (Self::Diagonal, "diagonal", "Across the diagonal from the top left to the bottom right"),
    ];
}

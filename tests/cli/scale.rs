//! Ratings on the scale of Sudoku Explainer.

//! Drawn grids of pencil marks, as forums and HoDoKu print them: the candidates of each cell side by
//! side, in nine rows or on one line. Plain puzzles and prose may stand among them.

pub(super) mod line;
pub(super) mod parser;

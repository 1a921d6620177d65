//! How well a group of answers did.

use std::ops::AddAssign;

use crate::corpus::Score;

/// Sums over graded answers. Each pair is how many are right, and of how many.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accuracy {
    /// Whole answers.
    pub answers: [u64; 2],
    /// The cells of the puzzles that have a solution to go by.
    pub cells: [u64; 2],
    /// The blanks among those.
    pub blanks: [u64; 2],
}

impl Accuracy {
    /// That of one answer.
    pub fn of(is_correct: bool, score: Option<&Score>) -> Self {
        let credit = score.and_then(|score| {
            Some([[score.cells_correct?, 81], [score.blanks_correct?, score.blanks]])
        });
        let [cells, blanks] = credit.unwrap_or_default().map(|pair| pair.map(u64::from));
        Self { answers: [is_correct.into(), 1], cells, blanks }
    }
}

impl AddAssign for Accuracy {
    fn add_assign(&mut self, other: Self) {
        let sums = [&mut self.answers, &mut self.cells, &mut self.blanks];
        for (sum, more) in sums.into_iter().zip([other.answers, other.cells, other.blanks]) {
            *sum = [sum[0] + more[0], sum[1] + more[1]];
        }
    }
}

//! Searches whose trials go through the lanes together.
//!
//! A search's trials depend on one another, so it cannot fill the lanes alone. Each *wave* takes
//! the next few trials of many searches.

use crate::grid::Candidates;

/// The puzzles that are worked on together: enough to keep the lanes full, and a bound on memory.
pub(crate) const PUZZLES_AT_ONCE: usize = 1024;

/// The trials of some searches, each of which is known by its index. `Q` is what a trial asks.
pub(super) struct Waves<Q> {
    /// The searches that are not over.
    open: Vec<usize>,
    /// The search that is posing trials.
    asker: usize,
    questions: Vec<(usize, Q)>,
    pub trials: Vec<Candidates>,
}

impl<Q: Copy> Waves<Q> {
    pub fn new(searches: usize) -> Self {
        Self { open: (0..searches).collect(), asker: 0, questions: Vec::new(), trials: Vec::new() }
    }

    /// Has each search pose its next trials. One that poses none is over. False if all are.
    #[inline]
    pub fn next(&mut self, mut pose: impl FnMut(usize, &mut Self)) -> bool {
        self.questions.clear();
        self.trials.clear();
        for nth in 0..self.open.len() {
            self.asker = self.open[nth];
            pose(self.asker, self);
        }
        self.open.clear();
        self.open.extend(self.questions.iter().map(|&(search, _)| search));
        self.open.dedup();
        !self.open.is_empty()
    }

    /// How many trials each search should pose to fill the lanes. One trial often settles a search
    /// and wastes the rest, so a wave is no wider than that.
    pub fn width(&self) -> usize {
        self.share_of(512)
    }

    /// Each search's share of so many trials.
    pub fn share_of(&self, trials: usize) -> usize {
        trials.div_ceil(self.open.len())
    }

    /// Adds a trial, for the caller to change in place: reading back a fresh change is slow.
    #[inline]
    pub fn ask(&mut self, question: Q, from: &Candidates) -> &mut Candidates {
        let nth = self.trials.len();
        self.questions.push((self.asker, question));
        self.trials.extend_from_slice(std::slice::from_ref(from));
        &mut self.trials[nth]
    }

    /// Each trial's search and question, with the next of `results`.
    pub fn answers<R>(
        &self,
        results: impl IntoIterator<Item = R>,
    ) -> impl Iterator<Item = (usize, Q, R)> {
        self.questions.iter().zip(results).map(|(&(search, asked), result)| (search, asked, result))
    }
}

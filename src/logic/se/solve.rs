//! A solve: steps from the lowest rung that has any, until the grid is full.

use super::ladder::{ALL_SINGLES, HIDDEN_SINGLES, LADDER, Search};
use super::lanes::{LANES, Opening, Openings};
use super::score::{SeFigure, SeRating, SeScore};
use super::step::SeStep;
use crate::cancel::Cancelled;
use crate::engine::Backend;
use crate::grid::{Candidates, Grid};
use crate::logic::board::Board;
use crate::logic::techniques::chains::{Chains, Request};
use crate::logic::techniques::{Deduction, Order, Scan, SeTechnique};

/// Below this rating, a solve takes one chain at a time, as the original does.
const MANY_CHAINS_FROM: u8 = 93;

/// A rating, with the technique of its hardest step.
pub(crate) type Rated = (SeRating, Option<SeTechnique>);

/// Where a solve ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    Full,
    FirstDigit,
}

/// The scores of a solve so far.
#[derive(Clone, Copy, Default)]
struct Scores {
    hardest: u8,
    /// That of the first step which scored so much.
    technique: Option<SeTechnique>,
    pearl: Option<u8>,
    diamond: Option<u8>,
}

impl Scores {
    fn note(&mut self, score: u8, technique: Option<SeTechnique>, fills_a_cell: bool) {
        if score > self.hardest {
            (self.hardest, self.technique) = (score, technique);
        }
        self.diamond.get_or_insert(score);
        if fills_a_cell {
            self.pearl.get_or_insert(self.hardest);
        }
    }

    /// `None` if there was no step to take.
    fn rating(self, cap: u8) -> Option<SeRating> {
        let figure =
            |score: u8| SeFigure { score: SeScore(score.min(cap)), is_capped: score > cap };
        let (diamond, pearl) = (self.diamond?, self.pearl.unwrap_or(self.hardest));
        Some(SeRating { se: figure(self.hardest), pearl: figure(pearl), diamond: figure(diamond) })
    }

    /// The score up to which a rung's chains are all taken at once, instead of searching anew after
    /// each. They cannot raise the rating, but another order can change a later step that does.
    fn harmless(self) -> u8 {
        if self.hardest >= MANY_CHAINS_FROM { self.hardest } else { 0 }
    }
}

/// Rates puzzles that have exactly one solution, and keeps its room to work from one to the next.
pub(crate) struct SeSolver<'a> {
    backend: Backend,
    cap: u8,
    /// Is told how many candidates are left, during each search for chains.
    poll: &'a dyn Fn(usize) -> Result<(), Cancelled>,
    chains: Option<Box<Chains>>,
}

impl<'a> SeSolver<'a> {
    pub fn new(
        backend: Backend,
        cap: SeScore,
        poll: &'a dyn Fn(usize) -> Result<(), Cancelled>,
    ) -> Self {
        Self { backend, cap: cap.0, poll, chains: None }
    }

    /// Each rating comes with the technique of its hardest step, unless that lies beyond the cap.
    pub fn rate(
        &mut self,
        puzzles: &[Candidates],
        solutions: &[Grid],
    ) -> Result<Vec<Option<Rated>>, Cancelled> {
        let backend = self.backend;
        let openings = puzzles.chunks(LANES).flat_map(|group| backend.run(Openings(group)));
        let rate = |(Opening { cells, scores: singles }, solution)| {
            let mut scores = Scores::default();
            for score in singles.into_iter().flatten() {
                let is_last = score == LADDER[0].floor;
                let technique =
                    if is_last { SeTechnique::LastCell } else { SeTechnique::HiddenSingle };
                scores.note(score, Some(technique), true);
            }
            if let Some(cells) = cells {
                self.solve(Board::of_open_cells(&cells), solution, &mut scores, None, Until::Full)?;
            }
            let technique = scores.technique.filter(|_| scores.hardest <= self.cap);
            Ok(scores.rating(self.cap).map(|rating| (rating, technique)))
        };
        openings.zip(solutions).map(rate).collect()
    }

    pub fn explain(
        &mut self,
        puzzle: &Candidates,
        solution: &Grid,
        until: Until,
    ) -> Result<(Vec<SeStep>, Option<SeRating>), Cancelled> {
        let (mut steps, mut scores) = (Vec::new(), Scores::default());
        self.solve(Board::new(puzzle), solution, &mut scores, Some(&mut steps), until)?;
        Ok((steps, scores.rating(self.cap)))
    }

    fn solve(
        &mut self,
        mut board: Board,
        solution: &Grid,
        scores: &mut Scores,
        mut steps: Option<&mut Vec<SeStep>>,
        until: Until,
    ) -> Result<(), Cancelled> {
        let (mut scans, mut found) = ([Scan::new(Order::Se); LADDER.len()], Vec::new());
        while scores.hardest <= self.cap {
            // Up to the wings, the order of steps does not change where they end. So once only the
            // rating is open, those that cannot raise it may come in the quickest order.
            let reached =
                if steps.is_none() && scores.pearl.is_some() { scores.hardest } else { 0 };
            if reached >= HIDDEN_SINGLES {
                board.place_singles(reached >= ALL_SINGLES);
            }
            if board.is_full() || (until == Until::FirstDigit && scores.pearl.is_some()) {
                break;
            }
            Scan::catch_up(&mut scans, &mut board);
            let poll = self.poll;
            let request = Request {
                backend: self.backend,
                solution,
                harmless: scores.harmless(),
                wants_links: steps.is_some(),
                poll: &|| poll(board.mark_count()),
            };
            self.search(&board, &mut scans, reached, request, &mut found)?;
            if found.is_empty() {
                scores.note(SeScore::MAX.0, None, false);
                break;
            }
            for mut deduction in found.drain(..) {
                debug_assert!(keeps(&deduction, solution), "{} is unsound", deduction.technique);
                if deduction.apply(&mut board) {
                    scores.note(
                        deduction.score,
                        Some(deduction.technique),
                        deduction.placed.is_some(),
                    );
                    if let Some(steps) = steps.as_mut().filter(|_| deduction.score <= self.cap) {
                        steps.push(SeStep::new(deduction));
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the next steps to `found`, unless no rung within the cap has any.
    fn search(
        &mut self,
        board: &Board,
        scans: &mut [Scan],
        reached: u8,
        request: Request<'_>,
        found: &mut Vec<Deduction>,
    ) -> Result<(), Cancelled> {
        for (rung, scan) in LADDER.iter().zip(scans) {
            if rung.floor > self.cap || !found.is_empty() {
                break;
            }
            match rung.search {
                _ if reached >= rung.needless_from => {}
                Search::Pattern(find) => found.extend(find(board, scan)),
                Search::SingleChains => {
                    *found = self.chains.get_or_insert_default().single(board, request)?;
                }
                Search::Chains(family) => {
                    *found =
                        self.chains.get_or_insert_default().branching(board, family, request)?;
                }
            }
        }
        Ok(())
    }
}

fn keeps(deduction: &Deduction, solution: &Grid) -> bool {
    deduction.placed.is_none_or(|mark| mark.is_in(solution))
        && !deduction.removed.iter().any(|mark| mark.is_in(solution))
}

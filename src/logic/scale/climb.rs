//! A solve: steps from the lowest rung that has any, until the grid is full.

use super::chains::{Chains, Request};
use super::deduction::Deduction;
use super::lanes::{self, Opening};
use super::rungs::{ALL_SINGLES, HIDDEN_SINGLES, LADDER, Search};
use super::score::{SeFigure, SeRating, SeScore};
use super::step::SeStep;
use crate::grid::{Candidates, Grid};
use crate::logic::board::{Board, Changes};
use crate::logic::watch::{Stopped, Watch, Watcher};

/// Below this rating, a solve takes one chain at a time, as the original does.
const HASTE: u8 = 93;

/// The scores of a solve so far.
#[derive(Clone, Copy, Default)]
struct Record {
    dearest: u8,
    pearl: Option<u8>,
    diamond: Option<u8>,
}

impl Record {
    fn note(&mut self, score: u8, fills_a_cell: bool) {
        self.dearest = self.dearest.max(score);
        self.diamond.get_or_insert(score);
        if fills_a_cell {
            self.pearl.get_or_insert(self.dearest);
        }
    }

    /// `None` if there was no step to take.
    fn rating(self, cap: u8) -> Option<SeRating> {
        let figure =
            |score: u8| SeFigure { score: SeScore(score.min(cap)), is_capped: score > cap };
        let (diamond, pearl) = (self.diamond?, self.pearl.unwrap_or(self.dearest));
        Some(SeRating { se: figure(self.dearest), pearl: figure(pearl), diamond: figure(diamond) })
    }

    /// The score up to which a rung's chains are all taken at once, instead of searching anew after
    /// each. They cannot raise the rating, but another order can change a later step that does.
    fn harmless(self) -> u8 {
        if self.dearest >= HASTE { self.dearest } else { 0 }
    }
}

/// Rates puzzles that have exactly one solution, and keeps its room to work from one to the next.
pub(in crate::logic) struct Climber<'a> {
    cap: u8,
    watcher: Option<Watcher<'a>>,
    chains: Option<Box<Chains>>,
}

impl<'a> Climber<'a> {
    pub fn new(cap: SeScore, watcher: Option<Watcher<'a>>) -> Self {
        Self { cap: cap.0, watcher, chains: None }
    }

    pub fn rate(
        &mut self,
        puzzles: &[Candidates],
        solutions: &[Grid],
    ) -> Result<Vec<Option<SeRating>>, Stopped> {
        let rate = |(Opening { cells, scores }, solution)| {
            let mut record = Record::default();
            for score in scores.into_iter().flatten() {
                record.note(score, true);
            }
            if cells.iter().any(|&digits| digits != 0) {
                self.climb(Board::new(&cells), solution, &mut record, None)?;
            }
            Ok(record.rating(self.cap))
        };
        lanes::openings(puzzles).zip(solutions).map(rate).collect()
    }

    pub fn explain(
        &mut self,
        puzzle: &Candidates,
        solution: &Grid,
    ) -> Result<(Vec<SeStep>, Option<SeRating>), Stopped> {
        let (mut steps, mut record) = (Vec::new(), Record::default());
        self.climb(
            Board::new(&lanes::open_cells(puzzle)),
            solution,
            &mut record,
            Some(&mut steps),
        )?;
        Ok((steps, record.rating(self.cap)))
    }

    fn climb(
        &mut self,
        mut board: Board,
        solution: &Grid,
        record: &mut Record,
        mut steps: Option<&mut Vec<SeStep>>,
    ) -> Result<(), Stopped> {
        let (mut unseen, mut found) = ([0; LADDER.len()], Vec::new());
        while record.dearest <= self.cap {
            // Up to the wings, the order of steps does not change where they end. So once only the
            // rating is open, those that cannot raise it may come in the quickest order.
            let reached =
                if steps.is_none() && record.pearl.is_some() { record.dearest } else { 0 };
            if reached >= HIDDEN_SINGLES {
                board.place_singles(reached >= ALL_SINGLES);
            }
            if board.is_full() {
                break;
            }
            let changes = board.take_changes();
            unseen.iter_mut().for_each(|unseen| *unseen |= changes);
            let request = Request {
                solution,
                harmless: record.harmless(),
                wants_links: steps.is_some(),
                watch: Watch { watcher: self.watcher, candidates_left: 0 },
            };
            self.search(&board, &mut unseen, reached, request, &mut found)?;
            if found.is_empty() {
                record.note(SeScore::MAX.0, false);
                break;
            }
            for mut deduction in found.drain(..) {
                debug_assert!(keeps(&deduction, solution), "{} is unsound", deduction.technique);
                if deduction.apply(&mut board) {
                    record.note(deduction.score, deduction.placed.is_some());
                    if let Some(steps) = steps.as_mut().filter(|_| deduction.score <= self.cap) {
                        steps.push(deduction.into_step());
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
        unseen: &mut [Changes],
        reached: u8,
        mut request: Request<'_>,
        found: &mut Vec<Deduction>,
    ) -> Result<(), Stopped> {
        for (rung, unseen) in LADDER.iter().zip(unseen) {
            if rung.floor > self.cap || !found.is_empty() {
                break;
            }
            match rung.search {
                _ if reached >= rung.needless_from => {}
                Search::Pattern(find) => found.extend(find(board, unseen)),
                Search::SingleChains => {
                    request.watch.candidates_left = board.mark_count();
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

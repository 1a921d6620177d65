//! A search that learns from each contradiction, as SAT solvers do (CDCL).
//!
//! It traces a contradiction back to the claims that caused it, keeps a clause that forbids them
//! together, and guesses next among the marks of recent contradictions. So it homes in on the few
//! digits that matter, and never repeats a failure under guesses that had no part in it.

use super::cover::{Claim, MARKS, MARKS_OF, NEEDS, NEEDS_OF};
use crate::grid::{Candidates, Digits};

/// How much more each conflict weighs than the one before, in the choice of a guess.
const RECENCY: f32 = 1.05;

/// A clause: claims of which at least one must hold.
#[derive(Clone, Copy)]
enum Clause {
    /// Stands in for the cause of a guess or a given.
    None,
    /// One of two marks of a need is ruled out.
    Rivals(u16, u16),
    /// One of a need's marks is placed.
    Need(u16),
    Learnt(u32),
}

pub(super) struct Learner {
    holds: [bool; Claim::COUNT],
    /// For each need, a bit for each mark that is not ruled out.
    open: [u16; NEEDS],
    /// The claims that hold, oldest first. Those from `followed` on have had no effect yet.
    trail: Vec<Claim>,
    followed: usize,
    /// Where each guess stands in the trail.
    guesses: Vec<usize>,
    /// For each settled mark: the guesses up to it, and the clause that forced it.
    level: [u8; MARKS],
    cause: [Clause; MARKS],
    /// The first two claims of each are watched: neither is false while a later one could be true.
    learnt: Vec<Vec<Claim>>,
    watchers: Vec<Vec<u32>>,
    activity: [f32; MARKS],
    bump: f32,
}

impl Learner {
    /// True if there is no solution; false if there is one, or the conflicts run out first.
    pub fn refutes(candidates: &Candidates, conflicts_left: &mut u32) -> bool {
        let mut learner = Self::new(candidates);
        loop {
            match learner.propagate() {
                Err(_) if learner.guesses.is_empty() => return true,
                Err(_) if *conflicts_left == 0 => return false,
                Err(broken) => {
                    *conflicts_left -= 1;
                    learner.learn_from(broken);
                }
                Ok(()) => {
                    let Some(mark) = learner.most_active_mark() else { return false };
                    learner.guesses.push(learner.trail.len());
                    learner.record(Claim::placed(mark), Clause::None);
                }
            }
        }
    }

    fn new(candidates: &Candidates) -> Self {
        let mut learner = Self {
            holds: [false; Claim::COUNT],
            open: [Digits::ALL.0; NEEDS],
            trail: Vec::with_capacity(MARKS),
            followed: 0,
            guesses: Vec::new(),
            level: [0; MARKS],
            cause: [Clause::None; MARKS],
            learnt: Vec::new(),
            watchers: vec![Vec::new(); Claim::COUNT],
            activity: [0.0; MARKS],
            bump: 1.0,
        };
        for (marks, &mask) in MARKS_OF.iter().zip(candidates.masks()) {
            for nth in bits(mask ^ Digits::ALL.0) {
                learner.record(Claim::ruled_out(marks[nth]), Clause::None);
            }
        }
        // Until there are conflicts, the marks of tight needs come first.
        for (activity, needs) in learner.activity.iter_mut().zip(&NEEDS_OF) {
            let rivals: u32 = needs
                .iter()
                .map(|&(need, _)| learner.open[usize::from(need)].count_ones())
                .product();
            *activity = 1.0 / (1 + rivals) as f32;
        }
        learner
    }

    fn fails(&self, claim: Claim) -> bool {
        self.holds[claim.opposite().index()]
    }

    fn record(&mut self, claim: Claim, cause: Clause) {
        debug_assert!(!self.holds[claim.index()] && !self.fails(claim));
        self.holds[claim.index()] = true;
        // A guess fills a cell, so there are at most 81.
        (self.level[claim.mark()], self.cause[claim.mark()]) = (self.guesses.len() as u8, cause);
        self.trail.push(claim);
        self.toggle_open(claim);
    }

    fn toggle_open(&mut self, claim: Claim) {
        if !claim.is_placement() {
            for (need, bit) in NEEDS_OF[claim.mark()] {
                self.open[usize::from(need)] ^= bit;
            }
        }
    }

    /// Makes the last possible claim of a clause hold. The error is the clause, if it cannot.
    fn force(&mut self, claim: Claim, cause: Clause) -> Result<(), Clause> {
        if self.fails(claim) {
            return Err(cause);
        }
        if !self.holds[claim.index()] {
            self.record(claim, cause);
        }
        Ok(())
    }

    /// Follows every claim to its consequences. The error is a clause whose claims all fail.
    fn propagate(&mut self) -> Result<(), Clause> {
        while let Some(&claim) = self.trail.get(self.followed) {
            self.followed += 1;
            for (need, bit) in NEEDS_OF[claim.mark()] {
                let (open, marks) = (self.open[usize::from(need)], &MARKS_OF[usize::from(need)]);
                if claim.is_placement() {
                    for rival in bits(open & !bit).map(|nth| marks[nth]) {
                        self.force(
                            Claim::ruled_out(rival),
                            Clause::Rivals(claim.mark() as u16, rival),
                        )?;
                    }
                } else if open & open.wrapping_sub(1) == 0 {
                    let last = marks[bits(open).next().unwrap_or(0)];
                    self.force(Claim::placed(last), Clause::Need(need))?;
                }
            }
            self.rewatch(claim.opposite())?;
        }
        Ok(())
    }

    /// Finds each clause that watched a failed claim another to watch, or forces its last one.
    fn rewatch(&mut self, failed: Claim) -> Result<(), Clause> {
        for nth in (0..self.watchers[failed.index()].len()).rev() {
            let id = self.watchers[failed.index()][nth];
            let claims = &mut self.learnt[id as usize];
            if claims[0] == failed {
                claims.swap(0, 1);
            }
            let other = claims[0];
            if self.holds[other.index()] {
                continue;
            }
            match (2..claims.len()).find(|&spare| !self.holds[claims[spare].opposite().index()]) {
                Some(spare) => {
                    claims.swap(1, spare);
                    self.watchers[failed.index()].swap_remove(nth);
                    self.watchers[claims[1].index()].push(id);
                }
                None => self.force(other, Clause::Learnt(id))?,
            }
        }
        Ok(())
    }

    /// Learns a clause from a broken one, and goes back to the guess after which it forces a claim.
    fn learn_from(&mut self, broken: Clause) {
        let mut claims = self.trace(broken);
        claims.sort_by_key(|claim| std::cmp::Reverse(self.level[claim.mark()]));
        self.undo_to(claims.get(1).map_or(0, |claim| self.level[claim.mark()].into()));
        let id = self.learnt.len() as u32;
        if let [first, second, ..] = claims[..] {
            self.watchers[first.index()].push(id);
            self.watchers[second.index()].push(id);
        }
        self.record(claims[0], Clause::Learnt(id));
        self.learnt.push(claims);

        self.bump *= RECENCY;
        if self.bump > 1e20 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
    }

    /// Replaces the claims of a broken clause by their causes, newest first, until only one dates
    /// from the last guess.
    fn trace(&mut self, mut clause: Clause) -> Vec<Claim> {
        let (mut seen, mut claims) = ([false; MARKS], Vec::new());
        let (mut recent, mut trail) = (0, self.trail.iter().rev());
        loop {
            let mut visit = |claim: Claim| {
                let (mark, level) = (claim.mark(), usize::from(self.level[claim.mark()]));
                if level > 0 && !std::mem::replace(&mut seen[mark], true) {
                    self.activity[mark] += self.bump;
                    if level == self.guesses.len() { recent += 1 } else { claims.push(claim) }
                }
            };
            match clause {
                Clause::None => unreachable!("the guess is the oldest claim that can be left"),
                Clause::Rivals(a, b) => [a, b].map(Claim::ruled_out).into_iter().for_each(visit),
                Clause::Need(need) => {
                    MARKS_OF[usize::from(need)].map(Claim::placed).into_iter().for_each(visit)
                }
                Clause::Learnt(id) => {
                    self.learnt[id as usize].iter().for_each(|&claim| visit(claim))
                }
            }
            let newest = trail.find(|claim| seen[claim.mark()]).expect("a recent claim is left");
            recent -= 1;
            if recent == 0 {
                claims.push(newest.opposite());
                return claims;
            }
            clause = self.cause[newest.mark()];
        }
    }

    /// Keeps so many guesses, and what follows from them.
    fn undo_to(&mut self, guesses: usize) {
        self.followed = self.guesses[guesses];
        self.guesses.truncate(guesses);
        for nth in self.followed..self.trail.len() {
            self.holds[self.trail[nth].index()] = false;
            self.toggle_open(self.trail[nth]);
        }
        self.trail.truncate(self.followed);
    }

    /// The unsettled mark with most part in recent conflicts. `None` if the grid is full.
    fn most_active_mark(&self) -> Option<u16> {
        let cells = MARKS_OF.iter().zip(&self.open[..MARKS / 9]);
        let blanks = cells.filter(|(_, open)| !open.is_power_of_two());
        let marks = blanks.flat_map(|(marks, &open)| bits(open).map(|nth| marks[nth]));
        // Positive floats are ordered as their bits are.
        marks.max_by_key(|&mark| self.activity[usize::from(mark)].to_bits())
    }
}

/// The positions of the bits that are set.
fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let nth = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        nth
    })
}

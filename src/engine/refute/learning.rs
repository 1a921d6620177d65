//! A search that learns from each contradiction, as SAT solvers do (CDCL).
//!
//! It traces a contradiction back to the literals that caused it, keeps a clause that forbids them
//! together, and guesses next among the marks of recent contradictions. So it homes in on the few
//! digits that matter, and never repeats a failure under guesses that had no part in it.

use crate::grid::{
    CELLS, CONSTRAINTS, Candidates, Constraint, Digits, LITERALS, Literal, MARKS, Mark, has_one,
    has_several, size,
};

/// How much more each conflict weighs than the one before, in the choice of a guess.
const RECENCY: f32 = 1.05;

/// A clause: literals of which at least one must hold.
#[derive(Clone, Copy)]
enum Clause {
    /// Stands in for the cause of a guess or a given.
    None,
    /// One of two marks of a constraint is ruled out.
    Rivals(Mark, Mark),
    /// One of a constraint's marks is placed.
    Constraint(Constraint),
    Learnt(u32),
}

pub(super) struct Learner {
    holds: [bool; LITERALS],
    /// For each constraint, a bit for each mark that is not ruled out.
    open: [u16; CONSTRAINTS],
    /// The literals that hold, oldest first. Those from `followed` on have had no effect yet.
    trail: Vec<Literal>,
    followed: usize,
    /// Where each guess stands in the trail.
    guesses: Vec<usize>,
    /// For each settled mark: the guesses up to it, and the clause that forced it.
    level: [u8; MARKS],
    cause: [Clause; MARKS],
    /// The first two literals of each are watched: neither is false while a later one could be true.
    learnt: Vec<Vec<Literal>>,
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
                    learner.record(Literal::new(mark, true), Clause::None);
                }
            }
        }
    }

    fn new(candidates: &Candidates) -> Self {
        let mut learner = Self {
            holds: [false; LITERALS],
            open: [Digits::ALL.0; CONSTRAINTS],
            trail: Vec::with_capacity(MARKS),
            followed: 0,
            guesses: Vec::new(),
            level: [0; MARKS],
            cause: [Clause::None; MARKS],
            learnt: Vec::new(),
            watchers: vec![Vec::new(); LITERALS],
            activity: [0.0; MARKS],
            bump: 1.0,
        };
        for (cell, &mask) in candidates.masks().iter().enumerate() {
            for mark in Constraint::of_cell(cell).marks(mask ^ Digits::ALL.0) {
                learner.record(Literal::new(mark, false), Clause::None);
            }
        }
        // Until there are conflicts, the marks of tight constraints come first.
        for (mark, activity) in (0..).map(Mark).zip(&mut learner.activity) {
            let sizes =
                mark.constraints().map(|(constraint, _)| size(learner.open[constraint.index()]));
            let rivals: usize = sizes.iter().product();
            *activity = 1.0 / (1 + rivals) as f32;
        }
        learner
    }

    fn fails(&self, literal: Literal) -> bool {
        self.holds[(!literal).index()]
    }

    fn record(&mut self, literal: Literal, cause: Clause) {
        debug_assert!(!self.holds[literal.index()] && !self.fails(literal));
        self.holds[literal.index()] = true;
        // A guess fills a cell, so there are at most 81.
        (self.level[literal.mark().index()], self.cause[literal.mark().index()]) =
            (self.guesses.len() as u8, cause);
        self.trail.push(literal);
        self.toggle_open(literal);
    }

    fn toggle_open(&mut self, literal: Literal) {
        if !literal.holds() {
            for (constraint, bit) in literal.mark().constraints() {
                self.open[constraint.index()] ^= bit;
            }
        }
    }

    /// Makes the last possible literal of a clause hold. The error is the clause, if it cannot.
    fn force(&mut self, literal: Literal, cause: Clause) -> Result<(), Clause> {
        if self.fails(literal) {
            return Err(cause);
        }
        if !self.holds[literal.index()] {
            self.record(literal, cause);
        }
        Ok(())
    }

    /// Follows every literal to its consequences. The error is a clause whose literals all fail.
    fn propagate(&mut self) -> Result<(), Clause> {
        while let Some(&literal) = self.trail.get(self.followed) {
            self.followed += 1;
            let [cell, square, row, column] = literal.mark().constraints();
            for (constraint, bit) in [cell, row, column, square] {
                let open = self.open[constraint.index()];
                if literal.holds() {
                    for rival in constraint.marks(open & !bit) {
                        self.force(
                            Literal::new(rival, false),
                            Clause::Rivals(literal.mark(), rival),
                        )?;
                    }
                } else if !has_several(open) {
                    let last = Literal::new(constraint.first(open), true);
                    self.force(last, Clause::Constraint(constraint))?;
                }
            }
            self.rewatch(!literal)?;
        }
        Ok(())
    }

    /// Finds each clause that watched a failed literal another to watch, or forces its last one.
    fn rewatch(&mut self, failed: Literal) -> Result<(), Clause> {
        for nth in (0..self.watchers[failed.index()].len()).rev() {
            let id = self.watchers[failed.index()][nth];
            let literals = &mut self.learnt[id as usize];
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            let other = literals[0];
            if self.holds[other.index()] {
                continue;
            }
            match (2..literals.len()).find(|&spare| !self.holds[(!literals[spare]).index()]) {
                Some(spare) => {
                    literals.swap(1, spare);
                    self.watchers[failed.index()].swap_remove(nth);
                    self.watchers[literals[1].index()].push(id);
                }
                None => self.force(other, Clause::Learnt(id))?,
            }
        }
        Ok(())
    }

    /// Learns a clause from a broken one, and goes back to the guess after which it forces a literal.
    fn learn_from(&mut self, broken: Clause) {
        let mut literals = self.trace(broken);
        literals.sort_by_key(|literal| std::cmp::Reverse(self.level[literal.mark().index()]));
        self.undo_to(
            literals.get(1).map_or(0, |literal| self.level[literal.mark().index()].into()),
        );
        let id = self.learnt.len() as u32;
        if let [first, second, ..] = literals[..] {
            self.watchers[first.index()].push(id);
            self.watchers[second.index()].push(id);
        }
        self.record(literals[0], Clause::Learnt(id));
        self.learnt.push(literals);

        self.bump *= RECENCY;
        if self.bump > 1e20 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
    }

    /// Replaces the literals of a broken clause by their causes, newest first, until only one dates
    /// from the last guess.
    fn trace(&mut self, mut clause: Clause) -> Vec<Literal> {
        let (mut seen, mut literals) = ([false; MARKS], Vec::new());
        let (mut recent, mut trail) = (0, self.trail.iter().rev());
        loop {
            let mut visit = |literal: Literal| {
                let (mark, level) =
                    (literal.mark().index(), usize::from(self.level[literal.mark().index()]));
                if level > 0 && !std::mem::replace(&mut seen[mark], true) {
                    self.activity[mark] += self.bump;
                    if level == self.guesses.len() { recent += 1 } else { literals.push(literal) }
                }
            };
            match clause {
                Clause::None => unreachable!("the guess is the oldest literal that can be left"),
                Clause::Rivals(a, b) => {
                    [a, b].into_iter().for_each(|mark| visit(Literal::new(mark, false)))
                }
                Clause::Constraint(constraint) => {
                    constraint.marks(Digits::ALL.0).for_each(|mark| visit(Literal::new(mark, true)))
                }
                Clause::Learnt(id) => {
                    self.learnt[id as usize].iter().for_each(|&literal| visit(literal))
                }
            }
            let newest = trail
                .find(|literal| seen[literal.mark().index()])
                .expect("a recent literal is left");
            recent -= 1;
            if recent == 0 {
                literals.push(!*newest);
                return literals;
            }
            clause = self.cause[newest.mark().index()];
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
    fn most_active_mark(&self) -> Option<Mark> {
        let blanks = self.open[..CELLS].iter().enumerate().filter(|&(_, &open)| !has_one(open));
        let marks = blanks.flat_map(|(cell, &open)| Constraint::of_cell(cell).marks(open));
        // Positive floats are ordered as their bits are.
        marks.max_by_key(|&mark| self.activity[mark.index()].to_bits())
    }
}

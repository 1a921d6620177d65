//! Drawing conclusions from the branches of a board.

use std::mem;

use super::branch::{Branch, Branches, LiteralSet};
use super::family::Family;
use super::links::Links;
use super::propagation::Propagation;
use super::screen::{self, Screen};
use super::shortlist::{Assumptions, Proof, Shortlist};
use crate::cancel::{Cancelled, Poll};
use crate::engine::Backend;
use crate::grid::{Bits, Constraint, Grid, LITERALS, Literal, MARKS, Mark, size};
use crate::logic::board::Board;

/// One search.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub backend: Backend,
    pub board: &'a Board,
    pub family: Family,
    /// `None` under an assumption, where there may be none.
    pub solution: Option<&'a Grid>,
    pub poll: Poll<'a>,
}

#[derive(Default)]
pub(super) struct Prover {
    pub links: Links,
    screen: Screen,
    pub propagation: Propagation,
    /// By assumption. A search leaves those that its proofs need.
    pub branches: Branches,
    /// For the chains inside a branch.
    pub inner: Option<Box<Prover>>,
}

impl Prover {
    pub fn search(&mut self, task: Task<'_>, shortlist: &mut Shortlist) -> Result<(), Cancelled> {
        let Task { board, family, solution, .. } = task;
        (task.poll)()?;
        // Under an assumption, a filled cell still has its one mark.
        let mut marks = Vec::with_capacity(MARKS);
        for cell in board.cells_with(|digits| digits > 1).bits() {
            board.digits(cell).bits().for_each(|digit| marks.push(Mark::new(cell, digit)));
        }
        // A true literal cannot be refuted. Without a solution, each is tried as true.
        let doubted =
            |mark: Mark| Literal::new(mark, !solution.is_some_and(|grid| mark.is_in(grid)));

        if family.is_forcing() {
            self.force_all(task, &marks.into_iter().map(doubted).collect::<Vec<_>>(), shortlist);
            return Ok(());
        }
        self.links.reset(board, family.stays_in_a_digit().into(), false);
        for &mark in &marks {
            self.assume(task, doubted(mark), shortlist)?;
        }
        if family == Family::Nishio || solution.is_some() && shortlist.has_harmless() {
            return Ok(());
        }
        for &mark in marks.iter().filter(|&&mark| !doubted(mark).holds()) {
            self.assume(task, Literal::new(mark, true), shortlist)?;
        }
        Constraint::all().for_each(|constraint| self.compare_cases(task, constraint, shortlist));
        if family == Family::Multiple {
            return Ok(());
        }
        for &mark in marks.iter().filter(|mark| size(board.digits(mark.cell())) > 2) {
            let both = [true, false].map(|holds| Literal::new(mark, holds));
            if doubted(mark).holds() {
                self.assume(task, both[1], shortlist)?;
            }
            self.compare(board, &both, Assumptions::Double(both[0]), [0, mark.0, 0], shortlist);
        }
        Ok(())
    }

    /// Visits each branch of a proof from the last search, with the node that it ends at.
    pub fn for_ends(&self, board: &Board, proof: &Proof, mut visit: impl FnMut(&Branch, usize)) {
        for assumption in proof.assumptions(board) {
            let branch = &self.branches[assumption];
            match proof.form {
                Assumptions::Refutation => {
                    branch.clash().into_iter().for_each(|end| visit(branch, end))
                }
                _ => visit(branch, branch.position(proof.conclusion)),
            }
        }
    }

    /// Follows those of the assumptions that may have a chain that is wanted.
    fn force_all(&mut self, task: Task<'_>, assumptions: &[Literal], shortlist: &mut Shortlist) {
        let (first, mut has_links) = (task.family.stays_in_a_digit().into(), false);
        self.screen.prepare(task.board, first);
        for assumptions in assumptions.chunks(screen::LANES) {
            self.screen.assume(task.board, assumptions);
            let mut shortest = 4;
            while shortest <= shortlist.limit()
                && let Some(groups) = self.screen.advance(task.backend)
            {
                for lanes in groups {
                    for assumption in lanes.map(|lane| assumptions[lane]) {
                        // The screen starts a false assumption at its partners.
                        let complexity = shortest + if assumption.holds() { 0 } else { 2 };
                        if shortlist.could_take(&refutation(assumption, complexity)) {
                            if !mem::replace(&mut has_links, true) {
                                self.links.reset(task.board, first, true);
                            }
                            self.force(assumption, shortlist);
                        }
                    }
                    shortest += 2;
                }
            }
        }
    }

    /// Looks for the shortest chain from a literal to its opposite.
    ///
    /// Each link also holds backwards between the opposites. So such a chain is two halves from the
    /// literal that end in a contradiction, and the search need go only half as deep.
    fn force(&mut self, assumption: Literal, shortlist: &mut Shortlist) {
        self.propagation.assume(assumption);
        if self.propagation.follow_static(&mut self.links, shortlist.limit_for(!assumption) / 2) {
            let branch = &mut self.branches[assumption];
            branch.keep(&mut self.propagation, true);
            branch.index();
            let depths = branch.clash().map(|end| u32::from(branch.nodes[end].depth));
            shortlist.offer(refutation(assumption, depths[0] + depths[1] - 1));
        }
    }

    /// Makes the branch of an assumption, and offers its contradiction if it has one.
    fn assume(
        &mut self,
        task: Task<'_>,
        assumption: Literal,
        shortlist: &mut Shortlist,
    ) -> Result<(), Cancelled> {
        self.propagation.assume(assumption);
        let clashes = match task.family {
            Family::Multiple => self.propagation.follow_static(&mut self.links, u32::MAX),
            family => match family.inner() {
                Some(inner) => self.follow_nested(task, inner)?,
                None => self.propagation.follow_dynamic(
                    &mut task.board.clone(),
                    &mut self.links,
                    family.stays_in_a_digit().into(),
                ),
            },
        };
        if task.family == Family::Nishio && !clashes {
            return Ok(());
        }
        let branch = &mut self.branches[assumption];
        branch.keep(&mut self.propagation, clashes);
        if clashes {
            branch.index();
            shortlist.offer(refutation(assumption, branch.complexity(task.board, &branch.clash())));
        }
        Ok(())
    }

    fn compare_cases(&mut self, task: Task<'_>, constraint: Constraint, shortlist: &mut Shortlist) {
        let Task { board, family, .. } = task;
        let (count, first) =
            (size(board.left(constraint)), constraint.first(board.left(constraint)));
        let is_skipped =
            family == Family::Multiple && (count < 3 || size(board.digits(first.cell())) < 3);
        if count < 2 || is_skipped {
            return;
        }
        let mut cases = [Literal::default(); 9];
        cases
            .iter_mut()
            .zip(board.marks_in(constraint))
            .for_each(|(case, mark)| *case = Literal::new(mark, true));
        let seat =
            first.constraints().iter().position(|&(own, _)| own == constraint).unwrap_or(0) as u16;
        self.compare(
            board,
            &cases[..count],
            Assumptions::Cases(constraint),
            [1 + seat.min(1), first.0, seat],
            shortlist,
        );
    }

    /// Offers what the branches of some assumptions, one of which must hold, all reach.
    fn compare(
        &mut self,
        board: &Board,
        cases: &[Literal],
        form: Assumptions,
        [kind, start, seat]: [u16; 3],
        shortlist: &mut Shortlist,
    ) {
        let mut common: LiteralSet = self.branches[cases[0]].reached;
        for &case in &cases[1..] {
            let reached = &self.branches[case].reached;
            common.iter_mut().zip(reached).for_each(|(common, reached)| *common &= reached);
        }
        if common.iter().fold(0, |any, word| any | word) == 0 {
            return;
        }
        cases.iter().for_each(|&case| self.branches[case].index());
        for (word, bits) in common.into_iter().enumerate() {
            for conclusion in bits.bits().map(|bit| Literal((64 * word + bit) as u16)) {
                if let Some(complexity) =
                    self.joint_complexity(board, cases, conclusion, shortlist.limit_for(conclusion))
                {
                    let position = self.branches[cases[0]].position(conclusion);
                    let place = position + if conclusion.holds() { 0 } else { LITERALS };
                    shortlist.offer(Proof {
                        conclusion,
                        complexity,
                        form,
                        order: [kind, start, seat, place as u16],
                    });
                }
            }
        }
    }

    /// `None` if it is above `limit`, which the depths often show without any counting.
    fn joint_complexity(
        &mut self,
        board: &Board,
        cases: &[Literal],
        conclusion: Literal,
        limit: u32,
    ) -> Option<u32> {
        let depth = |branch: &Branch| u32::from(branch.nodes[branch.position(conclusion)].depth);
        let mut total: u32 = cases.iter().map(|&case| depth(&self.branches[case])).sum();
        for &case in cases {
            if total > limit {
                return None;
            }
            let branch = &mut self.branches[case];
            total = total - depth(branch) + branch.size(board, branch.position(conclusion));
        }
        Some(total)
    }
}

fn refutation(assumption: Literal, complexity: u32) -> Proof {
    let order = [3, assumption.mark().0, (!assumption.holds()).into(), 0];
    Proof { conclusion: !assumption, complexity, form: Assumptions::Refutation, order }
}

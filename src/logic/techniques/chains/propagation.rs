//! Following one assumption, breadth first. A node keeps the first derivation that is found.

use super::links::Links;
use crate::grid::{CONSTRAINTS, Constraint, Literal, Mark, has_one};
use crate::logic::board::Board;
use crate::logic::techniques::name::SeTechnique;

/// More than there are literals, and a power of two, so that an index needs no check.
const ROOM: usize = 2048;

/// Why a node holds.
pub(super) enum Cause {
    Assumed,
    /// The true node that triggered it is a rival.
    Rival,
    /// Every other mark of the constraint is false.
    LastIn(Constraint),
    Lemma(usize),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub literal: Literal,
    /// The nodes on one path from the assumption: a lower bound for the size of its proof.
    pub depth: u16,
    /// The node that it was found from.
    pub trigger: u16,
    cause: u16,
}

impl Node {
    const RIVAL: u16 = CONSTRAINTS as u16;
    const ASSUMED: u16 = Self::RIVAL + 1;
    const FIRST_LEMMA: u16 = Self::RIVAL + 2;

    #[inline(always)]
    pub fn cause(self) -> Cause {
        match self.cause {
            ..Self::RIVAL => Cause::LastIn(Constraint(self.cause)),
            Self::RIVAL => Cause::Rival,
            Self::ASSUMED => Cause::Assumed,
            _ => Cause::Lemma((self.cause - Self::FIRST_LEMMA).into()),
        }
    }
}

/// Positions of a constraint that must be gone.
pub(super) type Premise = (Constraint, u16);

/// A use of an inner technique.
pub(super) struct Lemma {
    pub technique: SeTechnique,
    /// The complexity of an inner chain. A pattern has none.
    pub weight: u32,
    pub premises: Vec<Premise>,
}

pub(super) struct Propagation {
    nodes: Box<[Node; ROOM]>,
    length: usize,
    /// The first node that has not been followed.
    cursor: usize,
    /// A literal has a node if its stamp is the current one, so that nothing needs clearing.
    stamps: Box<[u32; ROOM]>,
    stamp: u32,
    pub lemmas: Vec<Lemma>,
}

impl Default for Propagation {
    fn default() -> Self {
        let (nodes, stamps) = (Box::new([Node::default(); ROOM]), Box::new([0; ROOM]));
        Self { nodes, length: 0, cursor: 0, stamps, stamp: 0, lemmas: Vec::new() }
    }
}

impl Propagation {
    pub fn assume(&mut self, literal: Literal) {
        if self.stamp == u32::MAX {
            *self = Self::default();
        }
        (self.stamp, self.length, self.cursor) = (self.stamp + 1, 0, 0);
        self.lemmas.clear();
        self.add(Node { literal, depth: 1, trigger: 0, cause: Node::ASSUMED });
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes[..self.length]
    }

    /// Follows links as they stand, from nodes up to a depth. Says whether the last node
    /// contradicts an earlier one.
    pub fn follow_static(&mut self, links: &mut Links, depth: u32) -> bool {
        self.follow(links, depth, |propagation, links, mark, next| {
            links.partners(mark).any(|(partner, constraint)| {
                propagation.add(Node {
                    literal: Literal::new(partner, true),
                    cause: constraint.0,
                    ..next
                })
            })
        })
    }

    /// The same, but each false mark leaves the board, which makes new links in its constraints
    /// from the `first` on.
    pub fn follow_dynamic(&mut self, board: &mut Board, links: &mut Links, first: usize) -> bool {
        self.follow(links, u32::MAX, |propagation, _, mark, next| {
            board.remove(mark);
            mark.constraints().iter().enumerate().any(|(nth, &(constraint, _))| {
                let literal = Literal::new(constraint.first(board.left(constraint)), true);
                let is_new =
                    (nth >= first) & has_one(board.left(constraint)) & !propagation.has(literal);
                is_new && propagation.add(Node { literal, cause: constraint.0, ..next })
            })
        })
    }

    /// Adds that some marks are false, unless that is known.
    pub fn add_lemma(&mut self, removed: &[Mark], lemma: impl FnOnce() -> Lemma) {
        let literals = removed.iter().map(|&mark| Literal::new(mark, false));
        if literals.clone().all(|literal| self.has(literal)) {
            return;
        }
        let cause = Node::FIRST_LEMMA + self.lemmas.len() as u16;
        self.lemmas.push(lemma());
        for literal in literals {
            self.add(Node { literal, depth: 1, trigger: 0, cause });
        }
    }

    pub fn has_news(&self) -> bool {
        self.cursor < self.length
    }

    /// `verify` adds the true nodes that follow from a false mark, given one with their depth and
    /// trigger.
    #[inline(always)]
    fn follow(
        &mut self,
        links: &mut Links,
        depth: u32,
        mut verify: impl FnMut(&mut Self, &Links, Mark, Node) -> bool,
    ) -> bool {
        if self.cursor == 0 && self.nodes[0].literal.holds() && self.falsify_rivals(links, 0) {
            return true;
        }
        while self.has_news() {
            let (trigger, node) = (self.cursor as u16, self.nodes[self.cursor % ROOM]);
            self.cursor += 1;
            if node.literal.holds() {
                continue;
            } else if u32::from(node.depth) > depth {
                break;
            }
            // True nodes go before the false ones that are waiting.
            let before = self.length;
            if verify(
                self,
                links,
                node.literal.mark(),
                Node { depth: node.depth + 1, trigger, ..node },
            ) || (before..self.length).any(|index| self.falsify_rivals(links, index))
            {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn falsify_rivals(&mut self, links: &mut Links, index: usize) -> bool {
        let Node { literal, depth, .. } = self.nodes[index % ROOM];
        let next = Node { literal, depth: depth + 1, trigger: index as u16, cause: Node::RIVAL };
        links
            .rivals(literal.mark())
            .iter()
            .any(|&rival| self.add(Node { literal: Literal::new(rival, false), ..next }))
    }

    /// Adds a node unless its literal has one, and says whether the opposite has.
    #[inline(always)]
    fn add(&mut self, node: Node) -> bool {
        // Whether it is new is a toss-up, so it is written either way and kept if it is.
        let is_new = !self.has(node.literal);
        self.stamps[node.literal.index() % ROOM] = self.stamp;
        self.nodes[self.length % ROOM] = node;
        self.length += usize::from(is_new);
        self.has(!node.literal)
    }

    #[inline(always)]
    fn has(&self, literal: Literal) -> bool {
        self.stamps[literal.index() % ROOM] == self.stamp
    }
}

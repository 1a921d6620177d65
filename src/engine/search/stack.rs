//! A lane's untried guesses.

use crate::grid::Candidates;

/// A part of a search tree that no lane has entered.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Subtree {
    pub candidates: Candidates,
    /// The guesses that lead to it.
    pub depth: u32,
}

/// The lane takes its newest guess, and an idle lane its oldest, which is the largest.
///
/// Slots are filled in place. Building a subtree and then moving it in costs twice as much.
#[derive(Default)]
pub(super) struct Stack {
    slots: Vec<Subtree>,
    oldest: usize,
    end: usize,
}

impl Stack {
    /// A slot for the caller to fill.
    #[inline(always)]
    pub fn push(&mut self) -> &mut Subtree {
        if self.end == self.slots.len() {
            self.make_room();
        }
        self.end += 1;
        &mut self.slots[self.end - 1]
    }

    #[cold]
    fn make_room(&mut self) {
        self.slots.copy_within(self.oldest..self.end, 0);
        (self.oldest, self.end) = (0, self.end - self.oldest);
        let blank = Subtree { candidates: Candidates::NONE, depth: 0 };
        self.slots.resize(self.slots.len().max(2 * self.end).max(4), blank);
    }

    #[inline(always)]
    pub fn pop_newest(&mut self) -> Option<&Subtree> {
        if self.is_empty() {
            return None;
        }
        self.end -= 1;
        self.slots.get(self.end)
    }

    pub fn pop_oldest(&mut self) -> Option<&Subtree> {
        let oldest = self.slots[..self.end].get(self.oldest)?;
        self.oldest += 1;
        Some(oldest)
    }

    /// The subtrees in the order in which the lane would reach them.
    pub fn newest_first(&self) -> impl Iterator<Item = &Subtree> {
        self.slots[self.oldest..self.end].iter().rev()
    }

    pub fn is_empty(&self) -> bool {
        self.oldest == self.end
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.oldest, self.end) = (0, 0);
    }
}

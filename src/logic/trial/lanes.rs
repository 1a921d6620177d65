//! Many trials on one board at once, in lanes of one bit.

use std::array::from_fn;

use crate::engine::{Backend, Portable, Processor};
use crate::grid::{Constraint, MARKS, Mark, has_several};
use crate::logic::board::Board;

const WORDS: usize = 4;
const LANES: usize = 64 * WORDS;

type Lanes = [u64; WORDS];

/// The lanes in which a mark may still be true, and those in which it must be.
#[derive(Clone, Copy)]
struct State {
    possible: Lanes,
    placed: Lanes,
}

pub(super) struct Trials {
    backend: Backend,
    states: Vec<State>,
    /// The marks of each open constraint in turn, and how many each has.
    members: Vec<Mark>,
    sizes: Vec<usize>,
}

impl Trials {
    pub fn new(backend: Backend) -> Self {
        Self { backend, states: Vec::new(), members: Vec::new(), sizes: Vec::new() }
    }

    /// The `suspects` that singles refute. It may stop once it has found `plenty`.
    pub fn refuted(&mut self, board: &Board, suspects: &[Mark], plenty: u32) -> Vec<Mark> {
        self.members.clear();
        self.sizes.clear();
        for constraint in
            Constraint::all().filter(|&constraint| has_several(board.left(constraint)))
        {
            let before = self.members.len();
            self.members.extend(board.marks_in(constraint));
            self.sizes.push(self.members.len() - before);
        }
        let mut refuted = Vec::new();
        for suspects in suspects.chunks(LANES) {
            let dead = self.backend.run(Together(self, suspects, plenty));
            let is_dead = |lane: usize| dead[lane / 64] >> (lane % 64) & 1 != 0;
            refuted.extend(
                (0..suspects.len()).filter(|&lane| is_dead(lane)).map(|lane| suspects[lane]),
            );
        }
        refuted
    }

    /// The lanes that meet a contradiction.
    #[inline(always)]
    fn try_together(&mut self, suspects: &[Mark], plenty: u32) -> Lanes {
        self.states.clear();
        self.states.resize(MARKS, State { possible: [!0; WORDS], placed: [0; WORDS] });
        for (lane, mark) in suspects.iter().enumerate() {
            self.states[mark.index()].placed[lane / 64] |= 1 << (lane % 64);
        }
        let mut dead = [0; WORDS];
        loop {
            let (mut changed, mut members) = ([0; WORDS], &self.members[..]);
            for &size in &self.sizes {
                let constraint;
                (constraint, members) = members.split_at(size);
                settle(&mut self.states, constraint, &mut dead, &mut changed);
            }
            let has_stalled = (0..WORDS).all(|word| changed[word] & !dead[word] == 0);
            if has_stalled || dead.iter().map(|word| word.count_ones()).sum::<u32>() >= plenty {
                return dead;
            }
        }
    }
}

/// Plain loops over words, which the compiler turns into the back end's vectors.
struct Together<'a>(&'a mut Trials, &'a [Mark], u32);

impl Portable for Together<'_> {
    type Output = Lanes;

    #[inline(always)]
    fn run<S: Processor>(self, _: S) -> Lanes {
        self.0.try_together(self.1, self.2)
    }
}

/// Places the last mark of a constraint, and rules out the rivals of a placed one.
#[inline(always)]
fn settle(states: &mut [State], constraint: &[Mark], dead: &mut Lanes, changed: &mut Lanes) {
    let [mut once, mut twice, mut filled, mut clash] = [[0; WORDS]; 4];
    for mark in constraint {
        let State { possible, placed } = states[mark.index()];
        twice = from_fn(|word| twice[word] | once[word] & possible[word]);
        once = from_fn(|word| once[word] | possible[word]);
        clash = from_fn(|word| clash[word] | filled[word] & placed[word]);
        filled = from_fn(|word| filled[word] | placed[word]);
    }
    *dead = from_fn(|word| dead[word] | clash[word] | !once[word]);
    // A settled constraint has one possible mark, which is placed, or several and none placed.
    *changed = from_fn(|word| changed[word] | !(filled[word] ^ twice[word]));
    for mark in constraint {
        let State { possible, placed } = &mut states[mark.index()];
        *possible = from_fn(|word| possible[word] & (placed[word] | !filled[word]));
        *placed = from_fn(|word| placed[word] | possible[word] & !twice[word]);
    }
}

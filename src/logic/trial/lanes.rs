//! Many trials on one board at once, in lanes of one bit.

use std::array::from_fn;

use crate::logic::board::{Board, House, MARKS, Mark, has_several};

const WORDS: usize = 4;
const LANES: usize = 64 * WORDS;

type Lanes = [u64; WORDS];

/// The lanes in which a mark may still be true, and those in which it must be.
#[derive(Clone, Copy)]
struct State {
    possible: Lanes,
    placed: Lanes,
}

#[derive(Default)]
pub(super) struct Trials {
    states: Vec<State>,
    /// The marks of each open house in turn, and how many each has.
    members: Vec<Mark>,
    sizes: Vec<usize>,
}

impl Trials {
    /// Some of the `suspects` that singles refute, and none only if there is none.
    pub fn refuted(&mut self, board: &Board, suspects: &[Mark]) -> Vec<Mark> {
        self.members.clear();
        self.sizes.clear();
        for house in House::all().filter(|&house| has_several(board.left(house))) {
            let before = self.members.len();
            self.members.extend(board.marks_in(house));
            self.sizes.push(self.members.len() - before);
        }
        let mut refuted = Vec::new();
        for suspects in suspects.chunks(LANES) {
            let dead = self.try_together(suspects);
            let is_dead = |lane: usize| dead[lane / 64] >> (lane % 64) & 1 != 0;
            refuted.extend(
                (0..suspects.len()).filter(|&lane| is_dead(lane)).map(|lane| suspects[lane]),
            );
        }
        refuted
    }

    /// The lanes that meet a contradiction.
    fn try_together(&mut self, suspects: &[Mark]) -> Lanes {
        /// With this many refuted, starting again from the smaller board is quicker than going on.
        const PLENTY: u32 = 8;
        self.states.clear();
        self.states.resize(MARKS, State { possible: [!0; WORDS], placed: [0; WORDS] });
        for (lane, mark) in suspects.iter().enumerate() {
            self.states[mark.index()].placed[lane / 64] |= 1 << (lane % 64);
        }
        let mut dead = [0; WORDS];
        loop {
            let (mut changed, mut members) = ([0; WORDS], &self.members[..]);
            for &size in &self.sizes {
                let house;
                (house, members) = members.split_at(size);
                settle(&mut self.states, house, &mut dead, &mut changed);
            }
            let has_stalled = (0..WORDS).all(|word| changed[word] & !dead[word] == 0);
            if has_stalled || dead.iter().map(|word| word.count_ones()).sum::<u32>() >= PLENTY {
                return dead;
            }
        }
    }
}

/// Places the last mark of a house, and rules out the rivals of a placed one.
#[inline(always)]
fn settle(states: &mut [State], house: &[Mark], dead: &mut Lanes, changed: &mut Lanes) {
    let [mut once, mut twice, mut filled, mut clash] = [[0; WORDS]; 4];
    for mark in house {
        let State { possible, placed } = states[mark.index()];
        twice = from_fn(|word| twice[word] | once[word] & possible[word]);
        once = from_fn(|word| once[word] | possible[word]);
        clash = from_fn(|word| clash[word] | filled[word] & placed[word]);
        filled = from_fn(|word| filled[word] | placed[word]);
    }
    *dead = from_fn(|word| dead[word] | clash[word] | !once[word]);
    // A settled house has one possible mark, which is placed, or several and none placed.
    *changed = from_fn(|word| changed[word] | !(filled[word] ^ twice[word]));
    for mark in house {
        let State { possible, placed } = &mut states[mark.index()];
        *possible = from_fn(|word| possible[word] & (placed[word] | !filled[word]));
        *placed = from_fn(|word| placed[word] | possible[word] & !twice[word]);
    }
}

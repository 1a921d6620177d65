//! Bands and stacks, and how a box can split the digits among the three lines of one.

use std::array::from_fn;

use crate::grid::{Bits, Candidates, Digits};

/// A band or a stack. Its lines are the band's rows, or the stack's columns.
#[derive(Clone, Copy)]
pub(super) struct Chute(usize);

impl Chute {
    pub const COUNT: usize = 6;
    pub const BANDS: [Self; 3] = [Self(0), Self(1), Self(2)];
    pub const STACKS: [Self; 3] = [Self(3), Self(4), Self(5)];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    /// Its place among the three that run the same way.
    pub fn nth(self) -> usize {
        self.0 % 3
    }

    /// The candidates of its `nth` box, by line and then along the line.
    #[inline(always)]
    pub fn square(self, puzzle: &Candidates, nth: usize) -> [[u16; 3]; 3] {
        let (across, along) = if self.0 < 3 { (9, 1) } else { (1, 9) };
        let corner = 3 * (self.nth() * across + nth * along);
        from_fn(|line| from_fn(|step| puzzle.0[corner + line * across + step * along]))
    }

    /// The digits that each line may hold in its `nth` box.
    #[inline(always)]
    pub fn triads(self, puzzle: &Candidates, nth: usize) -> Split {
        Split::new(self.square(puzzle, nth).map(|[a, b, c]| a | b | c))
    }

    /// The pairs of its lines that have the same candidates all along.
    pub fn equal_lines(self, puzzle: &Candidates) -> Vec<[usize; 2]> {
        let squares: [_; 3] = from_fn(|nth| self.square(puzzle, nth));
        let are_equal = |&[a, b]: &[usize; 2]| squares.iter().all(|lines| lines[a] == lines[b]);
        [[0, 1], [0, 2], [1, 2]].into_iter().filter(are_equal).collect()
    }
}

/// A set of digits for each of three lines, in nine bits each.
#[derive(Clone, Copy, Default)]
pub(super) struct Split(pub u32);

impl Split {
    pub const FULL: Self = Self::new([Digits::ALL.0; 3]);

    const fn new([a, b, c]: [u16; 3]) -> Self {
        Self(a as u32 | (b as u32) << 9 | (c as u32) << 18)
    }

    #[inline(always)]
    pub const fn line(self, line: usize) -> u16 {
        (self.0 >> (9 * line)) as u16 & Digits::ALL.0
    }

    /// The lines that have a digit, counted from 0, as the bits 0, 9 and 18.
    #[inline(always)]
    pub const fn lines_of(self, digit: usize) -> u32 {
        self.0 >> digit & Self::new([1; 3]).0
    }

    /// Its place among all splits that give three digits to each line.
    #[inline(always)]
    pub fn rank(self) -> usize {
        RANKS[self.key()].into()
    }

    #[inline(always)]
    const fn key(self) -> usize {
        TRIPLES * TRIPLE_RANKS[self.line(0) as usize] as usize
            + TRIPLE_RANKS[self.line(1) as usize] as usize
    }
}

pub(super) const SPLITS: usize = 1680;
const TRIPLES: usize = 84;
type SplitSet = [u64; SPLITS.div_ceil(64)];

/// For each set of digits, how many smaller masks have exactly three.
static TRIPLE_RANKS: [u8; 512] = {
    let (mut ranks, mut digits) = ([0; 512], 0_usize);
    while digits + 1 < ranks.len() {
        ranks[digits + 1] = ranks[digits] + (digits.count_ones() == 3) as u8;
        digits += 1;
    }
    ranks
};

/// Every split that gives three digits to each line.
static ALL: [Split; SPLITS] = {
    let (mut all, mut found, mut first) = ([Split(0); SPLITS], 0, 0_u16);
    while found < SPLITS {
        let mut second = if first.count_ones() == 3 { Digits::ALL.0 } else { 0 };
        while second > 0 {
            if second.count_ones() == 3 && first & second == 0 {
                all[found] = Split::new([first, second, Digits::ALL.0 ^ first ^ second]);
                found += 1;
            }
            second -= 1;
        }
        first += 1;
    }
    all
};

/// The place of each in that list, by its key.
static RANKS: [u16; TRIPLES * TRIPLES] = {
    let (mut ranks, mut rank) = ([0; _], 0);
    while rank < SPLITS {
        ranks[ALL[rank].key()] = rank as u16;
        rank += 1;
    }
    ranks
};

/// For each bit of a split, those that lack it.
static WITHOUT: [SplitSet; 27] = {
    let (mut sets, mut step) = ([[0; _]; 27], 0);
    while step < 27 * SPLITS {
        let (bit, split) = (step / SPLITS, step % SPLITS);
        sets[bit][split / 64] |= ((!ALL[split].0 >> bit & 1) as u64) << (split % 64);
        step += 1;
    }
    sets
};

/// The splits that the candidates of a box allow.
#[derive(Default)]
pub(super) struct Splits {
    /// The digits that each line may hold.
    pub triads: Split,
    set: SplitSet,
}

impl Splits {
    #[inline(always)]
    pub fn within(triads: Split) -> Self {
        let mut set: SplitSet = from_fn(|word| WITHOUT[0][word] | WITHOUT[9][word]);
        for bit in (Split::FULL.0 ^ triads.0).bits() {
            set.iter_mut().zip(&WITHOUT[bit]).for_each(|(set, without)| *set &= without);
        }
        Self { triads, set }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.set.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn to_vec(&self) -> Vec<Split> {
        let mut splits = Vec::with_capacity(self.len());
        for (word, bits) in self.set.iter().enumerate() {
            bits.bits().for_each(|bit| splits.push(ALL[64 * word + bit]));
        }
        splits
    }
}

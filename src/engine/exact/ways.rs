//! The ways in which the three boxes of a band or stack can split the digits together.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u32x16};

use super::splits::{SPLITS, Split, Splits};
use crate::grid::Bits;

/// For each box, an index into its list in [`Ways::splits`].
pub(super) type Way = [u16; 3];

#[derive(Default)]
pub(super) struct Ways {
    /// For each box, the splits that some way has.
    pub splits: [Vec<Split>; 3],
    /// At most 94,080. Those with the same split of the first box lie together.
    pub list: Vec<Way>,
    /// How many ways each stands for, because some lines can be swapped.
    pub weight: u32,
}

impl Ways {
    /// Swapping `equal_lines` changes no count, so they are taken in one order only.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, boxes: &[Splits; 3], equal_lines: Vec<[usize; 2]>) -> Self {
        let mut firsts = boxes[0].to_vec();
        firsts.retain(|first| equal_lines.iter().all(|&[a, b]| first.line(a) < first.line(b)));
        let mut seconds = boxes[1].to_vec();
        seconds.resize(seconds.len().next_multiple_of(16), Split::FULL);

        let mut pairs = Vec::with_capacity(1024);
        // What the third box cannot take, the first two must.
        let needed = Split::FULL.0 ^ boxes[2].triads.0;
        for first in firsts {
            let lacking = needed & !first.0;
            for seconds in seconds.chunks(64) {
                let mut suitable = 0;
                for (nth, seconds) in seconds.as_chunks::<16>().0.iter().enumerate() {
                    let masks = u32x16::simd_from(simd, seconds.map(|second| second.0));
                    let suits = (masks & (first.0 | lacking)).simd_eq(lacking);
                    suitable |= suits.to_bitmask() << (16 * nth);
                }
                suitable.bits().for_each(|nth| pairs.push([first, seconds[nth]]));
            }
        }

        let (mut list, mut splits) = (vec![[0; 3]; pairs.len()], <[Vec<Split>; 3]>::default());
        for (nth, splits) in splits.iter_mut().enumerate() {
            let mut numbering = Numbering::new();
            for (way, &[first, second]) in list.iter_mut().zip(&pairs) {
                let third = Split(Split::FULL.0 ^ first.0 ^ second.0);
                way[nth] = numbering.number([first, second, third][nth]);
            }
            *splits = numbering.splits[..numbering.count.into()].to_vec();
        }
        let weight = match equal_lines.len() {
            0 => 1,
            1 => 2,
            _ => 6,
        };
        Self { splits, list, weight }
    }
}

/// Numbers splits in the order in which they first come.
struct Numbering {
    /// By rank, and one too high, so that 0 stands for none.
    numbers: [u16; SPLITS],
    splits: [Split; SPLITS + 1],
    count: u16,
}

impl Numbering {
    #[inline(always)]
    fn new() -> Self {
        Self { numbers: [0; _], splits: [Split(0); _], count: 0 }
    }

    #[inline(always)]
    fn number(&mut self, split: Split) -> u16 {
        // Whether it is new is a toss-up, so it is written either way and kept if it is.
        let number = &mut self.numbers[split.rank()];
        self.splits[usize::from(self.count)] = split;
        self.count += u16::from(*number == 0);
        *number = select_unpredictable(*number == 0, self.count, *number);
        *number - 1
    }
}

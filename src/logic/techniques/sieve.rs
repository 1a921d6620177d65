//! A test without branches for whether nine sets hold a subset that removes anything. Nearly always
//! they do not, and the ordered search would mispredict its way to the same answer.

/// How a set lies to every choice of two, three or four positions. Bit n stands for the nth choice.
#[derive(Clone, Copy)]
struct Fit {
    /// The choices that hold all of it.
    inside: u128,
    /// Those that hold a part.
    across: u128,
}

/// By the size of the choices, from two. A set with fewer than two members takes no part.
static FITS: [[Fit; 512]; 3] = [fits(2), fits(3), fits(4)];

const fn fits(size: u32) -> [Fit; 512] {
    let mut fits = [Fit { inside: 0, across: 0 }; 512];
    let (mut choice, mut bit) = (0_usize, 1);
    while choice < fits.len() {
        if choice.count_ones() == size {
            let mut set = 0;
            while set < fits.len() {
                if set.count_ones() > 1 && set & !choice == 0 {
                    fits[set].inside |= bit;
                } else if set & choice != 0 {
                    fits[set].across |= bit;
                }
                set += 1;
            }
            bit <<= 1;
        }
        choice += 1;
    }
    fits
}

/// False if no `N` of the sets lie within `N` positions that another set has a part of.
#[inline(always)]
pub(super) fn may_remove<const N: usize>(sets: &[u16; 9]) -> bool {
    // The choices that hold more than none, one, and so on of the sets.
    let (mut holding, mut shared) = ([0; N], 0);
    for &set in sets {
        let Fit { inside, across } = FITS[N - 2][usize::from(set) % 512];
        shared |= across | holding[N - 1] & inside;
        for count in (1..N).rev() {
            holding[count] |= holding[count - 1] & inside;
        }
        holding[0] |= inside;
    }
    holding[N - 1] & shared != 0
}

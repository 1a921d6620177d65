//! Which assumptions have a forcing chain, and how short it can be: 256 at once, in lanes of one bit.
//!
//! Few assumptions have one. Following only those, the shortest first, gives the same proofs as
//! following all.

use std::array::from_fn;

use crate::engine::{Backend, Portable, Processor};
use crate::grid::{Bits, CELLS, CONSTRAINTS, Literal, MARKS, Mark};
use crate::logic::board::Board;

const WORDS: usize = 4;
pub(super) const LANES: usize = 64 * WORDS;

type Lanes = [u64; WORDS];

/// A mark, and where it may have rivals.
#[derive(Clone, Copy)]
struct End {
    mark: u16,
    constraints: [u16; 4],
}

/// The only two marks of a constraint: if the first is false, the second is true.
type Link = [End; 2];

pub(super) struct Screen {
    links: Vec<Link>,
    /// The constraints of each mark that count start at this one.
    first: usize,
    /// The lanes in which each mark is true, and those in which each constraint has a true mark.
    /// The sizes are powers of two, so that an index needs no check.
    holds: Box<[Lanes; MARKS.next_power_of_two()]>,
    taken: Box<[Lanes; CONSTRAINTS.next_power_of_two()]>,
    /// The lanes in which each link's second mark has just become true.
    news: Vec<Lanes>,
    /// The lanes that have met no contradiction, and may yet.
    open: Lanes,
}

impl Default for Screen {
    fn default() -> Self {
        let (holds, taken) = (Box::new([[0; WORDS]; _]), Box::new([[0; WORDS]; _]));
        Self { links: Vec::new(), first: 0, holds, taken, news: Vec::new(), open: [0; WORDS] }
    }
}

impl Screen {
    /// Takes the links in each mark's constraints from the `first` on.
    pub fn prepare(&mut self, board: &Board, first: usize) {
        self.first = first;
        self.links.clear();
        for constraint in board.pairs().filter(|constraint| constraint.index() >= first * CELLS) {
            let [a, b] = board.ends_of(constraint).map(|mark| self.end(mark));
            self.links.extend([[a, b], [b, a]]);
        }
        self.news.resize(self.links.len(), [0; WORDS]);
    }

    #[inline(always)]
    fn end(&self, mark: Mark) -> End {
        let all = mark.constraints();
        End { mark: mark.0, constraints: from_fn(|nth| all[nth.max(self.first)].0.0) }
    }

    /// Starts on at most [`LANES`] assumptions.
    pub fn assume(&mut self, board: &Board, assumptions: &[Literal]) {
        for [end, _] in &self.links {
            self.holds[usize::from(end.mark)] = [0; WORDS];
        }
        self.taken[..CONSTRAINTS].fill([0; WORDS]);
        for (lane, assumption) in assumptions.iter().enumerate() {
            if assumption.holds() {
                self.set(assumption.mark(), lane);
                continue;
            }
            for (partner, _) in board.partners(assumption.mark(), self.first..4) {
                self.set(partner, lane);
            }
        }
        self.open = [!0; WORDS];
    }

    #[inline(always)]
    fn set(&mut self, mark: Mark, lane: usize) {
        let (word, bit) = (lane / 64 % WORDS, 1 << (lane % 64));
        self.holds[mark.index()][word] |= bit;
        for constraint in self.end(mark).constraints {
            self.taken[usize::from(constraint) % self.taken.len()][word] |= bit;
        }
    }

    /// Goes on by a false mark and a true one. After n calls, it gives the assumptions whose chain has
    /// at least 4n statements, and then those with at least 4n + 2. `None` once nothing is left.
    pub fn advance(
        &mut self,
        backend: Backend,
    ) -> Option<[impl Iterator<Item = usize> + use<>; 2]> {
        let lanes = |set: Lanes| {
            (0..WORDS).flat_map(move |word| set[word].bits().map(move |bit| 64 * word + bit))
        };
        (self.open != [0; WORDS]).then(|| backend.run(Advance(self)).map(lanes))
    }

    /// The lanes in which one of a mark's constraints has a true mark, which may be itself.
    #[inline(always)]
    fn taken_around(&self, end: End) -> Lanes {
        let [a, b, c, d] = end.constraints.map(|it| self.taken[usize::from(it) % self.taken.len()]);
        from_fn(|word| a[word] | b[word] | c[word] | d[word])
    }

    #[inline(always)]
    fn holds(&mut self, end: End) -> &mut Lanes {
        &mut self.holds[usize::from(end.mark) % MARKS.next_power_of_two()]
    }
}

/// Plain loops over words, which the compiler turns into the back end's vectors.
struct Advance<'a>(&'a mut Screen);

impl Portable for Advance<'_> {
    type Output = [Lanes; 2];

    #[inline(always)]
    fn run<S: Processor>(self, _: S) -> [Lanes; 2] {
        let screen = self.0;
        // Every contradiction shows as two true marks in a constraint: an old and a new, or two new.
        let [mut with_old, mut with_any, mut changed] = [[0; WORDS]; 3];
        for nth in 0..screen.links.len() / 2 {
            let [a, b] = screen.links[2 * nth];
            let (near_a, near_b) = (screen.taken_around(a), screen.taken_around(b));
            let (holds_a, holds_b) = (*screen.holds(a), *screen.holds(b));
            let open: Lanes = from_fn(|word| !(holds_a[word] | holds_b[word]));
            screen.news[2 * nth] = from_fn(|word| open[word] & near_a[word]);
            screen.news[2 * nth + 1] = from_fn(|word| open[word] & near_b[word]);
            with_old = from_fn(|word| with_old[word] | open[word] & near_a[word] & near_b[word]);
        }
        for nth in 0..screen.links.len() {
            let (end, news) = (screen.links[nth][1], screen.news[nth]);
            let (near, holds) = (screen.taken_around(end), screen.holds(end));
            let news: Lanes = from_fn(|word| news[word] & !holds[word]);
            *holds = from_fn(|word| holds[word] | news[word]);
            with_any = from_fn(|word| with_any[word] | news[word] & near[word]);
            changed = from_fn(|word| changed[word] | news[word]);
            for constraint in end.constraints {
                let taken =
                    &mut screen.taken[usize::from(constraint) % CONSTRAINTS.next_power_of_two()];
                *taken = from_fn(|word| taken[word] | news[word]);
            }
        }
        let open = screen.open;
        screen.open = from_fn(|word| open[word] & changed[word] & !with_any[word]);
        [
            from_fn(|word| open[word] & with_old[word]),
            from_fn(|word| open[word] & with_any[word] & !with_old[word]),
        ]
    }
}

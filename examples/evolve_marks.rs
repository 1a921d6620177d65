//! Breeds pencil marks that are slow to count to two solutions, and prints the worst of each family.
//!
//! Usage: `evolve_marks [SECONDS A FAMILY] [SEED]`

use std::error::Error;
use std::time::{Duration, Instant};

use ninefold::{Candidates, Recipe, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

type Masks = [u16; 81];
type Founder = fn(&mut Random) -> Masks;

const ALL: u16 = 0x1ff;
const POOL: usize = 8;
const FAMILIES: [(&str, Founder); 6] = [
    ("minimal", minimal),
    ("scattered", scattered),
    ("few digits", few_digits),
    ("sparse", sparse),
    ("fish", fish),
    ("cramped", cramped),
];

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }
}

/// One solution, and nothing ruled out that need not be.
fn minimal(random: &mut Random) -> Masks {
    let (solver, seed) = (Solver::new(), random.0.next_u64());
    let solution = solver.generate(&Recipe::new(seed), 0..1)[0].solution;
    let marks = solver.of::<Candidates>().minimize_seeded(&[solution.into()], seed, &[0])[0];
    *marks.expect("a full grid has one solution").masks()
}

/// Rules out so many marks of the first so many digits.
fn ruled_out(random: &mut Random, marks: usize, digits: usize) -> Masks {
    let mut masks = [ALL; 81];
    (0..marks).for_each(|_| masks[random.below(81)] &= !(1 << random.below(digits)));
    masks
}

fn scattered(random: &mut Random) -> Masks {
    ruled_out(random, 300, 9)
}

/// The other digits give a search many guesses that do not matter.
fn few_digits(random: &mut Random) -> Masks {
    ruled_out(random, 130, 3)
}

/// A few givens, and enough marks that the engine takes it for no plain grid.
fn sparse(random: &mut Random) -> Masks {
    let mut masks = ruled_out(random, 70, 9);
    (0..8).for_each(|_| masks[random.below(81)] = 1 << random.below(5));
    masks
}

/// The first few of the lines 0 to 8, taken from each band or stack in turn.
fn is_among(line: usize, few: usize) -> bool {
    line % 3 * 3 + line / 3 < few
}

/// No solution: a digit has fewer columns in some rows than there are rows.
fn fish(random: &mut Random) -> Masks {
    let (mut masks, rows) = (ruled_out(random, 100, 9), 4 + random.below(3));
    let outside = (0..81).filter(|cell| is_among(cell / 9, rows) && !is_among(cell % 9, rows - 1));
    outside.for_each(|cell| masks[cell] &= 0xff);
    masks
}

/// A few digits share hardly more cells than they need, so they get in one another's way.
fn cramped(random: &mut Random) -> Masks {
    let (solver, digits) = (Solver::new(), 2 + random.below(3));
    let solution = solver.generate(&Recipe::new(random.0.next_u64()), 0..1)[0].solution;
    let mut masks = solution.cells().map(|digit| {
        if usize::from(digit) <= digits || random.below(5) == 0 { ALL } else { ALL << digits & ALL }
    });
    (0..8).for_each(|_| masks[random.below(81)] &= !(1 << random.below(digits)));
    masks
}

/// Adds or removes a few marks, each as likely as the other.
fn mutant(mut masks: Masks, random: &mut Random) -> Masks {
    for _ in 0..=random.below(3) {
        let (mark, wanted) = (1 << random.below(9), random.below(2) == 0);
        let mut tries = std::iter::repeat_with(|| random.below(81)).take(20);
        if let Some(cell) = tries.find(|&cell| (masks[cell] & mark == 0) == wanted) {
            masks[cell] ^= mark;
        }
    }
    masks
}

fn marks(masks: Masks) -> Candidates {
    Candidates::from_masks(masks).expect("only nine bits are ever set")
}

fn cost(masks: Masks) -> Duration {
    let start = Instant::now();
    std::hint::black_box(Solver::new().of().count_batch(&[marks(masks)], 2));
    start.elapsed()
}

fn breed(founder: Founder, time: Duration, random: &mut Random) -> (Duration, Masks) {
    let start = Instant::now();
    let founders = (0..POOL).map(|_| founder(random));
    let mut pool: Vec<_> = founders.map(|masks| (cost(masks), masks)).collect();
    pool.sort();
    while start.elapsed() < time {
        let child = mutant(pool[random.below(POOL)].1, random);
        let first = cost(child);
        // A second run keeps a hiccup of the machine from passing for a slow puzzle.
        if first > pool[0].0 {
            pool[0] = pool[0].max((first.min(cost(child)), child));
            pool.sort();
        }
    }
    pool[POOL - 1]
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).map(|argument| argument.parse::<u64>());
    let time = Duration::from_secs(arguments.next().unwrap_or(Ok(10))?);
    let mut random = Random(Xoshiro256PlusPlus::seed_from_u64(arguments.next().unwrap_or(Ok(0))?));
    for (family, founder) in FAMILIES {
        let (cost, masks) = breed(founder, time, &mut random);
        let solutions = Solver::new().of().count_batch(&[marks(masks)], 2)[0];
        println!("{} {family}: {cost:.1?}, count {solutions}", marks(masks));
    }
    Ok(())
}

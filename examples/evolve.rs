//! Breeds grids that are slow for the engine, to find its worst case.
//!
//! ```sh
//! cargo run --release --example evolve -- SECONDS SEED [GRID]...
//! ```
//!
//! Every kind of start is bred for every kind of cost, for SECONDS each. GRIDs replace the fresh
//! starts. Each line gives a winner's times in microseconds a grid, at a limit of 2.

use std::cmp::Reverse;
use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use ninefold::{Grid, Isomorphism, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const DRAWS: usize = 100_000;
const POPULATION: usize = 16;
/// More guesses than it takes to fill an empty grid. Without this floor, breeding drifts to such
/// grids, which are a little slow but lead nowhere.
const STUBBORN: u64 = 100;
/// Enough to give every lane a grid, so that none gets help from the others at first.
const BATCH: usize = 32;
const ISOMORPHS_TO_JUDGE: usize = 256;

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn isomorph(&mut self, grid: &Grid) -> Grid {
        Isomorphism::seeded(self.0.next_u64(), 0).transform(grid)
    }

    /// Drops some clues, and adds some of the lowest `digits` where they repeat none.
    fn mutant(&mut self, mut grid: Grid, dropped: usize, added: usize, digits: usize) -> Grid {
        let with = |grid: Grid, cell: usize, digit: usize| {
            let mut cells = *grid.cells();
            cells[cell] = digit as u8;
            let is_peer = |other: usize| {
                other / 9 == cell / 9
                    || other % 9 == cell % 9
                    || (other / 27, other % 9 / 3) == (cell / 27, cell % 9 / 3)
            };
            let repeats = digit != 0
                && (0..81).any(|other| grid.cells()[other] == cells[cell] && is_peer(other));
            Grid::from_cells(cells).filter(|_| !repeats)
        };
        for _ in 0..dropped.min(grid.clues()) {
            let givens: Vec<_> = (0..81).filter(|&cell| grid.cells()[cell] != 0).collect();
            grid = with(grid, givens[self.below(givens.len())], 0).unwrap_or(grid);
        }
        for _ in 0..added {
            let mut tries = (0..9).map(|_| with(grid, self.below(81), 1 + self.below(digits)));
            grid = tries.find_map(|tried| tried).unwrap_or(grid);
        }
        grid
    }
}

#[derive(Clone, Copy, Debug)]
enum Start {
    Sparse,
    FewDigits,
    Hard,
    Given(Grid),
}

impl Start {
    fn draw(self, random: &mut Random) -> Grid {
        let clues = 10 + random.below(12);
        match self {
            Self::Sparse => random.mutant(Grid::EMPTY, 0, clues, 9),
            Self::FewDigits => random.mutant(Grid::EMPTY, 0, clues, 5),
            Self::Hard => {
                let lines = include_bytes!("../datasets/hard.txt").as_chunks::<82>().0;
                let line = String::from_utf8_lossy(&lines[random.below(lines.len())]);
                random.mutant(line.parse().expect("the data set holds grids"), 3, 2, 9)
            }
            Self::Given(grid) => random.isomorph(&grid),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Cost {
    /// A batch of its isomorphs.
    Isomorphs,
    /// A batch of copies of it.
    Copies,
    /// Counting it alone, or solving it if that is slower.
    Alone,
}

impl Cost {
    /// Microseconds a grid: the best of some runs, as other work on the machine only adds time.
    fn of(self, grid: &Grid, runs: usize, random: &mut Random) -> f64 {
        let solver = Solver::new();
        let best = |work: &dyn Fn()| {
            let time = |_| {
                let start = Instant::now();
                work();
                start.elapsed()
            };
            (0..runs).map(time).min().unwrap_or_default().as_secs_f64() * 1e6
        };
        let batch = match self {
            Self::Isomorphs => [(); BATCH].map(|()| random.isomorph(grid)),
            Self::Copies => [*grid; BATCH],
            Self::Alone => {
                let counting = best(&|| _ = black_box(solver.count(grid, 2)));
                return counting.max(best(&|| _ = black_box(solver.solve(grid))));
            }
        };
        best(&|| _ = black_box(solver.count_batch(&batch, 2))) / BATCH as f64
    }
}

/// Each grid with its guesses in a lane of its own.
fn with_guesses(grids: Vec<Grid>) -> impl Iterator<Item = (u64, Grid)> {
    Solver::new().guesses(&grids, 2).into_iter().zip(grids)
}

/// Starts from the drawn grids that take most guesses, and then keeps the slowest of their mutants.
fn evolve(start: Start, cost: Cost, time: Duration, random: &mut Random) -> Grid {
    let mut drawn: Vec<_> =
        with_guesses((0..DRAWS).map(|_| start.draw(random)).collect()).collect();
    drawn.sort_by_key(|&(guesses, _)| Reverse(guesses));
    let fewest_guesses = drawn[POPULATION - 1].0.min(STUBBORN);
    let mut population: [_; POPULATION] = std::array::from_fn(|nth| (0.0, drawn[nth].1));

    let deadline = Instant::now() + time;
    while Instant::now() < deadline {
        let litter = (0..4 * BATCH).map(|_| {
            let (parent, dropped, added) =
                (population[random.below(POPULATION)].1, random.below(3), random.below(3));
            random.mutant(parent, dropped, added, 9)
        });
        for (guesses, child) in with_guesses(litter.collect()) {
            let is_new = population.iter().all(|&(time, grid)| grid != child || time == 0.0);
            if guesses >= fewest_guesses && is_new && cost.of(&child, 1, random) > population[0].0 {
                // Timed afresh, or luck would be bred.
                population[0] = (cost.of(&child, 2, random), child);
                population.sort_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
    }
    let finalists = population.map(|(_, grid)| (cost.of(&grid, 3, random), grid));
    finalists.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Grid::EMPTY, |(_, grid)| grid)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seconds, seed, grids @ ..] = arguments.as_slice() else {
        return Err("usage: evolve SECONDS SEED [GRID]...".into());
    };
    let time = Duration::try_from_secs_f64(seconds.parse()?)?;
    let random = &mut Random(Xoshiro256PlusPlus::seed_from_u64(seed.parse()?));
    let mut starts =
        grids.iter().map(|text| text.parse().map(Start::Given)).collect::<Result<Vec<_>, _>>()?;
    if starts.is_empty() {
        starts = vec![Start::Sparse, Start::FewDigits, Start::Hard];
    }

    println!(
        "grid\tsolutions\talone\tcopies\tisomorphs in batches\tisomorphs alone\tworst isomorph\tbred for\tfrom"
    );
    for start in starts {
        for cost in [Cost::Isomorphs, Cost::Copies, Cost::Alone] {
            let grid = evolve(start, cost, time, random);
            let [alone, copies] = [Cost::Alone, Cost::Copies].map(|cost| cost.of(&grid, 3, random));
            let batches =
                [(); ISOMORPHS_TO_JUDGE / BATCH].map(|()| Cost::Isomorphs.of(&grid, 3, random));
            let each = [(); ISOMORPHS_TO_JUDGE]
                .map(|()| Cost::Alone.of(&random.isomorph(&grid), 3, random));
            let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
            println!(
                "{grid}\t{}\t{alone:.0}\t{copies:.0}\t{:.0}\t{:.0}\t{:.0}\t{cost:?}\t{start:?}",
                Solver::new().count(&grid, 2),
                mean(&batches),
                mean(&each),
                each.into_iter().fold(0.0, f64::max),
            );
        }
    }
    Ok(())
}

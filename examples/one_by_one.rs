//! Calls the solver once for each puzzle, as a `--caller` of `scripts/race.py`.
//!
//! ```sh
//! cargo run --release --example one_by_one -- LIMIT FILE
//! ```
//!
//! It prints each count, and the time of the calls on standard error. At a limit of 1 it solves.

use std::error::Error;
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::time::Instant;
use std::{env, fs};

use ninefold::{Grid, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, limit, path] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: one_by_one LIMIT FILE".into());
    };
    let (solver, limit) = (Solver::new(), limit.parse()?);
    let puzzles: Vec<Grid> =
        fs::read_to_string(path)?.lines().map(str::parse).collect::<Result<_, _>>()?;
    let call = |puzzle| match limit {
        1 => black_box(solver.solve(puzzle)).is_ok().into(),
        _ => solver.count(puzzle, limit),
    };

    let start = Instant::now();
    let counts: Vec<u64> = puzzles.iter().map(call).collect();
    eprintln!("seconds {:.9}", start.elapsed().as_secs_f64());

    let mut out = BufWriter::new(io::stdout().lock());
    counts.iter().try_for_each(|count| writeln!(out, "{count}"))?;
    Ok(out.flush()?)
}

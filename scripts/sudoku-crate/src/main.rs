//! The `sudoku` crate (AGPL) as a rival for `race.py`: one count a line on standard output, and
//! the time spent solving on standard error.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::time::Instant;
use std::{env, fs};

use sudoku::Sudoku;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [limit, path] = arguments.as_slice() else {
        return Err("usage: sudoku-crate LIMIT FILE".into());
    };
    let limit: usize = limit.parse()?;
    let text = fs::read_to_string(path)?;
    let puzzles = text.lines().map(Sudoku::from_str_line).collect::<Result<Vec<_>, _>>()?;

    // Counting is the crate's fastest call at limit 1 too, since it never builds the grid.
    let start = Instant::now();
    let counts: Vec<_> = puzzles.iter().map(|puzzle| puzzle.solutions_count_up_to(limit)).collect();
    eprintln!("seconds {:.9}", start.elapsed().as_secs_f64());

    let mut out = BufWriter::new(io::stdout().lock());
    for count in counts {
        writeln!(out, "{count}")?;
    }
    Ok(out.flush()?)
}

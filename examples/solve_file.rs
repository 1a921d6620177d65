//! Solves any file that the command reads, on all cores, in order and in bounded memory:
//! `cargo run --release --example solve_file -- puzzles.csv.gz solutions.txt`

use ninefold::io::{Fields, GridStyle, OutputFormat, ReadOptions, Reader, WriteOptions, Writer};
use ninefold::{Run, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &paths[..] else { return Err("usage: solve_file INPUT OUTPUT".into()) };
    let (solver, form) = (Solver::new(), OutputFormat::Grids(GridStyle::Line));
    let mut reader = Reader::open(input, &ReadOptions::new())?;
    let mut writer = Writer::create(output, WriteOptions::new(form, Fields::solutions()))?;
    reader.map_into(&Run::new(), &mut writer, |batch| solver.solve_batch(batch.grids()))?;
    Ok(writer.commit()?)
}

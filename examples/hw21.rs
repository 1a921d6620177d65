//! Prints the solution of the nine-line puzzle in a file. Build it with `make hw21`.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use ninefold::{Grid, Reason, Solver};

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [path] = arguments.as_slice() else {
        eprintln!("usage: hw21 FILE");
        return ExitCode::from(2);
    };
    let path = Path::new(path);
    match solve_file(path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hw21: {}: {error}", path.display());
            ExitCode::from(if error.is::<Reason>() { 1 } else { 2 })
        }
    }
}

fn solve_file(path: &Path) -> Result<(), Box<dyn Error>> {
    let puzzle: Grid = fs::read_to_string(path)?.parse()?;
    let solution = Solver::new().solve(&puzzle)?;
    Ok(writeln!(io::stdout(), "{solution:#}")?)
}

//! Each stage by itself, on one thread and the best back end. Throughput is in puzzles.

use std::fmt::Write;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::io::{Error, ReadOptions, Reader};
use ninefold::{Grid, Rater, RatingFields, Solver};

const EASY: &str = include_str!("../datasets/easy.txt");
const TYPICAL: &str = include_str!("../datasets/typical.txt");
const HARD: &str = include_str!("../datasets/hard.txt");
/// In each of the data sets.
const PUZZLES: u64 = 500;

fn grids(text: &str) -> Vec<Grid> {
    text.lines().map(|line| line.parse().expect("the data sets hold grids")).collect()
}

fn time<T>(criterion: &mut Criterion, stage: &str, case: &str, work: impl Fn() -> T) {
    let mut group = criterion.benchmark_group(stage);
    group
        .throughput(Throughput::Elements(PUZZLES))
        .bench_function(case, |bencher| bencher.iter(&work));
}

fn engine(criterion: &mut Criterion) {
    let solver = Solver::new();
    let (easy, typical, hard) = (grids(EASY), grids(TYPICAL), grids(HARD));
    let full: Vec<Grid> = solver.solve_batch(&easy).into_iter().flatten().collect();
    time(criterion, "rules", "full", || solver.check_batch(&full));
    time(criterion, "rules", "open", || solver.with_rules_only(true).check_batch(&typical));
    time(criterion, "singles", "easy", || solver.with_smax(Some(0)).solve_batch(&easy));
    time(criterion, "singles", "deepening", || solver.with_smax(Some(20)).solve_batch(&hard));
    for (case, puzzles) in [("easy", &easy), ("typical", &typical), ("hard", &hard)] {
        time(criterion, "search", case, || solver.count_batch(puzzles, 2));
    }
    for (case, puzzles) in [("easy", &easy), ("typical", &typical), ("hard", &hard)] {
        time(criterion, "count alone", case, || {
            puzzles.iter().map(|grid| solver.count(grid, 2)).sum::<u64>()
        });
        time(criterion, "solve alone", case, || {
            puzzles.iter().filter_map(|grid| solver.solve(grid).ok()).count()
        });
    }
    let (several, sparse) = (without_clues(&typical, 2), without_clues(&typical, 7));
    time(criterion, "counting", "several", || solver.count_batch(&several, u64::MAX));
    time(criterion, "counting", "sparse, to 10,000", || solver.count_batch(&sparse, 10_000));
    time(criterion, "counting", "sparse, to a million", || solver.count_batch(&sparse, 1_000_000));
}

/// Each puzzle without so many of its first clues.
fn without_clues(puzzles: &[Grid], clues: usize) -> Vec<Grid> {
    let thin = |grid: &Grid| {
        let mut cells = *grid.cells();
        cells.iter_mut().filter(|cell| **cell != 0).take(clues).for_each(|cell| *cell = 0);
        Grid::from_cells(cells).expect("blanks are cells")
    };
    puzzles.iter().map(thin).collect()
}

fn parsing(criterion: &mut Criterion) {
    let written = |write: fn(&mut String, usize, Grid) -> std::fmt::Result| {
        let mut text = String::new();
        grids(TYPICAL)
            .into_iter()
            .enumerate()
            .try_for_each(|(id, grid)| write(&mut text, id, grid))
            .map(|()| text)
    };
    let layouts = [
        ("line", written(|text, _, grid| writeln!(text, "{grid}"))),
        ("csv", written(|text, id, grid| writeln!(text, "{id},{grid},1.5"))),
        ("block", written(|text, _, grid| writeln!(text, "{grid:#}\n"))),
        (
            "numbered",
            written(|text, id, grid| {
                writeln!(text, "{id}\n{}\n", format!("{grid:#}").replace('.', " "))
            }),
        ),
        ("jsonl", written(|text, id, grid| writeln!(text, r#"{{"id":{id},"puzzle":"{grid}"}}"#))),
    ];
    for (layout, text) in layouts {
        let text = text.expect("writing to a string cannot fail");
        time(criterion, "parsing", layout, || {
            let mut reader = Reader::from_stream(text.as_bytes(), layout, &ReadOptions::new())?;
            while reader.next_batch()?.is_some() {}
            Ok::<_, Error>(reader.records_read())
        });
    }
}

fn corpus(criterion: &mut Criterion) {
    let (solver, easy, typical) = (Solver::new(), grids(EASY), grids(TYPICAL));
    time(criterion, "corpus", "canon", || typical.iter().map(Grid::canonical).collect::<Vec<_>>());
    time(criterion, "corpus", "rate", || solver.rate_batch(&typical, RatingFields::ALL));
    time(criterion, "corpus", "se", || Rater::new(solver).se(&typical));
    time(criterion, "corpus", "minimize", || solver.minimize_batch(&easy));
}

criterion_group!(stages, engine, parsing, corpus);
criterion_main!(stages);

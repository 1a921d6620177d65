use std::sync::LazyLock;

use ninefold::io::{Error, Field, Fields, GridStyle, OutputFormat, Reader, WriteOptions, Writer};
use ninefold::{Grid, Isomorphism, Run};

/// Enough for dozens of chunks, all different.
pub static PUZZLES: LazyLock<Vec<Grid>> = LazyLock::new(|| {
    let easy = include_str!("../../datasets/easy.txt").lines().map(|line| line.parse().unwrap());
    let disguise = |(index, grid)| Isomorphism::seeded(1, index).transform(&grid);
    (0..40_000).zip(easy.cycle()).map(disguise).collect()
});

pub fn puzzles_in(style: GridStyle) -> WriteOptions {
    WriteOptions::new(OutputFormat::Grids(style), Fields::new([Field::grid("puzzle")]))
}

pub fn written(grids: &[Grid], style: GridStyle) -> Vec<u8> {
    let mut text = Vec::new();
    Writer::to_stream(&mut text, "memory", puzzles_in(style)).write_rows(grids).unwrap();
    text
}

pub fn read_grids(mut reader: Reader<'_>, threads: usize) -> Result<Vec<Grid>, Error> {
    let mut grids = Vec::new();
    reader.read_with(
        &Run::on_threads(threads),
        |batch| Ok::<_, Error>(batch.grids().to_vec()),
        |batch| {
            grids.extend(batch);
            Ok(())
        },
    )?;
    Ok(grids)
}

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::Reason;
use crate::io::render::{
    Encoder, Field, Fields, Form, Judgement, Place, Row, Style, Value, WriteOptions,
};

/// From empty to full, or `None` for a record that could not be read.
fn record() -> impl Strategy<Value = Option<Grid>> {
    let cells = (0_u8..=10, vec((1_u8..=9, 0_u8..10), 81));
    let grid = cells.prop_map(|(density, cells)| {
        Grid(std::array::from_fn(|at| cells[at].0 * u8::from(cells[at].1 < density)))
    });
    proptest::option::weighted(0.9, grid)
}

const STYLES: [Style; 7] = [
    Style::Line,
    Style::Block,
    Style::Matrix,
    Style::Numbered,
    Style::Pretty,
    Style::Csv,
    Style::Jsonl,
];

/// A grid that is written with a reason, or without.
struct Given(Grid, Option<Reason>);

impl Row for Given {
    fn value(&self, _: usize) -> Value<'_> {
        Value::Grid(&self.0)
    }

    fn judgement(&self) -> Judgement<'_> {
        self.1.as_ref().map_or(Judgement::passed("valid"), Judgement::from)
    }
}

fn write(style: Style, blank: Option<u8>, records: &[Option<Grid>]) -> Vec<u8> {
    let fields = Fields::new([Field::grid("puzzle")]).with_failures();
    let mut options = WriteOptions::new(Form::Grids(style), fields);
    if let Some(blank) = blank {
        options = options.with_blank(blank.into()).unwrap();
    }
    let encoder = Encoder::new(&options, None).unwrap();
    let mut text = encoder.heading.clone();
    for (number, record) in (1..).zip(records) {
        let place =
            Place { number, line: number, is_first: number == 1, puzzle: None, source: None };
        let reason = (number % 3 == 1).then_some(Reason::NoSolution);
        match *record {
            Some(grid) => encoder.push(&mut text, &place, &Given(grid, reason)),
            None => {
                encoder.push_malformed(&mut text, &place, &"line 3: grid has 80 cells, expected 81")
            }
        }
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn every_layout_reads_back_record_for_record(
        style in select(&STYLES[..]),
        blank in proptest::option::of(select(b".0-_xX*".as_slice())),
        records in vec(record(), 0..30),
    ) {
        let text = write(style, blank, &records);
        let read: Vec<Option<Grid>> = read(&text).iter().map(|record| record.parse().ok()).collect();
        prop_assert_eq!(read, records, "{}", String::from_utf8_lossy(&text));
    }

    /// `read` compares the results for every size of piece.
    #[test]
    fn damaged_text_reads_alike_in_any_pieces(
        style in select(&STYLES[..]),
        records in vec(record(), 1..30),
        edits in vec((any::<Index>(), 0_usize..12, vec(select(b"\n\r\" ,1.-#[{}q".as_slice()), 0..3)), 1..6),
    ) {
        let mut text = write(style, None, &records);
        for (at, removed, inserted) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), inserted);
        }
        prop_assert!(read(&text).len() <= text.len());
    }
}

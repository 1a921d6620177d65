//! Explanations, replayed against the rules by code that shares nothing with the library's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use ninefold::{Cell, Explanation, Grid, Solver, Step, Technique};

use crate::corpus_samples::{PUZZLES, givens, with};
use crate::known_values::{TRAPS, grid};
use crate::reference::{self, Cells};
use crate::samples::Random;

static UNITS: LazyLock<Vec<[usize; 9]>> = LazyLock::new(|| reference::units().collect());

/// A candidate: a cell and a digit.
type Mark = (usize, u8);

struct Replay {
    cells: Cells,
    candidates: Vec<Vec<u8>>,
}

impl Replay {
    fn new(puzzle: &Grid) -> Self {
        let cells = *puzzle.cells();
        let options =
            |cell| if cells[cell] == 0 { reference::options(&cells, cell) } else { vec![] };
        Self { cells, candidates: (0..81).map(options).collect() }
    }

    /// The candidates in `cells` that are `wanted`.
    fn marks(&self, cells: &[usize], wanted: impl Fn(usize, u8) -> bool) -> Vec<Mark> {
        let marks_in =
            |&cell: &usize| self.candidates[cell].iter().map(move |&digit| (cell, digit));
        cells.iter().flat_map(marks_in).filter(|&(cell, digit)| wanted(cell, digit)).collect()
    }

    fn places(&self, unit: &[usize], digits: &[u8]) -> Vec<usize> {
        let holds =
            |&cell: &usize| digits.iter().any(|digit| self.candidates[cell].contains(digit));
        unit.iter().copied().filter(holds).collect()
    }

    fn digits_in(&self, cells: &[usize]) -> Vec<u8> {
        (1..=9).filter(|&digit| !self.places(cells, &[digit]).is_empty()).collect()
    }

    // Each of the next three gives what a pattern removes, or nothing if it is not there.

    fn locked(&self, confining: &[usize], cleared: &[usize], digit: u8) -> Vec<Mark> {
        let places = self.places(confining, &[digit]);
        let holds = !places.is_empty() && places.iter().all(|cell| cleared.contains(cell));
        self.marks(cleared, |cell, other| holds && other == digit && !confining.contains(&cell))
    }

    fn naked(&self, unit: &[usize], cells: &[usize]) -> Vec<Mark> {
        let digits = self.digits_in(cells);
        let holds = digits.len() == cells.len() && self.places(cells, &digits) == cells;
        self.marks(unit, |cell, digit| holds && digits.contains(&digit) && !cells.contains(&cell))
    }

    fn hidden(&self, unit: &[usize], digits: &[u8]) -> Vec<Mark> {
        let places = self.places(unit, digits);
        self.marks(&places, |_, digit| places.len() == digits.len() && !digits.contains(&digit))
    }

    /// Whether `technique` would place or remove anything, by trying it everywhere.
    fn offers(&self, technique: Technique) -> bool {
        let naked = |size| {
            UNITS.iter().any(|unit| {
                let blanks = self.places(unit, &self.digits_in(unit));
                subsets(&blanks, size).any(|cells| !self.naked(unit, &cells).is_empty())
            })
        };
        let hidden = |size| {
            UNITS.iter().any(|unit| {
                subsets(&self.digits_in(unit), size).any(|set| !self.hidden(unit, &set).is_empty())
            })
        };
        let mut digits_by_unit = UNITS.iter().flat_map(|unit| (1..=9).map(move |n| (unit, n)));
        match technique {
            Technique::NakedSingle => self.candidates.iter().any(|digits| digits.len() == 1),
            Technique::HiddenSingle => {
                digits_by_unit.any(|(unit, digit)| self.places(unit, &[digit]).len() == 1)
            }
            Technique::LockedCandidates => digits_by_unit.any(|(unit, digit)| {
                let places = self.places(unit, &[digit]);
                let mut others =
                    UNITS.iter().filter(|other| places.iter().all(|n| other.contains(n)));
                !places.is_empty()
                    && others.any(|other| !self.locked(unit, other, digit).is_empty())
            }),
            Technique::NakedPair => naked(2),
            Technique::HiddenPair => hidden(2),
            Technique::NakedTriple => naked(3),
            Technique::HiddenTriple => hidden(3),
            _ => true,
        }
    }

    /// Checks that the step's pattern is there, and that it does what the step says.
    fn check(&self, step: &Step) {
        let units: Vec<_> = step.units.iter().map(|unit| unit.cells().map(Cell::index)).collect();
        let (cells, digits) = (indices(&step.cells), &step.digits);
        let removed: Vec<_> = step.removed.iter().map(|&(cell, n)| (cell.index(), n)).collect();
        let (size, expected) = match (step.technique, units.as_slice()) {
            (Technique::NakedSingle | Technique::HiddenSingle, _) => (1, vec![]),
            (Technique::Guess, []) => (digits.len().max(2), vec![]),
            (Technique::LockedCandidates, [from, to]) => (1, self.locked(from, to, digits[0])),
            (Technique::NakedPair, [unit]) => (2, self.naked(unit, &cells)),
            (Technique::HiddenPair, [unit]) => (2, self.hidden(unit, digits)),
            (Technique::NakedTriple, [unit]) => (3, self.naked(unit, &cells)),
            (Technique::HiddenTriple, [unit]) => (3, self.hidden(unit, digits)),
            _ => panic!("{step:?}"),
        };
        assert_eq!((digits.len(), &removed), (size, &expected), "{step}");
        match step.technique {
            Technique::NakedSingle | Technique::Guess => {
                assert_eq!(&self.digits_in(&cells), digits)
            }
            Technique::NakedPair | Technique::NakedTriple => {
                assert_eq!(&self.digits_in(&cells), digits);
                assert!(cells.iter().all(|cell| units[0].contains(cell)));
            }
            _ => assert_eq!(self.places(&units[0], digits), cells, "{step}"),
        }
        assert_eq!(step.placed.is_some(), removed.is_empty(), "{step}");
        if let Some((cell, digit)) = step.placed {
            assert!(step.cells == [cell] && digits.contains(&digit), "{step}");
        }
    }

    fn apply(&mut self, step: &Step, solution: &Cells) {
        for &(cell, digit) in &step.removed {
            assert_ne!(solution[cell.index()], digit, "{step}");
            self.candidates[cell.index()].retain(|&other| other != digit);
        }
        if let Some((cell, digit)) = step.placed {
            self.cells[cell.index()] = digit;
            self.candidates[cell.index()].clear();
            for &peer in UNITS.iter().filter(|unit| unit.contains(&cell.index())).flatten() {
                self.candidates[peer].retain(|&other| other != digit);
            }
        }
    }
}

fn subsets<T: Copy>(items: &[T], size: u32) -> impl Iterator<Item = Vec<T>> {
    let chosen = (0..1u32 << items.len()).filter(move |bits| bits.count_ones() == size);
    chosen.map(|bits| (0..items.len()).filter(|n| bits >> n & 1 == 1).map(|n| items[n]).collect())
}

fn indices(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index()).collect()
}

fn steps(puzzle: &Grid) -> Vec<Step> {
    match Solver::new().explain(puzzle) {
        Explanation::Solved { steps, .. } => steps,
        other => panic!("{puzzle}: {other:?}"),
    }
}

/// The first step of each technique in the sample, from the easiest.
fn examples() -> BTreeMap<Technique, Step> {
    let steps: Vec<_> = PUZZLES.iter().flat_map(steps).collect();
    steps.into_iter().rev().map(|step| (step.technique, step)).collect()
}

#[test]
fn every_step_is_sound_and_the_easiest_there_is() {
    let ladder: Vec<_> = examples().into_keys().collect();
    let mut replayed = BTreeSet::new();
    for (nth, puzzle) in PUZZLES.iter().enumerate() {
        let Explanation::Solved { steps, solution } = Solver::new().explain(puzzle) else {
            panic!()
        };
        let is_rare = |step: &Step| step.technique == Technique::HiddenTriple;
        if nth >= 120 && !steps.iter().any(is_rare) {
            continue;
        }
        let mut replay = Replay::new(puzzle);
        for step in steps {
            let easiest = ladder.iter().find(|&&technique| replay.offers(technique));
            assert_eq!(easiest, Some(&step.technique), "{puzzle}: {step}");
            replay.check(&step);
            replay.apply(&step, solution.cells());
            replayed.insert(step.technique);
        }
        assert_eq!(&replay.cells, solution.cells());
        assert!(solution.clues() == 81 && !reference::breaks_a_rule(&replay.cells));
        assert_eq!(self::steps(&solution), []);
    }
    assert_eq!(replayed.len(), 8);
}

#[test]
fn steps_read_as_sentences() {
    let lines: Vec<_> = examples().iter().map(|(name, step)| format!("{name} | {step}")).collect();
    let expected = [
        "naked-single | row 4, column 2 is 7: the only digit left for that cell",
        "hidden-single | row 1, column 3 is 7: the only place for 7 in row 1",
        "locked-candidates | r1c1 is not 3; r2c1 is not 3; r9c1 is not 3: in Middle left grid, 3 fits only in r5c1 or r6c1, so it is nowhere else in column 1",
        "naked-pair | r1c5 is not 8; r1c8 is not 5: in row 1, r1c2 and r1c4 can hold only 5 and 8",
        "hidden-pair | r3c2 is not 7: in row 3, 2 and 3 fit only in r3c2 and r3c9",
        "naked-triple | r1c5 is not 6; r1c6 is not 6; r1c7 is not 8: in row 1, r1c3, r1c4 and r1c8 can hold only 6, 8 and 9",
        "hidden-triple | r1c4 is not 5 or 7; r2c4 is not 5 or 7; r2c5 is not 3 or 8: in Upper middle grid, 1, 6 and 9 fit only in r1c4, r2c4 and r2c5",
        "guess | row 1, column 2 is 5: a guess among 5 and 8",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_conflict_is_irreducible_and_every_typo_is_named() {
    let (solver, mut random) = (Solver::new(), Random::new(10));
    let mut grids = random.grids(100);
    grids.push(grid(TRAPS[0].0));
    for puzzle in &PUZZLES[..100] {
        let cell = random.below(81);
        let options = reference::options(puzzle.cells(), cell);
        grids.push(with(puzzle, cell, options[random.below(options.len())]));
    }
    let (mut unsolvable, mut with_typos) = (0, 0);
    for grid in grids.iter().filter(|grid| solver.count(grid, 1) == 0) {
        let Explanation::Unsolvable { reason, conflict, likely_typos } = solver.explain(grid)
        else {
            panic!("{grid}")
        };
        assert_eq!(Some(reason), solver.check(grid).reason());
        let conflict = indices(&conflict);
        let core = conflict.iter().fold(Grid::EMPTY, |core, &n| with(&core, n, grid.cells()[n]));
        assert_eq!(solver.count(&core, 1), 0, "{grid}");
        assert!(conflict.iter().all(|&cell| solver.count(&with(&core, cell, 0), 1) == 1), "{grid}");
        assert_eq!(conflict.len() == 2, reference::breaks_a_rule(grid.cells()), "{grid}");

        let typos = givens(grid).filter(|&cell| solver.count(&with(grid, cell, 0), 2) == 1);
        assert_eq!(indices(&likely_typos), typos.collect::<Vec<_>>(), "{grid}");
        unsolvable += 1;
        with_typos += usize::from(!likely_typos.is_empty());
    }
    assert!(unsolvable > 50 && with_typos > 20, "{unsolvable}, {with_typos}");
}

#[test]
fn an_ambiguous_puzzle_gets_two_of_its_solutions() {
    let loosened = PUZZLES[..30].iter().map(|it| with(it, givens(it).last().unwrap(), 0));
    for puzzle in loosened.chain([Grid::EMPTY, grid(TRAPS[1].0)]) {
        let solver = Solver::new().with_smax(Some(0));
        let Explanation::Ambiguous { solutions } = solver.explain(&puzzle) else {
            panic!("{puzzle}")
        };
        assert_ne!(solutions[0], solutions[1]);
        for solution in solutions {
            assert!(solution.clues() == 81 && !reference::breaks_a_rule(solution.cells()));
            assert!(givens(&puzzle).all(|cell| puzzle.cells()[cell] == solution.cells()[cell]));
        }
    }
}

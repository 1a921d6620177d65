//! Replays explanations, and checks each link of each chain against the rules.

use std::collections::{BTreeSet, HashSet};

use ninefold::{Candidates, Cell, ChainLink, SeExplanation, SeStep, SeTechnique};

use super::{generated, pencil_marks, rated, rater};

type Mark = (Cell, u8);

fn mark(link: &ChainLink) -> Mark {
    (link.cell, link.digit)
}

/// The four sets of marks that one belongs to, of which exactly one each is true.
fn houses((cell, digit): Mark) -> Vec<Vec<Mark>> {
    let in_units = cell.units().map(|unit| unit.cells().map(|cell| (cell, digit)).to_vec());
    [(1..=9).map(|digit| (cell, digit)).collect()].into_iter().chain(in_units).collect()
}

/// The marks that are left.
struct Marks(BTreeSet<Mark>);

impl Marks {
    fn new(puzzle: &Candidates) -> Self {
        let of = |cell| puzzle.digits(cell).map(move |digit| (cell, digit));
        let mut marks = Self(Cell::all().flat_map(of).collect());
        Cell::all()
            .filter(|&cell| of(cell).count() == 1)
            .flat_map(of)
            .for_each(|given| marks.place(given));
        marks
    }

    fn place(&mut self, mark: Mark) {
        assert!(self.0.contains(&mark));
        houses(mark).concat().iter().for_each(|rival| _ = self.0.remove(rival));
    }

    /// Whether a house of `mark` has nothing left but that and `others`.
    fn is_covered(&self, mark: Mark, others: &[Mark]) -> bool {
        let is_known =
            |other: &Mark| *other == mark || others.contains(other) || !self.0.contains(other);
        houses(mark).iter().any(|house| house.iter().all(is_known))
    }

    fn check_links(&self, branch: &[ChainLink]) {
        assert!(branch[0].causes.is_empty());
        for (nth, link) in branch.iter().enumerate().skip(1) {
            let causes: Vec<_> = link.causes.iter().map(|&cause| &branch[..nth][cause]).collect();
            assert!(!causes.is_empty());
            if link.holds || link.technique.is_some() {
                assert!(causes.iter().all(|cause| !cause.holds));
                let gone: Vec<_> = causes.into_iter().map(mark).collect();
                assert!(link.technique.is_some() || self.is_covered(mark(link), &gone));
            } else {
                assert!(causes[0].holds && mark(causes[0]) != mark(link));
                assert!(houses(mark(link)).concat().contains(&mark(causes[0])));
            }
        }
    }

    fn check_chain(&self, step: &SeStep) {
        step.branches.iter().for_each(|branch| self.check_links(branch));
        let claim = |link: &ChainLink| (mark(link), link.holds);
        let (starts, ends): (Vec<_>, Vec<_>) = step
            .branches
            .iter()
            .map(|branch| (claim(&branch[0]), claim(branch.last().unwrap())))
            .unzip();
        let opposite = |(mark, holds): (Mark, bool)| (mark, !holds);
        let conclusion = step.placed.map_or_else(|| (step.removed[0], false), |mark| (mark, true));
        if matches!(step.technique, SeTechnique::XCycle | SeTechnique::YCycle | SeTechnique::Cycle)
        {
            assert_eq!(starts, ends);
        } else if starts.len() == 1 {
            assert_eq!((opposite(starts[0]), ends[0]), (conclusion, conclusion));
        } else if starts[0] == starts[1] {
            assert_eq!((opposite(starts[0]), opposite(ends[0])), (conclusion, ends[1]));
        } else {
            let cases: Vec<_> =
                starts.iter().filter(|start| start.1).map(|start| start.0).collect();
            assert!(starts[0] == opposite(starts[1]) || self.is_covered(cases[0], &cases));
            assert!(ends.iter().all(|&end| end == conclusion));
        }
    }
}

/// Checks that the steps are sound, fill the grid, and have the figures that `se` gives.
fn replay(puzzle: Candidates) -> SeExplanation {
    let explanation = rater().explain(puzzle).unwrap().unwrap();
    let SeExplanation { steps, rating, solution, .. } = &explanation;
    let mut marks = Marks::new(&puzzle);
    for step in steps {
        if !step.branches.is_empty() {
            marks.check_chain(step);
        }
        assert_eq!(step.placed.is_none(), !step.removed.is_empty(), "{step}");
        for &(cell, digit) in &step.removed {
            assert!(solution[cell] != digit && marks.0.remove(&(cell, digit)), "{step}");
        }
        if let Some((cell, digit)) = step.placed {
            assert_eq!(solution[cell], digit, "{step}");
            marks.place((cell, digit));
        }
    }
    assert!(marks.0.is_empty());

    let dearest = |count: usize| steps[..count].iter().map(|step| step.score).max().unwrap();
    let opening = steps.iter().position(|step| step.placed.is_some()).unwrap() + 1;
    let figures = [rating.se, rating.pearl, rating.diamond].map(|figure| figure.score);
    assert_eq!(figures, [steps.len(), opening, 1].map(dearest));
    assert_eq!(rater().se(&[puzzle]).unwrap(), [Some(*rating)]);
    explanation
}

#[test]
fn the_steps_of_grids_are_sound_and_use_nearly_every_technique() {
    let puzzles = [rated().0, generated(5, 500)].concat();
    let steps = puzzles.into_iter().flat_map(|puzzle| replay(puzzle.into()).steps);
    let techniques: HashSet<_> = steps.map(|step| step.technique).collect();
    assert!(techniques.len() >= 30, "{techniques:?}");
}

#[test]
fn the_steps_of_pencil_marks_are_sound_and_have_chains_inside_chains() {
    let puzzles =
        [(0, 300), (1, 400), (2, 500), (4, 600)].map(|(seed, tries)| pencil_marks(seed, tries));
    let steps = puzzles.into_iter().flat_map(|puzzle| replay(puzzle).steps);
    let inner: HashSet<_> =
        steps.flat_map(|step| step.branches.concat()).filter_map(|link| link.technique).collect();
    assert!(
        inner.contains(&SeTechnique::Pointing) && inner.contains(&SeTechnique::ForcingChain),
        "{inner:?}"
    );
}

#[test]
fn a_cap_ends_the_steps_before_the_first_above_it() {
    let (puzzle, cap) = (*rated().0.last().unwrap(), "8.5".parse().unwrap());
    let mut steps = rater().explain(puzzle).unwrap().unwrap().steps;
    steps.truncate(steps.iter().position(|step| step.score > cap).unwrap());
    assert_eq!(rater().with_cap(Some(cap)).explain(puzzle).unwrap().unwrap().steps, steps);
}

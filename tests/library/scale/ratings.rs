//! The figures, the cap and the watcher.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use ninefold::{Cancel, Grade, Grid, Isomorphism, Rater, SeFigure, SeScore, Solver};

use super::{generated, rated, rater};
use crate::samples::{Random, solvers};

fn score(text: &str) -> SeScore {
    text.parse().unwrap()
}

#[test]
fn a_puzzle_of_each_rating_gets_sudoku_explainers_on_every_back_end() {
    let (puzzles, expected) = rated();
    for solver in solvers() {
        let ratings = Rater::new(solver).se(&puzzles).unwrap();
        let scores: Vec<_> = ratings.iter().map(|rating| rating.unwrap().se.score).collect();
        assert_eq!(scores, expected);
    }
}

#[test]
fn a_rating_does_not_depend_on_the_batch() {
    let puzzles = [generated(1, 70), Random::new(1).grids(70)].concat();
    let alone: Vec<_> = puzzles.iter().map(|&puzzle| rater().se(&[puzzle]).unwrap()[0]).collect();
    assert_eq!(rater().se(&puzzles).unwrap(), alone);
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    let puzzles = Random::new(2).grids(300);
    let capped = Rater::new(Solver::new().with_smax(Some(0)));
    let (se, te) = (capped.se(&puzzles).unwrap(), capped.te(&puzzles).unwrap());
    let guesses = capped.guesses(&puzzles).unwrap();
    for (nth, count) in Solver::new().count_batch(&puzzles, 2).into_iter().enumerate() {
        assert_eq!((te[nth].is_some(), guesses[nth].is_some()), (count == 1, count == 1));
        assert_eq!(se[nth].is_some(), count == 1 && !puzzles[nth].is_full());
        assert_eq!(capped.explain(puzzles[nth]).unwrap().map(|all| all.rating), se[nth]);
    }
}

#[test]
fn a_lone_blank_is_a_last_cell() {
    let mut cells = Random::new(3).full_grid();
    cells[40] = 0;
    let rating = rater().se(&[Grid::from_cells(cells).unwrap()]).unwrap()[0].unwrap();
    assert_eq!(
        [rating.se, rating.pearl, rating.diamond].map(|figure| figure.to_string()),
        ["1.0"; 3]
    );
}

#[test]
fn a_cap_changes_only_the_figures_above_it() {
    let (puzzles, _) = rated();
    let figures = |rater: Rater<'_>| -> Vec<SeFigure> {
        let ratings = rater.se(&puzzles).unwrap().into_iter().flatten();
        ratings.flat_map(|rating| [rating.se, rating.pearl, rating.diamond]).collect()
    };
    let uncapped = figures(rater());
    for cap in
        ["0", "1.2", "1.4", "2.3", "2.7", "4.5", "5", "6.5", "7.1", "7.5", "8.4", "20"].map(score)
    {
        for (capped, full) in figures(rater().with_cap(Some(cap))).into_iter().zip(&uncapped) {
            assert_eq!((capped.score, capped.is_capped), (full.score.min(cap), full.score > cap));
            assert_eq!(capped.grade(), full.grade().filter(|_| !capped.is_capped));
        }
    }
}

#[test]
fn progress_shows_the_candidates_fall_and_a_cancel_stops_the_work() {
    let hardest = *rated().0.last().unwrap();
    let (calls, fewest) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let cancel = Cancel::new();
    let progress = |left: usize| {
        assert!(left == 0 || left <= fewest.fetch_min(left, Relaxed));
        if calls.fetch_add(1, Relaxed) == 20 {
            cancel.cancel();
        }
    };
    let watched = rater().with_progress(&progress).with_cancel(&cancel);
    assert!(watched.se(&[hardest]).is_err());
    assert_eq!(calls.load(Relaxed), 21);
    assert!(fewest.swap(usize::MAX, Relaxed) < 300);
    assert!(watched.explain(hardest).is_err());
    assert!(watched.te(&[hardest]).is_err() && watched.guesses(&[hardest]).is_err());
}

#[test]
fn guesses_are_equal_for_isomorphs_and_grow_with_the_rating() {
    let (puzzles, _) = rated();
    let disguised: Vec<_> = (0..)
        .zip(&puzzles)
        .map(|(nth, puzzle)| Isomorphism::seeded(4, nth).transform(puzzle))
        .collect();
    let means = rater().guesses(&puzzles).unwrap();
    for solver in solvers() {
        assert_eq!(Rater::new(solver).guesses(&disguised).unwrap(), means);
    }
    let sum = |means: &[Option<f64>]| means.iter().flatten().sum::<f64>();
    assert!(2.0 * sum(&means[..10]) < sum(&means[means.len() - 10..]));
}

#[test]
fn scores_print_as_they_parse_and_each_has_one_grade() {
    for score in (0..=u8::MAX).filter_map(SeScore::from_tenths) {
        assert_eq!(score.to_string().parse(), Ok(score));
        assert_eq!(SeScore::try_from(f64::from(score)), Ok(score));
        let grades: Vec<_> = Grade::all().filter(|grade| grade.scores().contains(&score)).collect();
        assert_eq!(grades, [score.grade()]);
    }
    for text in ["", ".", "-1", "+1", "7.25", "20.1", "26", "1e1", "nan", "7+", " 7"] {
        assert!(text.parse::<SeScore>().is_err(), "{text}");
    }
    assert!(
        [f64::NAN, f64::INFINITY, -0.1]
            .into_iter()
            .all(|number| SeScore::try_from(number).is_err())
    );
}

#[cfg(feature = "serde")]
#[test]
fn an_explanation_survives_serde() {
    use serde_json::{from_value, json, to_value};

    let explanation = rater().explain(*rated().0.last().unwrap()).unwrap().unwrap();
    let value = to_value(&explanation).unwrap();
    assert_eq!(value["rating"]["se"], json!({"score": 9.2, "is_capped": false}));
    for (step, value) in explanation.steps.iter().zip(value["steps"].as_array().unwrap()) {
        assert_eq!(value["technique"], step.technique.to_string());
    }
    assert_eq!(from_value::<ninefold::SeExplanation>(value).unwrap(), explanation);
    assert!(from_value::<SeScore>(json!(20.5)).is_err());
}

//! Setting a file's own labels of difficulty against ratings.
//!
//! One collection's "hard" is another's "medium", so labels are judged only by their order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::source::{Location, Place, Source};
use crate::jobs::labels::{number_in, rank_of_word};
use crate::{Grade, Grid, SeScore};

const MOST_GROUPS: usize = 12;
const MOST_MISMATCHES: usize = 12;

/// A puzzle of the sample that has a label.
#[derive(Clone, Copy)]
pub(super) struct Scored<'a> {
    pub label: &'a str,
    /// 9.0 stands for any higher score too.
    pub score: SeScore,
    pub grid: &'a Grid,
    pub place: Place,
    pub id: &'a Option<String>,
}

impl Scored<'_> {
    /// The grades that a sample is rated far enough to tell apart.
    pub const GRADES: [&'static str; 5] = ["easy", "medium", "hard", "diabolical", "extreme+"];
}

fn in_words(score: SeScore) -> String {
    format!("{score}{}", if score.grade() < Grade::Extreme { "" } else { "+" })
}

#[derive(Serialize)]
pub(super) struct Labels {
    /// From the easiest.
    pub groups: Vec<Group>,
    /// One that does not say how hard it is. The ratings then give the order, and agreement means nothing.
    pub odd_label: Option<String>,
    /// The puzzles whose labels are too rare to be among the groups.
    pub left_out: usize,
    /// Of the pairs that differ in both group and score, the share that the two put in the same order.
    pub agreement: Option<f64>,
    /// The worst first.
    pub mismatches: Vec<Mismatch>,
}

/// A label, or a range of numbers.
#[derive(Serialize)]
pub(super) struct Group {
    pub label: String,
    /// For each of [`Scored::GRADES`].
    pub grades: [u64; Scored::GRADES.len()],
}

/// A puzzle that has another grade than its label stands for, and the score of another label.
#[derive(Serialize)]
pub(super) struct Mismatch {
    #[serde(flatten)]
    pub location: Location,
    pub label: String,
    se: f64,
    grade: &'static str,
    pub reason: String,
    #[serde(serialize_with = "as_text")]
    pub grid: Grid,
}

fn as_text<S: serde::Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(grid)
}

type Members<'a> = (String, Vec<Scored<'a>>);

impl Labels {
    /// `None` if there are no puzzles.
    pub fn new(all: Vec<Scored<'_>>, sources: &[Source]) -> Option<Self> {
        let count = Some(all.len()).filter(|&count| count > 0)?;
        let are_numbers = all.iter().all(|it| number_in(it.label).is_some());
        let (groups, odd_label) = if are_numbers { (by_number(all), None) } else { by_word(all) };
        let histogram = |(label, members): &Members<'_>| {
            let mut grades = [0; Scored::GRADES.len()];
            members.iter().for_each(|it| grades[it.score.grade() as usize] += 1);
            Group { label: label.clone(), grades }
        };
        Some(Self {
            groups: groups.iter().map(histogram).collect(),
            left_out: count - groups.iter().map(|group| group.1.len()).sum::<usize>(),
            agreement: agreement(&groups).filter(|_| odd_label.is_none()),
            odd_label,
            mismatches: mismatches(&groups, sources),
        })
    }
}

/// A group for each number or, if those are many, ranges that have about as many puzzles each.
fn by_number(mut all: Vec<Scored<'_>>) -> Vec<Members<'_>> {
    let number = |it: &Scored<'_>| number_in(it.label).unwrap_or(0.0);
    all.sort_by(|a, b| number(a).total_cmp(&number(b)));
    let alike = || all.chunk_by(|a, b| number(a) == number(b));
    let fewest = if alike().count() <= MOST_GROUPS { 1 } else { all.len().div_ceil(8) };
    let mut groups: Vec<Vec<Scored<'_>>> = Vec::new();
    for some in alike() {
        match groups.last_mut().filter(|last| last.len() < fewest) {
            Some(last) => last.extend(some),
            None => groups.push(some.to_vec()),
        }
    }
    let name = |members: &[Scored<'_>]| match members {
        [first, .., last] if number(first) != number(last) => {
            format!("{} to {}", first.label, last.label)
        }
        _ => members[0].label.into(),
    };
    groups.into_iter().map(|members| (name(&members), members)).collect()
}

/// The commonest words, and the rarest of those whose order is not known.
fn by_word(all: Vec<Scored<'_>>) -> (Vec<Members<'_>>, Option<String>) {
    let mut by_label = BTreeMap::<_, Vec<_>>::new();
    all.into_iter()
        .for_each(|it| by_label.entry(it.label.to_ascii_lowercase()).or_default().push(it));
    let mut groups =
        Vec::from_iter(by_label.into_values().map(|it| (String::from(it[0].label), it)));
    groups.sort_by_key(|(_, members)| Reverse(members.len()));
    groups.truncate(MOST_GROUPS);
    let odd =
        groups.iter().map(|group| &group.0).rfind(|label| rank_of_word(label).is_none()).cloned();
    groups.sort_by_cached_key(|(label, members)| {
        let total: u64 = members.iter().map(|it| u64::from(it.score.tenths())).sum();
        (rank_of_word(label).filter(|_| odd.is_none()), 100 * total / members.len() as u64)
    });
    (groups, odd)
}

fn agreement(groups: &[Members<'_>]) -> Option<f64> {
    // How many puzzles of the easier groups have each score.
    let (mut easier, mut right, mut wrong) = ([0_u64; 256], 0, 0);
    for (_, members) in groups {
        let scores = || members.iter().map(|it| usize::from(it.score.tenths()));
        for score in scores() {
            right += easier[..score].iter().sum::<u64>();
            wrong += easier[score + 1..].iter().sum::<u64>();
        }
        scores().for_each(|score| easier[score] += 1);
    }
    // Rounded down, so that 1 means all.
    Some((1000 * u128::from(right)).checked_div((right + wrong).into())? as f64 / 1000.0)
}

fn mismatches(groups: &[Members<'_>], sources: &[Source]) -> Vec<Mismatch> {
    let mut scores = Vec::from_iter(groups.iter().flat_map(|group| &group.1).map(|it| it.score));
    scores.sort();
    // The median that each group would have if the labels were in perfect order.
    let median = |start: &mut usize, (_, members): &Members<'_>| {
        *start += members.len();
        Some(scores[*start - members.len().div_ceil(2)])
    };
    let (typical, mut found) = (Vec::from_iter(groups.iter().scan(0, median)), Vec::new());
    for ((_, members), &own) in groups.iter().zip(&typical) {
        let reaches =
            |score, other| (own < other && other <= score) || (score <= other && other < own);
        let is_misplaced = |it: &&Scored<'_>| {
            it.score.grade() != own.grade() && typical.iter().any(|&other| reaches(it.score, other))
        };
        found.extend(members.iter().filter(is_misplaced).map(|it| (it, own)));
    }
    found.sort_by_key(|(it, own)| {
        let grades = (it.score.grade() as u8).abs_diff(own.grade() as u8);
        (Reverse((grades, it.score.tenths().abs_diff(own.tenths()))), it.place)
    });
    let describe = |&(it, own): &(&Scored<'_>, SeScore)| {
        let grade = Scored::GRADES[it.score.grade() as usize];
        Mismatch {
            location: it.place.named(sources, it.id.clone()),
            label: it.label.into(),
            se: it.score.into(),
            grade,
            reason: format!(
                "rated {} ({grade}), where its label stands for about {}",
                in_words(it.score),
                in_words(own)
            ),
            grid: *it.grid,
        }
    };
    found.iter().take(MOST_MISMATCHES).map(describe).collect()
}

//! `verify`.

use ninefold::jobs::{Accuracy, Choice, Credit, Givens, Graded, Grading, Kind, Rule, drafts_note};
use ninefold::{Mistake, Solver};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString};

use crate::convert::{
    Columns, Fetch, FetchAnswers, Handling, Malformed, Puzzles, Role, Word, as_texts, by_kind,
    by_size, choose, choose_fields, sizing, warn,
};
use crate::errors::attempt;
use crate::work::{Cost, Threads};

/// Whether each answer solves its puzzle, by the rules and the givens.
///
/// With `fields` or `gold`, a dict of "correct" and partial credit: `True` gives "cells_correct",
/// "blanks_correct", "blanks" and "conflicts". A list may also name "status", "reason", "code" and
/// "graded", which is the grid that was graded. Cells are compared with `gold`, or else with the one
/// solution, and count -1 where there is neither. With `group_by`, a label for each puzzle, it gives
/// a dict with a row for each distinct label. `by_difficulty` puts "easy" before "medium" and so on.
///
/// `extract="answer"` takes each answer out of a reply or a chat. Thinking never counts, and if there
/// are `<answer>` tags or `\boxed{}`, only the last does. `answer_tag` names another tag. With
/// `extract=True` the last full grid counts, even a draft, so that is no rule for a reward. With
/// either, the puzzles may be prompts.
///
/// `accept_unsolvable` counts an answer that is no full grid as right if the puzzle has no solution.
/// `answer_cells` is the coding of the answers, if it differs from `cells`.
#[pyfunction]
#[pyo3(signature = (puzzles, answers, *, fields=None, gold=None, group_by=None, by_difficulty=false, extract=Extract(None), answer_tag=None, accept_unsolvable=false, errors="raise", size=None, r#box=None, alphabet=None, cells=None, answer_cells=None, threads=None), text_signature = "(puzzles, answers, *, fields=None, gold=None, group_by=None, by_difficulty=False, extract=False, answer_tag=None, accept_unsolvable=False, errors='raise', size=None, box=None, alphabet=None, cells=None, answer_cells=None, threads=None)")]
pub fn verify<'py>(
    puzzles: &Bound<'py, PyAny>,
    answers: &Bound<'py, PyAny>,
    fields: Option<&Bound<'py, PyAny>>,
    gold: Option<&Bound<'py, PyAny>>,
    group_by: Option<&Bound<'py, PyAny>>,
    by_difficulty: bool,
    extract: Extract,
    answer_tag: Option<&str>,
    accept_unsolvable: bool,
    errors: &str,
    size: Option<Word>,
    r#box: Option<Word>,
    alphabet: Option<&str>,
    cells: Option<&str>,
    answer_cells: Option<&str>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let credit = Credit::PARTIAL.map(Credit::word);
    let others = ["correct", "status", "reason", "code", Credit::Grid.word()];
    let fields = fields.map(|it| choose_fields(it, &credit, &others));
    let fields = fields.transpose()?.or(gold.map(|_| credit.into())).unwrap_or_default();
    let has_credit = fields.iter().any(|field| credit.contains(field));
    let extraction = Rule::extraction(extract.0, answer_tag)
        .map_err(|cause| PyValueError::new_err(format!("answer_tag: {cause}")))?;
    let (extracts, handling) = (
        extraction.is_some(),
        Handling {
            threads,
            ..Handling::new(errors, cells)?
                .sized(sizing(size, r#box, alphabet)?, answer_cells.is_none())
        },
    );
    let of_puzzles =
        Handling { role: if extracts { Role::Prompt } else { Role::Grid }, ..handling.clone() };
    let of_answers = Handling {
        role: extraction
            .map_or(if accept_unsolvable { Role::Claim } else { Role::Grid }, Role::Reply),
        cells: answer_cells
            .map(|word| choose("answer_cells", word))
            .transpose()?
            .or(handling.cells),
        ..handling.clone()
    };

    let (py, puzzles, solver) =
        (puzzles.py(), Puzzles::or_marks(puzzles, of_puzzles)?, Solver::new());
    let is_light =
        puzzles.marks().is_none() && !of_answers.allows_gaps() && (gold.is_some() || !has_credit);
    let answers = puzzles.beside("answers", answers, of_answers)?;
    let gold = gold.map(|gold| puzzles.beside("gold", gold, handling)).transpose()?;
    let (given, golden) = (answers.grids(), gold.as_ref().map(Puzzles::grids));
    let (threads, cost) = (
        Threads::new(py, threads)?,
        if is_light { Cost::GLANCE } else { Cost::SEARCH.unbounded_if(puzzles.are_large()) },
    );
    let mut rows: Vec<Graded> =
        by_kind!(puzzles, |K| puzzles.map(threads, cost, |puzzles: &[K], job| {
            type G = <K as Kind>::Grid;
            let rows = || job.rows.clone();
            let found =
                (extracts || accept_unsolvable).then(|| G::found(&given, rows())).transpose()?;
            let grids = match &found {
                Some(found) => found
                    .iter()
                    .zip(puzzles)
                    .map(|(it, own)| it.map_or_else(|| own.to_grid().or_empty(None), |it| it.grid))
                    .collect(),
                None => G::or_blank(&given, rows())?,
            };
            let strict: Option<Vec<_>> = (found.as_ref().filter(|_| extract.0 == Some(Rule::Last)))
                .map(|found| found.iter().map(|it| it.as_ref()?.strict).collect());
            // An array cannot leave an answer out, so there a grid with no digit stands for none.
            let is_missing = &|nth: usize| match &found {
                Some(found) if accept_unsolvable => found[nth].is_none(),
                _ => extracts && grids[nth].clues() == 0,
            };
            let gold = golden.as_ref().map(|it| G::fetch(it, rows())).transpose()?;
            let (answers, gold, strict) = (&grids[..], gold.as_deref(), strict.as_deref());
            let grading =
                Grading { answers, is_missing, accept_unsolvable, has_credit, gold, strict };
            Ok(grading.grade(&solver, puzzles))
        }))?;

    let malformed = fail_malformed(&mut rows, &puzzles, &answers, gold.as_ref());
    let count = |is_counted: fn(&&Graded) -> bool| rows.iter().filter(is_counted).count() as u64;
    let note = drafts_note(
        count(|it| it.is_draft),
        count(|it| it.mistake.is_none()),
        r#"extract="answer""#,
    );
    note.map(|note| warn(py, note)).transpose()?;
    if let Some(labels) = group_by {
        return by_group(&rows, labels, has_credit, by_difficulty);
    }
    let columns = Columns { malformed, ..puzzles.columns(&rows) };
    let column = |name: &str| match name {
        "correct" => columns.of(|row| row.mistake.is_none()),
        "status" => columns.judgement(
            name,
            columns.texts(|row| Some(row.mistake.map_or("solved", |_| "invalid")))?,
        ),
        "reason" => columns.judgement(name, columns.texts(|row| row.mistake)?),
        "code" => columns.judgement(name, columns.texts(|row| row.mistake.map(Mistake::code))?),
        _ => match choose("fields", name)? {
            Credit::Grid => by_size!(answers, |G| {
                let grids =
                    threads.map(cost, answers.count, |job| Ok(G::found(&given, job.rows)?))?;
                answers.columns(&grids).texts(|found| found.map(|it| it.grid))
            }),
            credit => columns.of(|row| row.credit(credit).map_or(-1, i64::from)),
        },
    };
    if fields.is_empty() {
        column("correct")
    } else {
        columns.table(&[&["correct"], &*fields].concat(), column)
    }
}

/// A flag, or the name of a rule.
pub struct Extract(Option<Rule>);

impl FromPyObject<'_, '_> for Extract {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match value.cast::<PyString>() {
            Ok(word) => Some(choose("extract", &word.to_cow()?)?),
            _ => value.is_truthy()?.then_some(Rule::Last),
        }))
    }
}

/// Fails each row in which some argument is marked, and gives the causes. An answer that cannot be
/// read still gets no cell right, as in the command's accuracies.
fn fail_malformed(
    rows: &mut [Graded],
    puzzles: &Puzzles<'_>,
    answers: &Puzzles<'_>,
    gold: Option<&Puzzles<'_>>,
) -> Malformed {
    let mut all = Malformed::new();
    let arguments =
        [(Some(answers), " (in the answer)"), (gold, " (in the gold)"), (Some(puzzles), "")];
    for (nth, (argument, place)) in arguments.into_iter().enumerate() {
        for (row, cause) in argument.map(Puzzles::malformed).unwrap_or_default() {
            let score = rows[row].score.filter(|_| nth == 0);
            rows[row] = Graded { mistake: Some(Mistake::NoGrid), score, is_draft: false };
            all.insert(row, cause + place);
        }
    }
    all
}

fn by_group<'py>(
    rows: &[Graded],
    labels: &Bound<'py, PyAny>,
    has_credit: bool,
    by_difficulty: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, numpy) = (labels.py(), labels.py().import("numpy")?);
    let options = [("return_inverse", true)].into_py_dict(py)?;
    let unique = attempt(py, numpy.call_method("unique", (labels,), Some(&options)))?;
    let of_texts = || numpy.call_method("unique", (as_texts(labels)?,), Some(&options));
    let (mut groups, places): (Bound<'py, PyAny>, PyReadonlyArray1<'py, isize>) =
        unique.map_or_else(of_texts, Ok)?.extract()?;
    let places = places.as_slice()?;
    if places.len() != rows.len() {
        let (own, found) = (rows.len(), places.len());
        return Err(PyValueError::new_err(format!("there are {own} puzzles, but {found} labels")));
    }
    let mut totals = vec![Accuracy::default(); groups.len()?];
    for (row, &place) in rows.iter().zip(places) {
        totals[place as usize] += Accuracy::of(row.mistake.is_none(), row.score);
    }
    if by_difficulty && !totals.is_empty() {
        let mut order = Vec::from_iter(as_texts(&groups)?.into_iter().enumerate());
        ninefold::jobs::sort_by_difficulty(&mut order, |(_, label)| label);
        totals = order.iter().map(|&(nth, _)| totals[nth]).collect();
        groups = groups.get_item(Vec::from_iter(order.iter().map(|&(nth, _)| nth)))?;
    }
    let columns = Columns { py, rows: &totals, is_single: false, malformed: Malformed::new() };
    let mut table = vec![
        ("group", groups),
        ("puzzles", columns.of(|group| group.0[0][1] as i64)?),
        ("correct", columns.of(|group| group.0[0][0] as i64)?),
    ];
    for (nth, &name) in Accuracy::shares(has_credit).iter().enumerate() {
        table.push((name, columns.of(|group| group.0[nth][0] as f64 / group.0[nth][1] as f64)?));
    }
    Ok(table.into_py_dict(py)?.into_any())
}

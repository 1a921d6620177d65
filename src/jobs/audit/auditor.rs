//! The pass itself.
//!
//! ```text
//! solve and classify --> sift --> canonical forms of the suspects --> compare and count
//! (any thread)          (in turn)  (any thread)                       (in turn)
//! ```

use std::sync::{Arc, Mutex};

use super::facts::{Facts, each, examine, form_of};
use super::finding::{Cause, Charge, Fault, Finding};
use super::grades::{Pick, Sample, Sampler};
use super::repeats::{Sieve, Sifted, Suspects};
use super::report::AuditReport;
use super::source::{Entry, Part, Place, Source, Stored};
use super::tally::Tally;
use crate::io::{Answers, Batch, Column, ReadOptions};
use crate::jobs::grid_map::{GridMap, NoRoom};
use crate::run::lock;
use crate::{Cancelled, Run, Solver};

/// An audit that is under way. Its result depends only on the records and their order.
pub struct Audit {
    solver: Solver,
    /// The fields that it reads of a file, if it does: the id and the label.
    fields: [Option<Column>; 2],
    ignored: Vec<Fault>,
    sources: Mutex<Arc<Vec<Source>>>,
    sieve: Mutex<Sieve>,
    books: Mutex<Books>,
}

/// What is only touched in the last turn.
#[derive(Default)]
struct Books {
    suspects: Suspects,
    /// The forms of the records that must not leak.
    references: GridMap<Place>,
    tally: Tally,
    sampler: Sampler,
}

/// What one part comes to.
pub struct Findings {
    /// In the order of their records.
    pub all: Vec<Finding>,
    /// How many the earlier parts had.
    pub earlier: u64,
}

impl Findings {
    /// Those of the part's `records` that have none.
    pub fn sound_among<T>(&self, records: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        let is_sound = |nth| self.all.binary_search_by_key(&nth, |finding| finding.nth).is_err();
        records.enumerate().filter_map(move |(nth, record)| is_sound(nth).then_some(record))
    }
}

/// Earlier records that have become suspects, and their places.
type Recalled = (Vec<Entry>, Vec<Place>);

impl Audit {
    /// `id` and `label` are fields of the files that it will be given, if any.
    pub fn new(solver: Solver, sample: Sample, id: Option<Column>, label: Option<Column>) -> Self {
        let (ignored, sources, sieve) = Default::default();
        let books = Books { sampler: Sampler::new(sample), ..Books::default() }.into();
        Self {
            solver: solver.plain().with_unique(true),
            fields: [id, label],
            ignored,
            sources,
            sieve,
            books,
        }
    }

    /// Takes these kinds for no findings.
    #[must_use]
    pub fn ignoring(self, ignored: Vec<Fault>) -> Self {
        Self { ignored, ..self }
    }

    /// How to open a file for it. Without a column of `answers`, one is looked for.
    pub fn reading(&self, options: ReadOptions, answers: Option<Column>) -> ReadOptions {
        let options = options.with_fields(self.fields.iter().flatten().cloned());
        options.with_answers(answers.map_or(Answers::Detect, Answers::In))
    }

    /// Says where the next records come from. References must come first.
    pub fn begin(&self, source: Source) {
        Arc::make_mut(&mut lock(&self.sources)).push(source);
    }

    /// As [`Audit::add`], for a batch of a file.
    pub fn add_batch<E: From<NoRoom> + From<Cancelled>>(
        &self,
        run: &Run,
        batch: &Batch<'_>,
    ) -> Result<Findings, E> {
        let stored = lock(&self.sources).last().map_or(Stored::Anywhere, |it| it.answers.clone());
        let (records, [id, label]) = (Vec::from_iter(batch.records()), &self.fields);
        let field = |nth: usize, field| Some(records[nth].field(field)).filter(|it| !it.is_empty());
        self.add(
            run,
            &Part {
                entries: &Entry::of_batch(batch, &stored),
                id: &|nth| id.as_ref().and_then(|_| field(nth, 0)),
                label: &|nth| label.as_ref().and_then(|_| field(nth, id.iter().len())),
                in_turn: &|step| batch.in_turn(step),
            },
        )
    }

    /// Audits the next records. Parts may be added on several threads at once.
    pub fn add<E: From<NoRoom> + From<Cancelled>>(
        &self,
        run: &Run,
        part: &Part<'_>,
    ) -> Result<Findings, E> {
        let sources = lock(&self.sources).clone();
        let place_of = |entry: &Entry| Place::new(sources.len() - 1, entry);
        if sources.last().is_some_and(|source| source.is_reference) {
            let form =
                |entry: &Entry| Some((form_of(entry.puzzle.as_ref().ok()?), place_of(entry)));
            let mut forms = each(run, part.entries, &|_, entry| form(entry))?.into_iter().flatten();
            part.in_turn(|| {
                let references = &mut lock(&self.books).references;
                forms.try_for_each(|(form, place)| references.insert(form, place).map(drop))
            })??;
            return Ok(Findings { all: Vec::new(), earlier: 0 });
        }

        let (facts, mut charges) = examine(run, &self.solver, part.entries)?;
        let (are_suspects, recalled) =
            part.in_turn(|| self.sift(part.entries, &facts, place_of))??;
        let (their_facts, _) = examine(run, &self.solver, &recalled.0)?;
        let their_keys = each(run, &recalled.0, &|nth, entry| their_facts[nth].keys(entry))?;
        let seeks_leaks = !lock(&self.books).references.is_empty();
        let keys = each(run, part.entries, &|nth, entry| {
            (are_suspects[nth] || seeks_leaks).then(|| facts[nth].keys(entry))?
        })?;

        let describe =
            |charge: &Charge| charge.describe(part, &sources, place_of(&part.entries[charge.nth]));
        let earlier = part.in_turn(|| {
            let books = &mut *lock(&self.books);
            for (keys, place) in their_keys.into_iter().flatten().zip(recalled.1) {
                books.suspects.add(*keys, place)?;
            }
            for (nth, ((entry, facts), keys)) in
                part.entries.iter().zip(&facts).zip(keys).enumerate()
            {
                let place = place_of(entry);
                if let Some(keys) = keys {
                    let leak = books.references.get(&keys.form).map(|&other| (Fault::Leak, other));
                    let repeat =
                        if are_suspects[nth] { books.suspects.add(*keys, place)? } else { None };
                    let found = repeat.into_iter().chain(leak);
                    charges.extend(found.map(|(fault, other)| Charge {
                        nth,
                        fault,
                        cause: Cause::Repeats(other),
                    }));
                }
                if let Some(&grid) = facts.ratable(entry) {
                    books.sampler.offer(|| Pick {
                        grid,
                        place,
                        id: (part.id)(nth),
                        label: (part.label)(nth),
                    });
                }
            }
            charges.retain(|charge| !self.ignored.contains(&charge.fault));
            charges.sort_by_key(|charge| charge.nth);
            Ok::<_, NoRoom>(books.tally.add(&facts, &charges, describe))
        })??;
        Ok(Findings { all: charges.iter().map(describe).collect(), earlier })
    }

    /// Whether each puzzle is a suspect, and the earlier ones that have become suspects.
    fn sift(
        &self,
        entries: &[Entry],
        facts: &[Facts],
        place_of: impl Fn(&Entry) -> Place,
    ) -> Result<(Vec<bool>, Recalled), NoRoom> {
        let (mut sieve, mut are_suspects, mut recalled) =
            (lock(&self.sieve), Vec::new(), Recalled::default());
        for (entry, facts) in entries.iter().zip(facts) {
            let sifted = match (&facts.class, entry.nine()) {
                (None, _) => Sifted::Alone,
                (Some(class), Some(grid)) => sieve.sift(class, grid, place_of(entry))?,
                (Some(_), None) => Sifted::Suspect(None),
            };
            are_suspects.push(matches!(sifted, Sifted::Suspect(_)));
            if let Sifted::Suspect(Some((grid, place))) = sifted {
                recalled.extend([(
                    Entry { line: 0, number: 0, puzzle: Ok(grid.into()), answer: None },
                    place,
                )]);
            }
        }
        Ok((are_suspects, recalled))
    }

    /// Rates the sample, and ends the audit. `progress` is told how many of how many have been rated.
    pub fn finish(
        &self,
        run: &Run,
        progress: &dyn Fn(usize, usize),
    ) -> Result<AuditReport, Cancelled> {
        let sources = lock(&self.sources).to_vec();
        let Books { tally, sampler, .. } = std::mem::take(&mut *lock(&self.books));
        *lock(&self.sieve) = Sieve::default();
        let grades = sampler.rate(run, &self.solver, &sources, progress)?;
        Ok(AuditReport {
            solver: self.solver,
            ignored: self.ignored.clone(),
            sources,
            tally,
            grades,
        })
    }
}

//! What a solver is asked, and how its answers are graded.

use std::fs;
use std::time::Duration;

use anyhow::{Result, ensure};
use tempfile::TempPath;

use super::contestant::{Contestant, Reply, Trouble};
use super::results::{Failure, Paper, Results, Sheet};
use crate::cli::commands::bench::measure::Method;
use crate::cli::output::Progress;
use crate::cli::process::Removal;
use crate::corpus::Random;
use crate::io::Extraction;
use crate::jobs::Kind;
use crate::picture::excerpt;
use crate::sized::{Size, SizedGrid, SizedSolver};
use crate::{Grid, Reason, Run};

const TRAPS: &str = include_str!("../../../../../datasets/traps.csv");
/// The most puzzles in one file, and how much longer a file may be than the last.
const LARGEST_FILE: usize = 1 << 17;
const GROWTH: usize = 8;
/// A timed run should take so many seconds more than the solver takes to start.
const TIMED_SECONDS: f64 = 0.2;

/// A puzzle, with a solution or the reason that it has none.
#[derive(Clone, Copy)]
struct Question {
    puzzle: SizedGrid,
    solution: Result<SizedGrid, Reason>,
    /// Its position in its corpus.
    nth: usize,
}

pub(in crate::cli::commands::bench) struct Exam<'a> {
    method: &'a Method<'a>,
    timeout: Duration,
    progress: Progress,
    file: TempPath,
    _removal: Removal,
}

impl<'a> Exam<'a> {
    pub fn new(method: &'a Method<'a>, timeout: Duration) -> Result<Self> {
        let file = tempfile::Builder::new()
            .prefix("ninefold-")
            .suffix(".txt")
            .tempfile()?
            .into_temp_path();
        Ok(Self {
            method,
            timeout,
            progress: Progress::new(),
            _removal: Removal::on_signal(&file),
            file,
        })
    }

    /// ninefold sits it too, on one thread unless more were asked for.
    pub fn hold(
        &self,
        commands: &[String],
        corpora: &[(String, Vec<SizedGrid>)],
    ) -> Result<Results> {
        let context = self.method.context;
        let run =
            &if context.options.jobs.is_some() { context.run.clone() } else { Run::on_threads(1) };
        let rivals =
            commands.iter().map(|command| Contestant::Rival { command, timeout: self.timeout });
        let all =
            Vec::from_iter([Contestant::Ninefold(run, context.solver)].into_iter().chain(rivals));
        self.progress.restart(Some((all.len() * (1 + corpora.len())) as u64));
        let mut sheets = all.iter().map(|it| self.set_traps(it)).collect::<Result<Vec<_>>>()?;
        for (name, puzzles) in corpora {
            let is_alike = puzzles.iter().all(|it| it.shape() == puzzles[0].shape());
            ensure!(is_alike, "{name}: a rival gets one size at a time, and this has several");
            let questions = self.questions(puzzles)?;
            for (contestant, sheet) in all.iter().zip(&mut sheets) {
                let paper = self.set_corpus(contestant, name, &questions)?;
                sheet.corpora.push(paper);
                self.progress.advance(1, String::new);
            }
        }
        self.progress.end();
        Ok(Results::new(self.method, run.threads(), self.timeout, sheets))
    }

    fn questions(&self, puzzles: &[SizedGrid]) -> Result<Vec<Question>> {
        let solutions =
            Kind::solve(&self.method.context.run, &self.method.context.solver, puzzles)?;
        let pairs = puzzles.iter().zip(solutions).enumerate();
        Ok(pairs.map(|(nth, (&puzzle, solution))| Question { puzzle, solution, nth }).collect())
    }

    /// Each has a run to itself, so that a crash or a hang spoils no other.
    fn set_traps(&self, contestant: &Contestant<'_>) -> Result<Sheet> {
        let mut paper = Paper::new("traps", 0);
        for (cells, name) in TRAPS.lines().skip(1).filter_map(|line| line.split_once(',')) {
            self.progress.advance(0, || format!("{}: {name}", excerpt(contestant.name(), 30)));
            let (question, failed) =
                (self.questions(&[cells.parse::<Grid>()?.into()])?, paper.failures.len());
            paper.puzzles += 1;
            match self.ask(contestant, &question)? {
                Ok(reply) => paper.right += self.grade(&question, &reply, &mut paper, usize::MAX),
                Err(trouble) => {
                    paper.fail(question[0].failure(trouble.to_string(), None), usize::MAX)
                }
            }
            paper.failures[failed..].iter_mut().for_each(|failure| failure.name = name.into());
        }
        self.progress.advance(1, String::new);
        Ok(Sheet { name: contestant.name().into(), traps: paper, corpora: Vec::new() })
    }

    /// Grades every answer, in files that grow as far as the solver's speed allows, and then times it.
    fn set_corpus(
        &self,
        contestant: &Contestant<'_>,
        name: &str,
        questions: &[Question],
    ) -> Result<Paper> {
        let (mut paper, mut rest) = (Paper::new(name, questions.len()), questions);
        let (mut size, mut largest) = (1, LARGEST_FILE);
        while !rest.is_empty() {
            let done = questions.len() - rest.len();
            self.progress
                .advance(0, || format!("{}: {done} of {name}", excerpt(contestant.name(), 30)));
            let some = &rest[..size.min(rest.len())];
            match self.ask(contestant, some)? {
                Ok(reply) => {
                    paper.right += self.grade(some, &reply, &mut paper, Paper::SHOWN);
                    rest = &rest[some.len()..];
                    size = self.next_size(some.len(), reply.seconds).min(largest);
                }
                // It may only be slow.
                Err(Trouble::Hung(_)) if some.len() > 1 => {
                    largest = some.len().div_ceil(GROWTH);
                    size = largest;
                }
                Err(trouble) => {
                    paper.fail(self.find_culprit(contestant, some, trouble)?, usize::MAX);
                    break;
                }
            }
        }
        if paper.failed == 0 {
            self.time(contestant, questions, &mut paper)?;
        }
        Ok(paper)
    }

    /// As many puzzles as should take a third of the time limit.
    fn next_size(&self, puzzles: usize, seconds: f64) -> usize {
        let fitting = puzzles as f64 * self.timeout.as_secs_f64() / 3.0 / seconds;
        // The start of a slow program can take that long by itself.
        (fitting as usize).clamp(puzzles + 1, GROWTH * puzzles)
    }

    /// Halves the puzzles as long as one half still gives trouble.
    fn find_culprit(
        &self,
        contestant: &Contestant<'_>,
        some: &[Question],
        trouble: Trouble,
    ) -> Result<Failure> {
        let [first, _, ..] = some else { return Ok(some[0].failure(trouble.to_string(), None)) };
        for half in some.chunks(some.len().div_ceil(2)) {
            if let Err(trouble) = self.ask(contestant, half)? {
                return self.find_culprit(contestant, half, trouble);
            }
        }
        Ok(first.failure(
            format!("{trouble}, in a file of {} that starts with this one", some.len()),
            None,
        ))
    }

    /// Times random isomorphs of the puzzles, less the time that the solver takes for one easy puzzle.
    fn time(
        &self,
        contestant: &Contestant<'_>,
        questions: &[Question],
        paper: &mut Paper,
    ) -> Result<()> {
        let Method { seed, runs, .. } = *self.method;
        let mut order = Vec::from_iter(questions);
        Random::new(seed, 0).shuffle(&mut order);
        let disguise = |(index, it): (u64, &&Question)| Question {
            puzzle: it.puzzle.shuffled(seed, index),
            solution: it.solution.map(|grid| grid.shuffled(seed, index)),
            nth: it.nth,
        };
        let sample =
            |size| Vec::from_iter((0..).zip(order.iter().cycle().take(size)).map(disguise));
        // The median of so many runs. `None` if one fails, or runs out of time.
        let mut median = |some: &[Question], runs: u16| {
            let mut all = Vec::new();
            for _ in 0..runs {
                match self.ask(contestant, some)? {
                    Ok(reply) if self.grade(some, &reply, paper, Paper::SHOWN) == some.len() => {
                        all.push(reply.seconds)
                    }
                    Ok(_) | Err(Trouble::Hung(_)) => return Ok(None),
                    Err(trouble) => {
                        paper.fail(self.find_culprit(contestant, some, trouble)?, usize::MAX);
                        return Ok(None);
                    }
                }
            }
            all.sort_by(f64::total_cmp);
            anyhow::Ok(Some(all[all.len() / 2]))
        };
        let nearly_full = |it: &Question| {
            let solution = it.solution.ok()?;
            Some(Question { puzzle: solution.with_cells([0]), ..*it })
        };
        let easy = questions.iter().find_map(nearly_full).unwrap_or(questions[0]);
        let Some(start) = median(&[easy], runs.min(3))? else { return Ok(()) };
        let (mut size, enough) = (
            1,
            start + (TIMED_SECONDS + 2.0 * start).min((self.timeout.as_secs_f64() - start) / 2.0),
        );
        while size < LARGEST_FILE {
            let Some(seconds) = median(&sample(size), 1)? else { return Ok(()) };
            if seconds >= enough {
                break;
            }
            let growth =
                (1.2 * (enough - start) / (seconds - start).max(0.0)).clamp(1.5, GROWTH as f64);
            size = LARGEST_FILE.min((size as f64 * growth).ceil() as usize);
        }
        if let Some(seconds) = median(&sample(size), runs)?.filter(|&seconds| seconds > start) {
            (paper.timed_puzzles, paper.start_seconds) = (size, Some(start));
            paper.ns_per_puzzle = Some(1e9 * (seconds - start) / size as f64);
        }
        Ok(())
    }

    fn ask(
        &self,
        contestant: &Contestant<'_>,
        questions: &[Question],
    ) -> Result<Result<Reply, Trouble>> {
        let mut lines = Vec::new();
        for Question { puzzle, .. } in questions {
            puzzle.push_cells(&mut lines, puzzle.cells(), b'.', false);
            lines.push(b'\n');
        }
        fs::write(&self.file, lines)?;
        contestant.ask(&self.file, questions.len(), questions[0].puzzle.shape())
    }

    /// Says how many answers are right. The paper keeps up to `shown` of its failures.
    fn grade(
        &self,
        questions: &[Question],
        reply: &Reply,
        paper: &mut Paper,
        shown: usize,
    ) -> usize {
        let (solver, rule) =
            (SizedSolver::from(self.method.context.solver), Extraction::last_full_grid());
        let failures = questions
            .iter()
            .zip(reply.text.lines())
            .filter_map(|(it, line)| it.grade(&solver, &rule, line.trim()));
        questions.len() - failures.map(|failure| paper.fail(failure, shown)).count()
    }
}

impl Question {
    /// `None` if the line is right. Any solution is.
    fn grade(&self, solver: &SizedSolver, rule: &Extraction, line: &str) -> Option<Failure> {
        let alone = Size::of(&self.puzzle).read(line.as_bytes()).ok().filter(SizedGrid::is_full);
        // A full grid that is given back with a remark may well be a refusal.
        let among_words = || {
            rule.sized_grid(line, &self.puzzle)
                .filter(|it| self.solution.is_ok() || *it != self.puzzle)
        };
        let (reason, answer) = match (alone.or_else(among_words), &self.solution) {
            (None, Err(_)) => return None,
            (Some(answer), Ok(solution)) if answer == *solution => return None,
            (None, Ok(_)) => {
                (format!("printed \"{}\", but there is a solution", excerpt(line, 90)), None)
            }
            (Some(answer), Ok(_)) => {
                (format!("is wrong: {}", solver.verify(&self.puzzle, &answer).err()?), Some(answer))
            }
            (Some(answer), Err(reason)) => {
                (format!("printed a grid, but the puzzle is invalid: {reason}"), Some(answer))
            }
        };
        Some(self.failure(reason, answer))
    }

    fn failure(&self, reason: String, answer: Option<SizedGrid>) -> Failure {
        Failure { name: format!("puzzle {}", self.nth + 1), reason, puzzle: self.puzzle, answer }
    }
}

//! The result of an audit as a page, whose size does not grow with the collection.

use std::collections::BTreeMap;

use super::finding::{Fault, Finding};
use super::labels::{Labels, Scored};
use super::report::AuditReport;
use crate::jobs::explain::Explained;
use crate::picture::{Bar, Card, Chart, Figure, Page, grouped};
use crate::sized::{SizedGrid, SizedSolver};

/// The bars of the chart of clues.
const MOST_BARS: usize = 14;

impl AuditReport {
    /// The whole page.
    pub fn to_html(&self) -> String {
        let mut page = Page::new(&format!("Audit of {}", self.subject()));
        page.verdict(self.is_sound(), &self.verdict());
        page.paragraph(&self.notes().join(" "));
        page.charts(self.charts());
        for (fault, count) in self.faults().filter(|it| it.1 > 0) {
            let examples = &self.tally.faults[fault as usize].1;
            page.heading(&format!("{}: {}", fault.title(), grouped(count)));
            let part = (count > examples.len() as u64)
                .then(|| format!(" These are the first {}.", examples.len()));
            page.paragraph(&format!("{}{}", fault.meaning(), part.unwrap_or_default()));
            page.gallery(examples.iter().map(|finding| Card {
                figure: finding.grid.map(|puzzle| self.figure(finding, puzzle)),
                title: format!("{}:", finding.location),
                text: finding.reason.clone(),
                ..Card::default()
            }));
        }
        self.grades.labels.iter().for_each(|labels| add_labels(&mut page, labels));
        page.into_html()
    }

    fn charts(&self) -> [Chart; 4] {
        let chart = |title: &str, bars| Chart { title: title.into(), bars };
        let faults = self
            .faults()
            .map(|(it, count)| Bar { is_bad: count > 0, ..Bar::of_count(it.title(), count) });
        let bars = |(name, count)| Bar::of_count(name, count);
        let grades = self.grade_counts().filter(|_| self.grades.rated() > 0).map(bars);
        [
            chart("Findings", faults.collect()),
            chart("Clues", clue_bars(&self.tally.clues)),
            chart("Grades on Sudoku Explainer's scale", grades.collect()),
            chart("Symmetries of the clues", self.symmetries().map(bars).collect()),
        ]
    }

    fn figure(&self, finding: &Finding, puzzle: SizedGrid) -> Figure {
        let (solver, plain) = (SizedSolver::from(self.solver), Figure::new(puzzle));
        match (finding.kind, puzzle.as_nine(), &finding.answer) {
            (Fault::Invalid | Fault::Ambiguous, Some(&givens), _) => Explained {
                givens,
                marks: None,
                explanation: self.solver.explain(&givens),
                se: None,
            }
            .figure(),
            (Fault::WrongAnswer, _, Some(answer)) => {
                plain.filled(answer).corrected(&solver.solve(&puzzle).unwrap_or(puzzle))
            }
            _ => plain,
        }
    }
}

/// Only the counts that occur have a share in a bar, so that one outlier does not flatten the rest.
fn clue_bars(counts: &BTreeMap<usize, u64>) -> Vec<Bar> {
    let bar = |some: &[(&usize, &u64)]| {
        let (low, high) = (some[0].0, some[some.len() - 1].0);
        let label = if low == high { low.to_string() } else { format!("{low} to {high}") };
        Bar::of_count(label, some.iter().map(|it| it.1).sum())
    };
    Vec::from_iter(counts).chunks(counts.len().div_ceil(MOST_BARS).max(1)).map(bar).collect()
}

fn add_labels(page: &mut Page, labels: &Labels) {
    page.heading("Labels against grades");
    page.paragraph(&labels.summary());
    let rows = Vec::from_iter(
        labels.groups.iter().map(|group| (group.label.clone(), group.grades.to_vec())),
    );
    page.heat_map(&[&["label"][..], &Scored::GRADES].concat(), &rows);
    if !labels.mismatches.is_empty() {
        page.heading("The labels that fit worst");
        page.gallery(labels.mismatches.iter().map(|mismatch| Card {
            figure: Some(Figure::new(mismatch.grid.into())),
            title: format!("{}:", mismatch.location),
            text: mismatch.text(),
            ..Card::default()
        }));
    }
}

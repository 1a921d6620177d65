//! `ninefold bench`

mod measure;
mod report;
mod rival;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use self::measure::Method;
use self::report::Report;
use self::rival::Exam;
use super::page::PageOption;
use crate::cli::context::Context;
use crate::cli::input::Origin;
use crate::cli::options::{InputLayout, parse_limit};
use crate::cli::output::{Destination, advise_on_cells, complain_of};
use crate::cli::run::Status;
use crate::cli::seed::Seed;
use crate::sized::SizedGrid;
use crate::{Candidates, Grid};

const WORKLOAD: [(&str, &str); 3] = [
    ("easy", include_str!("../../../../datasets/easy.txt")),
    ("typical", include_str!("../../../../datasets/typical.txt")),
    ("hard", include_str!("../../../../datasets/hard.txt")),
];

/// Measure how fast the solver is on each file, or test and time another solver beside it
///
/// The puzzles are held in memory, and each is replaced by a random isomorph. The solver is warmed
/// up first, and its answers are verified outside the timed part. The exit status is 1 if the
/// answers differ from the baseline's, or if a --rival is ever wrong, crashes or hangs.
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The files of puzzles to time [default: a built-in set]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count each puzzle's solutions up to N. A limit of 2 proves that a solution is the only one
    #[arg(long, value_name = "N", default_value = "2", value_parser = parse_limit)]
    limit: u64,
    /// A number that chooses the isomorphs, or `random` to draw one and print it. The default is
    /// fixed, so that runs can be compared [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// How many times to time each file
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Write the results as JSON, which --baseline reads
    #[arg(long)]
    json: bool,
    /// Compare with the results in FILE, from an earlier --json
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Test and time this shell command beside ninefold; repeat the option for more. It gets a file with
    /// a puzzle on each line, as {} and as its standard input. For each it must print one line: a solution,
    /// or anything else if there is none. With -o NAME.html the results are also charted
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["baseline", "limit"], value_parser = clap::builder::NonEmptyStringValueParser::new())]
    rival: Vec<String>,
    /// How long one run of a rival may take
    #[arg(long, value_name = "SECONDS", default_value = "5", requires = "rival", value_parser = parse_seconds)]
    timeout: Duration,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    layout: InputLayout,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Status> {
        if !self.rival.is_empty() {
            return self.examine_rivals(context);
        }
        ensure!(!self.page.html, "--html needs a --rival");
        let baseline =
            self.baseline.as_deref().map(|path| Report::load(path, self.limit)).transpose()?;
        let mut destination =
            Destination::for_text(context.results_path())?.with_json_flag(Some(self.json));
        let method =
            Method { context, limit: self.limit, seed: Seed::settle(self.seed)?, runs: self.runs };
        let mut report = Report::new(&method);
        let mut is_complete = true;
        for (name, origin) in self.corpora() {
            match self.load(&origin) {
                Ok(Loaded::Givens(grids)) => report.corpora.push(method.measure(name, &grids)?),
                Ok(Loaded::Marks(marks)) => report.corpora.push(method.measure(name, &marks)?),
                Ok(Loaded::Sized(grids)) => report.corpora.push(method.measure(name, &grids)?),
                Err(error) => {
                    complain_of(&error);
                    is_complete = false;
                }
            }
        }
        let status = baseline.map_or(Status::Passed, |baseline| report.compare(&baseline));
        let text = if self.json { report.to_json() } else { report.to_text() };
        destination.writer.write_bytes(&text?)?;
        if !is_complete {
            return Ok(Status::Failed);
        }
        destination.commit()?;
        Ok(status)
    }

    fn examine_rivals(&self, context: &Context) -> Result<Status> {
        context.spare(&self.files)?;
        let (page, context) = self.page.divert(context)?;
        let text = Destination::for_text(context.results_path())?.with_json_flag(Some(self.json));
        let load = |(name, origin): (String, Origin)| match self.load(&origin)? {
            Loaded::Givens(grids) => Ok((name, grids.into_iter().map(Into::into).collect())),
            Loaded::Sized(grids) => Ok((name, grids)),
            Loaded::Marks(_) => bail!("{name}: a rival gets givens, and these are pencil marks"),
        };
        let corpora = self.corpora().into_iter().map(load).collect::<Result<Vec<_>>>()?;
        let method =
            Method { context: &context, limit: 1, seed: Seed::settle(self.seed)?, runs: self.runs };
        let results = Exam::new(&method, self.timeout)?.hold(&self.rival, &corpora)?;
        page.map_or(Ok(()), |page| page.finish_with(results.to_html().as_bytes()))?;
        let report = if self.json {
            serde_json::to_string_pretty(&results)? + "\n"
        } else {
            results.to_string()
        };
        text.finish_with(report.as_bytes())?;
        Ok(Status::Passed.rejected_if(!results.is_right))
    }

    fn corpora(&self) -> Vec<(String, Origin)> {
        if self.files.is_empty() {
            return WORKLOAD
                .map(|(name, text)| (name.into(), Origin::Arguments(text.into())))
                .into();
        }
        Origin::list(&self.files).into_iter().map(|origin| (origin.name(), origin)).collect()
    }

    fn load(&self, origin: &Origin) -> Result<Loaded> {
        self.layout.size.shape()?;
        let options = self.layout.read_options().with_marks(true).with_sizes(|_| true);
        let (mut reader, name) = (origin.open(&options)?, origin.name());
        advise_on_cells(&reader, "--cells", self.layout.cells);
        let (mut puzzles, mut sized, mut has_marks) = (Vec::new(), Vec::new(), false);
        while let Some(batch) = reader.next_batch()? {
            for record in batch.records() {
                // Figures for part of a corpus would pass for figures of all of it.
                let advise =
                    |cause| anyhow!("{name}: {cause}; `ninefold filter` drops such records");
                let grid = *record.grid().map_err(advise)?;
                has_marks |= record.marks().is_some();
                match record.sized() {
                    Some(grid) => sized.push(*grid),
                    None => puzzles.push(record.marks().map_or(grid.into(), |marks| *marks)),
                }
            }
        }
        ensure!(!puzzles.is_empty() || !sized.is_empty(), "{name}: there is no puzzle to time");
        ensure!(
            !has_marks || sized.is_empty(),
            "{name}: pencil marks and other sizes cannot be timed together"
        );
        let givens = puzzles.iter().map(Candidates::givens);
        Ok(match () {
            () if has_marks => Loaded::Marks(puzzles),
            () if sized.is_empty() => Loaded::Givens(givens.collect()),
            () => Loaded::Sized(sized.into_iter().chain(givens.map(Into::into)).collect()),
        })
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

/// The puzzles of a corpus, in the narrowest kind that holds them all.
enum Loaded {
    Givens(Vec<Grid>),
    Marks(Vec<Candidates>),
    Sized(Vec<SizedGrid>),
}

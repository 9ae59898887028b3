//! `queens count`.

use super::checkpoint;
use super::common::{Common, parse_size};
use super::engine::{self, TaskDepth};
use super::exit::Exit;
use super::formats::requested;
use super::output::Output;
use super::puzzle::Puzzle;
use super::report::by_square::BySquare;
use super::report::counts::{Answer, Growth};
use super::report::{Printer, ReportFormat};
use anyhow::{Result, bail};
use queens::{Counts, Engine, Options, Problem, Record, Shard};
use std::path::PathBuf;
use std::time::Duration;

const SAMPLING_TIME: Duration = Duration::from_secs(10);

/// Count the solutions
///
/// It prints one number, or a table for a range. Long counts can be estimated first, saved as they
/// go, and cut into shards.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens count 8
  queens count 1..12 --format csv
  queens count 14 --engine recursive
  queens count 8 --by-square -o heat.svg
  queens count 24 --estimate
  queens count 22 --checkpoint 22.checkpoint")]
pub struct Count {
    /// The size of the board, 1 to 32, or a range that includes both ends
    #[arg(value_name = "N|A..B", required_unless_present = "board", value_parser = parse_sizes)]
    sizes: Option<Sizes>,
    /// Count the symmetry classes; csv and json always have them
    #[arg(long)]
    fundamental: bool,
    /// Count the solutions that use each square
    #[arg(long, conflicts_with_all = ["fundamental", "checkpoint", "shard", "estimate"])]
    by_square: bool,
    /// The method; auto is the fastest for the problem, or that of an existing checkpoint
    #[arg(long, default_value = "auto", value_parser = engine::for_counts())]
    engine: Engine,
    #[command(flatten)]
    task_depth: TaskDepth,
    /// Save finished work in FILE every few seconds, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do part I of M, from 0, and write a JSON record for `queens merge`
    #[arg(long, value_name = "I/M")]
    shard: Option<Shard>,
    /// Project the count, its time and its memory from ten seconds of random tasks
    #[arg(long, conflicts_with_all = ["checkpoint", "shard"])]
    estimate: bool,
    /// The output; svg and png are a chart of a range, or a heat map of --by-square [default: text]
    #[arg(long, value_name = "F")]
    format: Option<ReportFormat>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// The numbers of --board give the column of each row's queen, top row first
    #[arg(long, requires = "board")]
    by_row: bool,
}

#[derive(Clone, Copy)]
enum Sizes {
    One(usize),
    Range(usize, usize),
}

fn parse_sizes(text: &str) -> Result<Sizes> {
    let Some((first, last)) = text.split_once("..") else {
        return parse_size(text).map(Sizes::One);
    };
    match (parse_size(first)?, parse_size(last.strip_prefix('=').unwrap_or(last))?) {
        (first, last) if first <= last => Ok(Sizes::Range(first, last)),
        (first, last) => bail!("a range goes upwards, as in {last}..{first}"),
    }
}

impl Count {
    pub fn run(self, common: &Common) -> Result<Exit> {
        let problems = self.problems(common)?;
        let format = requested(self.format, common)?;
        if self.checkpoint.as_ref().is_some_and(|path| path == "-") {
            bail!("--checkpoint needs a file, not standard input or output");
        }
        let files = self.puzzle.board.iter().chain(&self.checkpoint);
        let output = common.open_output(files.map(PathBuf::as_path))?;
        common.start_threads()?;
        if let Some(shard) = self.shard {
            if format.is_some_and(|format| format != ReportFormat::Json) {
                bail!("--shard writes a JSON record; give --format to `queens merge` instead");
            }
            let record = self.record(&problems[0], self.fundamental, shard, common)?;
            output.write_whole(record.to_json().as_bytes(), "1 shard record")?;
            return Ok(Exit::Done);
        }
        let format = format.unwrap_or_default();
        if self.by_square {
            self.print_by_square(&problems[0], output, format, common)?;
        } else if self.estimate {
            self.print_estimates(&problems, output, format, common)?;
        } else if format.is_chart() && self.range_end().is_some() {
            self.print_growth(&problems, output, format, common)?;
        } else {
            self.print_counts(&problems, output, format, common)?;
        }
        Ok(Exit::Done)
    }

    fn range_end(&self) -> Option<usize> {
        match self.sizes? {
            Sizes::One(_) => None,
            Sizes::Range(_, last) => Some(last),
        }
    }

    fn problem(&self, size: Option<usize>, common: &Common) -> Result<Problem> {
        let given = self.puzzle.problem(size, self.by_row, common)?;
        if self.by_row && !given.is_by_row() {
            bail!("--by-row goes only with a --board file of numbers that has no header q1,q2,…");
        }
        Ok(given.problem)
    }

    fn problems(&self, common: &Common) -> Result<Vec<Problem>> {
        let (first, last) = match self.sizes {
            None => return Ok(vec![self.problem(None, common)?]),
            Some(Sizes::One(size)) => return Ok(vec![self.problem(Some(size), common)?]),
            Some(Sizes::Range(first, last)) => (first, last),
        };
        let flags = [
            ("--by-square", self.by_square),
            ("--checkpoint", self.checkpoint.is_some()),
            ("--shard", self.shard.is_some()),
            ("--board", self.puzzle.board.is_some()),
        ];
        if let Some((flag, _)) = flags.into_iter().find(|&(_, given)| given) {
            bail!("{flag} takes one size, not a range");
        }
        (first..=last).map(|size| self.problem(Some(size), common)).collect()
    }

    fn options(&self, common: &Common) -> Result<Options> {
        let mut options = common.options();
        options.engine = self.engine;
        options.task_depth = self.task_depth.for_engines(&[self.engine])?;
        Ok(options)
    }

    fn print_counts(
        &self,
        problems: &[Problem],
        output: Output,
        format: ReportFormat,
        common: &Common,
    ) -> Result<()> {
        let range_end = self.range_end();
        let mut printer = Printer::new(output, format)?.in_array(range_end.map(|_| problems.len()));
        let fundamental = self.fundamental || format != ReportFormat::Text;
        for problem in problems {
            printer
                .print(&Answer { counts: self.count(problem, fundamental, common)?, range_end })?;
        }
        printer.finish()
    }

    fn print_growth(
        &self,
        problems: &[Problem],
        output: Output,
        format: ReportFormat,
        common: &Common,
    ) -> Result<()> {
        let printer = Printer::new(output, format)?;
        let counts = problems.iter().map(|problem| self.count(problem, self.fundamental, common));
        printer
            .finish_with(&Growth { problem: &problems[0], counts: counts.collect::<Result<_>>()? })
    }

    fn print_estimates(
        &self,
        problems: &[Problem],
        output: Output,
        format: ReportFormat,
        common: &Common,
    ) -> Result<()> {
        let array_len = self.range_end().map(|_| problems.len());
        let mut printer = Printer::new(output, format)?.in_array(array_len);
        for problem in problems {
            let options = self.options(common)?;
            let count = queens::Count::new(problem, &options)?.fundamental(self.fundamental);
            let meter = common.meter(format!("estimate {}", problem.size()), &options.progress);
            let estimate = count.estimate(SAMPLING_TIME)?;
            meter.finish();
            printer.print(&estimate)?;
        }
        printer.finish()
    }

    fn print_by_square(
        &self,
        problem: &Problem,
        output: Output,
        format: ReportFormat,
        common: &Common,
    ) -> Result<()> {
        let printer = Printer::new(output, format)?;
        let options = self.options(common)?;
        let meter = common.meter(format!("count {}", problem.size()), &options.progress);
        let counts = problem.count_by_square(&options)?;
        meter.finish();
        printer.finish_with(&BySquare { problem, counts })
    }

    fn count(&self, problem: &Problem, fundamental: bool, common: &Common) -> Result<Counts> {
        if self.checkpoint.is_some() {
            let record = self.record(problem, fundamental, Shard::WHOLE, common)?;
            return Ok(record.counts().expect("the whole count has an answer"));
        }
        let options = self.options(common)?;
        let count = queens::Count::new(problem, &options)?.fundamental(fundamental);
        let meter = common.meter(format!("count {}", problem.size()), &options.progress);
        let counts = count.run()?;
        meter.finish();
        Ok(counts)
    }

    fn record(
        &self,
        problem: &Problem,
        fundamental: bool,
        shard: Shard,
        common: &Common,
    ) -> Result<Record> {
        let options = self.options(common)?;
        let count = queens::Count::new(problem, &options)?.fundamental(fundamental);
        let path = self.checkpoint.as_ref();
        let checkpoint = path.map(|path| checkpoint::open(path, &options.progress, common.quiet));
        let meter = common.meter(format!("count {}", problem.size()), &options.progress);
        let record = count.run_shard(shard, checkpoint.as_ref())?;
        meter.finish();
        Ok(record)
    }
}

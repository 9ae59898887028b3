//! `queens count`.

use super::checkpoint;
use super::common::Common;
use super::engine::{self, TaskDepth};
use super::exit::Exit;
use super::formats::requested;
use super::messages::say;
use super::output::Output;
use super::puzzle::Puzzle;
use super::report::by_square::BySquare;
use super::report::counts::{Answer, Growth};
use super::report::{Printer, ReportFormat};
use super::sizes::{Sizes, Sweep, parse_sizes};
use anyhow::{Result, bail};
use queens::{Counts, Engine, Options, Problem, Record, Shard};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const SAMPLING_TIME: Duration = Duration::from_secs(10);
/// A count takes roughly this many times as long as that of the size before.
const GROWTH_OF_TIME: f64 = 6.0;

/// Count the solutions
///
/// It prints one number, or a table for a range. Long counts can be estimated first, saved as they
/// go, and cut into shards.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens count 8
  queens count 1..15 --time
  queens count 1..12 --format csv
  queens count 14 --engine recursive
  queens count 8 --by-square -o heat.svg
  queens count 24 --estimate
  queens count 22 --checkpoint 22.checkpoint")]
pub struct Count {
    /// The size of the board, 1 to 32, or a range such as 1..15 or 1-15, with both its ends
    #[arg(value_name = "N|A..B", required_unless_present = "board", value_parser = parse_sizes)]
    sizes: Option<Sizes>,
    /// Count the symmetry classes; csv and json always have them
    #[arg(long)]
    fundamental: bool,
    /// Give the wall time of each size
    #[arg(long, conflicts_with_all = ["by_square", "shard", "estimate"])]
    time: bool,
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
        let mut bare_time = None;
        self.count_each(problems, fundamental, common, |counts, time| {
            let time = self.time.then_some(time);
            bare_time = time.filter(|_| format == ReportFormat::Text && range_end.is_none());
            printer.print(&Answer { counts, range_end, time })
        })?;
        printer.finish()?;
        if let Some(time) = bare_time {
            say(format_args!("counted in {:.6} s", time.as_secs_f64()));
        }
        Ok(())
    }

    fn print_growth(
        &self,
        problems: &[Problem],
        output: Output,
        format: ReportFormat,
        common: &Common,
    ) -> Result<()> {
        let printer = Printer::new(output, format)?;
        let mut counts = Vec::new();
        self.count_each(problems, self.fundamental, common, |count, time| {
            counts.push((count, time));
            Ok(())
        })?;
        printer.finish_with(&Growth { problem: &problems[0], counts, shows_time: self.time })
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
        let estimate = |problem: &Problem, options: &Options| {
            let count = queens::Count::new(problem, options)?.fundamental(self.fundamental);
            Ok(count.estimate(SAMPLING_TIME)?)
        };
        // Each estimate takes as long as the one before.
        let sweep = Sweep { verb: "estimate", problems, growth_of_time: 1.0 };
        sweep.run(&self.options(common)?, common, estimate, |result, _| printer.print(&result))?;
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

    /// Gives `report` the counts of each problem in turn, with the time that they took.
    fn count_each(
        &self,
        problems: &[Problem],
        fundamental: bool,
        common: &Common,
        mut report: impl FnMut(Counts, Duration) -> Result<()>,
    ) -> Result<()> {
        if self.checkpoint.is_some() {
            let started = Instant::now();
            let record = self.record(&problems[0], fundamental, Shard::WHOLE, common)?;
            let counts = record.counts().expect("the whole count has an answer");
            return report(counts, started.elapsed());
        }
        let count = |problem: &Problem, options: &Options| {
            Ok(queens::Count::new(problem, options)?.fundamental(fundamental).run()?)
        };
        let sweep = Sweep { verb: "count", problems, growth_of_time: GROWTH_OF_TIME };
        sweep.run(&self.options(common)?, common, count, report)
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

//! `queens bench`.

mod compare;
mod doubts;

use super::common::{Common, parse_size, parse_threads};
use super::engine::{self, TaskDepth};
use super::exit::Exit;
use super::formats::requested;
use super::messages::say;
use super::report::bench::Run;
use super::report::{Printable, Printer, ReportFormat};
use super::signals;
use anyhow::{Context, Result, bail};
use queens::Engine;
use queens::bench::{self, Report};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

const SPEED_SIZE: usize = 18;
/// A count of milliseconds and about a megabyte, so that every copy finishes many, even on a slow
/// or crowded machine. Scores of different sizes cannot be compared, so it never varies.
const RATE_SIZE: usize = 14;

/// Time a count on 1, 2, 4, … threads, or compare machines
///
/// Each point is a warm-up and three runs, and every answer is checked. The chart has the time, the
/// speed-up and the efficiency of each engine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens bench
  queens bench 15 --engine recursive,backtrack,split -o report.png
  queens bench 14 --engine recursive --task-depth 3 --format csv
  queens bench --rate -o laptop.json
  queens bench --compare laptop.json server.json -o machines.png")]
pub struct Bench {
    /// The size of the board, 1 to 32 [default: 18, or 14 with --rate]
    #[arg(value_name = "N", value_parser = parse_size)]
    size: Option<usize>,
    /// The methods to time; auto is the fastest for the size
    #[arg(long, value_name = "E,…", value_delimiter = ',', default_value = "auto")]
    #[arg(value_parser = engine::for_counts())]
    engine: Vec<Engine>,
    #[command(flatten)]
    task_depth: TaskDepth,
    /// The numbers of threads to time; --threads T times T alone [default: 1,2,4,… to all cores]
    #[arg(long, value_name = "T,…", value_delimiter = ',', value_parser = parse_threads)]
    sweep: Vec<usize>,
    /// The timed runs of each point, after one warm-up
    #[arg(long, value_name = "R", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Repeat a copy of the count on each thread, which suits any number of cores
    #[arg(long, conflicts_with = "runs")]
    rate: bool,
    /// How long each point of --rate lasts [default: 3]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Run nothing, and show saved reports, JSON or CSV, side by side
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["size", "engine", "task_depth", "sweep", "runs", "rate", "seconds"])]
    pub compare: Vec<PathBuf>,
    /// The output; svg and png are a chart [default: text]
    #[arg(long, value_name = "F")]
    format: Option<ReportFormat>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<Exit> {
        let format = requested(self.format, common)?.unwrap_or_default();
        if !self.compare.is_empty() {
            return compare::run(&self.compare, format, common);
        }
        if self.seconds.is_some() && !self.rate {
            bail!("--seconds goes only with --rate; without that, --runs sets the length");
        }
        let size = self.size.unwrap_or(if self.rate { RATE_SIZE } else { SPEED_SIZE });
        let duration = self.seconds.unwrap_or(Duration::from_secs(3));
        let sweep = self.sweep(common)?;
        let mut options = common.options();
        options.task_depth = self.task_depth.for_engines(&self.engine)?;
        let printer = Printer::new(common.open_output([])?, format)?;

        let meter = common.meter(format!("bench {size}"), &options.progress);
        let is_array = self.engine.len() > 1;
        let stdout_format = common.output_file().is_none().then_some(format);
        let so_far = |reports: &[Report]| {
            let run = Run { reports: reports.to_vec(), is_array };
            signals::print_last(move || print_unfinished(&run, stdout_format));
        };
        // Hundreds of busy threads would leave the finished points no time to be printed.
        signals::cancel_first(&options.progress);
        let reports = match self.rate {
            true => bench::rate(size, &self.engine, &sweep, duration, &options, so_far)?,
            false => bench::run(size, &self.engine, &sweep, self.runs as usize, &options, so_far)?,
        };
        meter.finish();
        signals::print_last(|| {});
        let run = Run { reports, is_array };
        if let Some(fault) = wrong_count(&run) {
            say(fault);
            return Ok(Exit::No);
        }
        common.echo_table(run.text(true));
        printer.finish_with(&run)?;
        doubts::of(&run.reports, duration).into_iter().for_each(|doubt| common.note(doubt));
        Ok(Exit::Done)
    }

    fn sweep(&self, common: &Common) -> Result<Vec<usize>> {
        let mut sweep = match (common.threads, &self.sweep[..]) {
            (Some(threads), []) => vec![threads],
            (Some(_), _) => bail!("--sweep and --threads both choose the threads; drop one"),
            (None, []) => doublings(common.thread_count()?),
            (None, sweep) => sweep.to_vec(),
        };
        sweep.sort_unstable();
        sweep.dedup();
        Ok(sweep)
    }
}

fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).context("give seconds from 0.001 to 1,000,000, such as 3")
}

/// What to say if a run gave a wrong count.
fn wrong_count(run: &Run) -> Option<String> {
    run.reports.iter().find_map(|Report { wrong_count, total, engine, simd, .. }| {
        Some(format!(
            "error: a run of {engine} on {simd} counted {} solutions, not {total}; check the \
             machine for overclocking or bad memory, and report this if it is sound",
            (*wrong_count)?
        ))
    })
}

/// Prints the points that were measured before a signal. `--output` takes only a whole report, so
/// unless there is a format for standard output, they go to standard error as text.
fn print_unfinished(run: &Run, stdout_format: Option<ReportFormat>) {
    if let Some(fault) = wrong_count(run) {
        return say(fault);
    }
    let Some(format) = stdout_format else { return run.text(true).lines().for_each(say) };
    let rendered = run.render(format, true).unwrap_or_default();
    let _ = io::stdout().write_all(&rendered).and_then(|()| io::stdout().flush());
}

/// 1, 2, 4, … and `last`.
fn doublings(last: usize) -> Vec<usize> {
    (0..).map(|power| 1 << power).take_while(|&threads| threads < last).chain([last]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sweep_ends_at_the_machine() {
        assert_eq!(super::doublings(1), [1]);
        assert_eq!(super::doublings(8), [1, 2, 4, 8]);
        assert_eq!(super::doublings(12), [1, 2, 4, 8, 12]);
    }
}

//! `queens bench`.

mod compare;
mod outcome;
mod outputs;

use super::common::{Common, parse_size, parse_threads};
use super::engine;
use super::exit::Exit;
use super::messages::say;
use super::signals;
use anyhow::{Context, Result, bail, ensure};
use outcome::{BenchFormat, Outcome, Source};
use outputs::Outputs;
use queens::Engine;
use queens::bench::{self, Benchmark, Comparison, Report};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

const SPEED_SIZE: usize = 18;
/// A count of milliseconds and about a megabyte, so that every copy finishes many, even on a slow
/// or crowded machine. Scores of different sizes cannot be compared, so it never varies.
const RATE_SIZE: usize = 14;
/// With the three other engines, these are as many reports as a chart takes.
const MOST_DRAWN_DEPTHS: usize = 9;
const LONGEST_LABEL: usize = 200;

/// Time a count on 1, 2, 4, … threads, or compare machines
///
/// Each point is a warm-up and three runs, and every answer is checked. The report says where the
/// time went, and whether other programs disturbed it. Give --output again to fill several files.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens bench
  queens bench 15 --engine recursive,backtrack,split -o report.html -o report.csv
  queens bench 14 --engine recursive --task-depth 1,2,3 --timeline tasks.png
  queens bench --rate --label laptop -o laptop.json
  queens bench --compare laptop.json server.json -o machines.html")]
pub struct Bench {
    /// The size of the board, 1 to 32 [default: 18, or 14 with --rate]
    #[arg(value_name = "N", value_parser = parse_size)]
    size: Option<usize>,
    /// The methods to time; auto is the fastest for the size
    #[arg(long, value_name = "E,…", value_delimiter = ',', default_value = "auto")]
    #[arg(value_parser = engine::for_counts())]
    engine: Vec<Engine>,
    /// With --engine recursive, a report for tasks of the first K columns, for each K [default: 1]
    #[arg(long, value_name = "K,…", value_delimiter = ',', value_parser = engine::depth())]
    task_depth: Vec<u8>,
    /// The numbers of threads to time; --threads T times T alone [default: 1,2,4,… to all cores]
    #[arg(long, value_name = "T,…", value_delimiter = ',', value_parser = parse_threads)]
    sweep: Vec<usize>,
    /// The timed runs of each point, after one warm-up
    #[arg(long, value_name = "R", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Repeat a copy of the count on each thread, which suits any number of cores
    #[arg(long, conflicts_with_all = ["runs", "timeline"])]
    rate: bool,
    /// How long each point of --rate lasts; from 10, its chart shows throttling [default: 3]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Hold each thread on one CPU: separate cores first, the fastest first, their siblings last
    #[arg(long)]
    pin: bool,
    /// Save which thread ran which task and when, as .svg, .png or .csv
    #[arg(long, value_name = "FILE")]
    timeline: Option<PathBuf>,
    /// A name that the report keeps, and that --compare shows in place of its file
    #[arg(long, value_name = "TEXT", value_parser = parse_label)]
    label: Option<String>,
    /// Run nothing, and show saved reports, JSON or CSV, side by side
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["size", "engine", "task_depth", "sweep", "runs", "rate", "seconds"])]
    #[arg(conflicts_with_all = ["pin", "timeline", "label"])]
    pub compare: Vec<PathBuf>,
    /// With --compare, exit with 1 if a later report's best score is under R times the first's
    #[arg(long, value_name = "R", value_parser = parse_ratio)]
    fail_below: Option<f64>,
    /// The output; svg and png are a chart, and html is a page with everything [default: text]
    #[arg(long, value_name = "F")]
    format: Option<BenchFormat>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<Exit> {
        if !self.compare.is_empty() {
            return compare::run(&self.compare, self.fail_below, self.format, common);
        }
        if self.fail_below.is_some() {
            bail!("--fail-below goes only with --compare; save this run, and compare it");
        }
        if self.seconds.is_some() && !self.rate {
            bail!("--seconds goes only with --rate; without that, --runs sets the length");
        }
        let benchmark = self.benchmark(common)?;
        let outputs = Outputs::open(common, self.format, self.timeline.as_deref(), &[])?;
        if self.task_depth.len() > MOST_DRAWN_DEPTHS && outputs.has_a_chart() {
            bail!(
                "a chart takes {MOST_DRAWN_DEPTHS} values of --task-depth; write text, csv or json"
            );
        }
        let has_several = self.engine.len() > 1 || self.task_depth.len() > 1;
        let source = if has_several { Source::SeveralEngines } else { Source::OneEngine };

        let progress = &benchmark.options.progress;
        let meter = common.meter(format!("bench {}", benchmark.size), progress);
        let (on_stdout, quiet) = (outputs.on_stdout, common.quiet);
        let so_far = |reports: &[Report]| {
            let reports = reports.to_vec();
            signals::print_last(move || print_unfinished(reports, source, on_stdout, quiet));
        };
        // Hundreds of busy threads would leave the finished points no time to be printed.
        signals::cancel_first(progress);
        let reports = match self.rate {
            true => benchmark.rate(self.seconds.unwrap_or(Duration::from_secs(3)), so_far)?,
            false => benchmark.run(self.runs as usize, so_far)?,
        };
        meter.finish();
        signals::print_last(|| {});
        if let Some(fault) = wrong_count(&reports) {
            say(fault);
            return Ok(Exit::No);
        }
        let outcome = Outcome { reports: Comparison::new(reports)?, source };
        let written = outputs.write(&outcome);
        outcome.reports.notes().into_iter().for_each(|note| common.note(note));
        written.map(|()| Exit::Done)
    }

    fn benchmark(&self, common: &Common) -> Result<Benchmark> {
        let size = self.size.unwrap_or(if self.rate { RATE_SIZE } else { SPEED_SIZE });
        let mut benchmark =
            Benchmark::new(size, &self.engine, &self.sweep(common)?, &common.options());
        benchmark.task_depths = engine::depths_for(&self.engine, &self.task_depth)?;
        benchmark.pin = self.pin;
        benchmark.label = self.label.clone();
        Ok(benchmark)
    }

    fn sweep(&self, common: &Common) -> Result<Vec<usize>> {
        let mut sweep = match (common.threads, &self.sweep[..]) {
            (Some(threads), []) => vec![threads],
            (Some(_), _) => bail!("--sweep and --threads both choose the threads; drop one"),
            (None, []) => bench::default_sweep(common.thread_count()?),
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

fn parse_ratio(text: &str) -> Result<f64> {
    let ratio = text.parse().ok().filter(|&ratio: &f64| ratio > 0.0 && ratio.is_finite());
    ratio.context("give a ratio above zero, such as 0.95")
}

fn parse_label(text: &str) -> Result<String> {
    let label = text.trim();
    let length = label.chars().count();
    ensure!((1..=LONGEST_LABEL).contains(&length), "give 1 to {LONGEST_LABEL} characters");
    Ok(label.into())
}

/// What to say if a run gave a wrong count.
fn wrong_count(reports: &[Report]) -> Option<String> {
    reports.iter().find_map(|Report { wrong_count, total, engine, simd, .. }| {
        Some(format!(
            "error: a run of {engine} on {simd} counted {} solutions, not {total}; check the \
             machine for overclocking or bad memory, and report this if it is sound",
            (*wrong_count)?
        ))
    })
}

/// Prints the points that were measured before a signal. `--output` takes only a whole report, so
/// unless there is a format for standard output, they go to standard error as text.
fn print_unfinished(
    reports: Vec<Report>,
    source: Source,
    on_stdout: Option<BenchFormat>,
    quiet: bool,
) {
    if let Some(fault) = wrong_count(&reports) {
        return say(fault);
    }
    let Ok(reports) = Comparison::new(reports) else { return };
    let outcome = Outcome { reports, source };
    let Some(format) = on_stdout else { return outcome.text(!quiet).lines().for_each(say) };
    let rendered = outcome.render(format, !quiet).unwrap_or_default();
    let _ = io::stdout().write_all(&rendered).and_then(|()| io::stdout().flush());
}

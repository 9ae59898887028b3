//! `queens bench`.

mod compare;

use super::common::{Common, parse_engine, parse_size, parse_threads};
use super::formats::requested;
use super::messages::say;
use super::outcome::Verdict;
use super::report::ReportFormat;
use super::signals;
use anyhow::{Context, Result, bail};
use queens::Engine;
use queens::bench::{self, Mode, Report};
use queens::format::Format;
use std::fmt::Write;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::time::Duration;

const SPEED_SIZE: usize = 18;
/// A count of milliseconds and about a megabyte, so that every copy finishes many, even on a slow
/// or crowded machine. Scores of different sizes cannot be compared, so it never varies.
const RATE_SIZE: usize = 14;
/// Shorter runs mostly time the waking of threads.
const SHORTEST_SECONDS: f64 = 0.05;
/// The widest gap between a point's runs, as a share of their median, that can be trusted.
const WIDEST_SPREAD: f64 = 0.15;

/// Time a count on 1, 2, 4, … threads, or compare machines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens bench
  queens bench 16 --engine backtrack --sweep 1,2 --format csv
  queens bench 19 -o speedup.svg
  queens bench --rate -o laptop.json
  queens bench --compare laptop.json server.json -o machines.png")]
pub struct Bench {
    /// The size of the board, 1 to 32 [default: 18, or 14 with --rate]
    #[arg(value_name = "N", value_parser = parse_size)]
    size: Option<usize>,
    /// The method; auto is the fastest for the size
    #[arg(long, default_value = "auto", value_parser = parse_engine())]
    engine: Engine,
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
    #[arg(conflicts_with_all = ["size", "engine", "sweep", "runs", "rate", "seconds"])]
    compare: Vec<PathBuf>,
    /// The output; svg and png are a chart [default: text]
    #[arg(long, value_name = "F")]
    format: Option<ReportFormat>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let format = requested(self.format, common)?.unwrap_or(ReportFormat::Text);
        if !self.compare.is_empty() {
            return compare::run(&self.compare, format, common);
        }
        if self.seconds.is_some() && !self.rate {
            bail!("--seconds goes only with --rate; without that, --runs sets the length");
        }
        let size = self.size.unwrap_or(if self.rate { RATE_SIZE } else { SPEED_SIZE });
        let duration = self.seconds.unwrap_or(Duration::from_secs(3));
        let sweep = self.sweep(common)?;
        let output = common.open_output([])?;
        if format == ReportFormat::Png {
            output.refuse_terminal()?;
        }
        let mut options = common.options();
        options.engine = self.engine;
        let meter = common.meter(format!("bench {size}"), &options.progress);
        let to_stdout = common.output.as_ref().is_none_or(|path| path == "-");
        let on_point = |report: &Report| {
            let report = report.clone();
            signals::print_last(move || print_unfinished(&report, to_stdout.then_some(format)));
        };
        // Hundreds of busy threads would leave the finished points no time to be printed.
        signals::cancel_first(&options.progress);
        let report = if self.rate {
            bench::rate(size, &sweep, duration, &options, on_point)?
        } else {
            bench::run_reporting(size, &sweep, self.runs as usize, &options, on_point)?
        };
        drop(meter);
        if is_void(&report) {
            return Ok(Verdict::No);
        }
        let rendered = render(&report, format)?;
        signals::print_last(|| {});
        output.write_whole(&rendered)?;
        doubts(&report, duration).into_iter().for_each(|doubt| common.note(doubt));
        Ok(Verdict::Done)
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

/// Says so if a run gave a wrong count.
fn is_void(report: &Report) -> bool {
    let Report { wrong_count: Some(wrong), total, simd, .. } = report else { return false };
    say(format_args!(
        "error: a run on {simd} counted {wrong} solutions, not {total}; check the machine \
         for overclocking or bad memory, and report this if it is sound"
    ));
    true
}

/// Prints the points that were finished before a signal. `--output` takes only a whole report, so
/// unless there is a format for standard output, they go to standard error as text.
fn print_unfinished(report: &Report, stdout_format: Option<ReportFormat>) {
    if is_void(report) {
        return;
    }
    let Some(format) = stdout_format else {
        return text(report).unwrap_or_default().lines().for_each(say);
    };
    let rendered = render(report, format).unwrap_or_default();
    let _ = io::stdout().write_all(&rendered).and_then(|()| io::stdout().flush());
}

fn render(report: &Report, format: ReportFormat) -> Result<Vec<u8>> {
    Ok(match format {
        ReportFormat::Text => text(report)?.into_bytes(),
        ReportFormat::Csv => report.csv()?,
        ReportFormat::Json => (serde_json::to_string_pretty(report)? + "\n").into_bytes(),
        ReportFormat::Svg => report.chart(Format::Svg)?,
        ReportFormat::Png => report.chart(Format::Png)?,
    })
}

/// 1, 2, 4, … and `last`.
fn doublings(last: usize) -> Vec<usize> {
    (0..).map(|power| 1 << power).take_while(|&threads| threads < last).chain([last]).collect()
}

fn text(report: &Report) -> Result<String> {
    let Report { n, engine, simd, cpu, cores, version, tasks, max_speedup, total, .. } = report;
    let work = match report.mode {
        Mode::Rate => "a copy on each thread".into(),
        _ => format!("{tasks} tasks, max_speedup {max_speedup:.0}"),
    };
    let mebibytes = report.memory.div_ceil(1 << 20);
    let mut text = format!(
        "queens {version} on {cpu}, {cores} cores, {simd}\n\
         N = {n}, {total} solutions, engine {engine}, {work}, mode {}, memory {mebibytes} MiB\n\n\
         threads    median s       min s       max s  speedup  efficiency  solutions/s\n",
        report.mode
    );
    for point in &report.results {
        write!(text, "{:7}", point.threads)?;
        for seconds in [point.median_seconds, point.min_seconds, point.max_seconds] {
            write!(text, "{seconds:12.4}")?;
        }
        let (percent, rate) = (100.0 * point.efficiency, point.solutions_per_second);
        writeln!(text, "{:9.2}{percent:11.0}%{rate:13.3e}", point.speedup)?;
    }
    Ok(text)
}

/// The reasons not to trust the report, each with what to change.
fn doubts(report: &Report, duration: Duration) -> Vec<String> {
    let timing = match report.mode {
        Mode::Rate => doubt_of_rate(report, duration),
        _ => doubt_of_speed(report),
    };
    let cores = report.cores;
    let crowding = report.results.iter().any(|point| point.threads > cores).then(|| {
        format!("threads beyond the {cores} cores only take turns; end --sweep at {cores}")
    });
    timing.into_iter().chain(crowding).collect()
}

fn doubt_of_speed(report: &Report) -> Option<String> {
    let mut points = report.results.iter();
    if let Some(point) = points.clone().find(|point| point.median_seconds < SHORTEST_SECONDS) {
        let (seconds, threads) = (point.median_seconds, point.threads);
        return Some(format!(
            "a run of {seconds:.4} s, with -j {threads}, is too short to trust; use a larger N, \
             or --rate"
        ));
    }
    let point =
        points.find(|it| it.max_seconds - it.min_seconds > WIDEST_SPREAD * it.median_seconds)?;
    let threads = point.threads;
    Some(format!("the runs with -j {threads} are uneven; close other programs, or raise --runs"))
}

fn doubt_of_rate(report: &Report, duration: Duration) -> Option<String> {
    let point = report.results.iter().find(|point| point.max_seconds > duration.as_secs_f64())?;
    Some(format!(
        "with -j {} a count took {:.3} s, so the point outlasted --seconds; raise that, or use a \
         smaller N",
        point.threads, point.max_seconds
    ))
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

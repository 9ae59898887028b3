//! `queens bench`.

use super::common::{parse_engine, parse_size, parse_threads};
use super::formats::{ReportFormat, requested};
use super::table::csv_rows;
use super::{Common, Verdict, say, signals};
use anyhow::{Result, bail};
use queens::Engine;
use queens::bench::Report;
use queens::format::Format;
use serde::Serialize;
use std::fmt::Write;
use std::io::{self, Write as _};

/// Shorter runs mostly time the waking of threads.
const SHORTEST_SECONDS: f64 = 0.05;
/// The widest gap between a point's runs, as a share of their median, that can be trusted.
const WIDEST_SPREAD: f64 = 0.15;

/// Time a count on 1, 2, 4, … threads
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens bench
  queens bench 16 --engine backtrack --sweep 1,2 --format csv
  queens bench 19 -o speedup.svg")]
pub struct Bench {
    /// The size of the board, 1 to 32
    #[arg(value_name = "N", default_value_t = 18, value_parser = parse_size)]
    size: usize,
    /// The method; auto is split, unless the board is small
    #[arg(long, default_value = "auto", value_parser = parse_engine())]
    engine: Engine,
    /// The numbers of threads to time; --threads T times T alone [default: 1,2,4,… to all cores]
    #[arg(long, value_name = "T,…", value_delimiter = ',', value_parser = parse_threads)]
    sweep: Vec<usize>,
    /// The timed runs of each point, after one warm-up
    #[arg(long, value_name = "R", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The output; svg and png are a chart [default: text]
    #[arg(long, value_name = "F")]
    format: Option<ReportFormat>,
}

impl Bench {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let format = requested(self.format, common)?.unwrap_or(ReportFormat::Text);
        let sweep = self.sweep(common)?;
        let output = common.open_output([])?;
        if format == ReportFormat::Png {
            output.refuse_terminal()?;
        }
        let mut options = common.options();
        options.engine = self.engine;
        let meter = common.meter(format!("bench {}", self.size), &options.progress);
        let to_stdout = common.output.as_ref().is_none_or(|path| path == "-");
        let on_point = |report: &Report| {
            let report = report.clone();
            signals::print_last(move || print_unfinished(&report, to_stdout.then_some(format)));
        };
        let runs = self.runs as usize;
        let report = queens::bench::run_reporting(self.size, &sweep, runs, &options, on_point)?;
        drop(meter);
        if is_void(&report) {
            return Ok(Verdict::No);
        }
        let rendered = render(&report, format)?;
        signals::print_last(|| {});
        output.write_whole(&rendered)?;
        doubts(&report).into_iter().for_each(|doubt| common.note(doubt));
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
        ReportFormat::Csv => csv(report)?,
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
    let mut text = format!(
        "queens {version} on {cpu}, {cores} cores, {simd}\n\
         N = {n}, {total} solutions, engine {engine}, {tasks} tasks, max_speedup {max_speedup:.0}\n\n\
         threads    median s       min s       max s  speedup  efficiency  solutions/s\n"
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

/// Every row carries the report's fields, so that files from several machines can be joined.
fn csv(report: &Report) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Shared<'a> {
        n: usize,
        engine: &'a str,
        simd: &'a str,
        cpu: &'a str,
        cores: usize,
        version: &'a str,
        tasks: u64,
        max_speedup: f64,
    }
    let Report { n, ref engine, ref simd, ref cpu, cores, version, tasks, max_speedup, .. } =
        *report;
    let shared = Shared { n, engine, simd, cpu, cores, version, tasks, max_speedup };
    csv_rows(report.results.iter().map(|point| (&shared, point)), true)
}

/// The reasons not to trust the report, each with what to change.
fn doubts(report: &Report) -> Vec<String> {
    let (mut points, mut doubts) = (report.results.iter(), Vec::new());
    if let Some(point) = points.clone().find(|point| point.median_seconds < SHORTEST_SECONDS) {
        let (seconds, threads) = (point.median_seconds, point.threads);
        doubts.push(format!(
            "a run of {seconds:.4} s, with -j {threads}, is too short to trust; use a larger N"
        ));
    } else if let Some(point) = points
        .clone()
        .find(|it| it.max_seconds - it.min_seconds > WIDEST_SPREAD * it.median_seconds)
    {
        let threads = point.threads;
        doubts.push(format!(
            "the runs with -j {threads} are uneven; close other programs, or raise --runs"
        ));
    }
    if points.any(|point| point.threads > report.cores) {
        let cores = report.cores;
        doubts.push(format!(
            "threads beyond the {cores} cores only take turns; end --sweep at {cores}"
        ));
    }
    doubts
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

//! The reasons not to trust a benchmark, each with what to change.

use queens::Engine;
use queens::bench::{Mode, Point, Report};
use std::time::Duration;

/// Shorter runs mostly time the waking of threads.
const SHORTEST_SECONDS: f64 = 0.05;
/// The widest gap between a point's runs, as a share of their median, that can be trusted.
const WIDEST_SPREAD: f64 = 0.15;

/// `duration` is that of a point of `--rate`.
pub fn of(reports: &[Report], duration: Duration) -> Vec<String> {
    let mut doubts = Vec::new();
    for report in reports {
        doubts.extend(match report.mode {
            Mode::Rate => of_rate(report, duration),
            _ => of_short_run(report, reports.len() == 1).or_else(|| of_uneven_runs(report)),
        });
    }
    let cores = reports[0].cores;
    if reports[0].results.iter().any(|point| point.threads > cores) {
        doubts.push(format!(
            "threads beyond the {cores} cores only take turns; end --sweep at {cores}"
        ));
    }
    doubts
}

fn of_short_run(report: &Report, is_only_engine: bool) -> Option<String> {
    let point = report.results.iter().find(|point| point.median_seconds < SHORTEST_SECONDS)?;
    let Point { median_seconds, threads, .. } = point;
    let engine = &report.engine;
    let cure = if is_only_engine && *engine != Engine::Recursive.to_string() {
        "use a larger N, or --rate, or a slower engine such as --engine recursive"
    } else {
        "use a larger N, or --rate"
    };
    Some(format!(
        "{median_seconds:.4} s of {engine}, with -j {threads}, is too short to trust; {cure}"
    ))
}

fn of_uneven_runs(report: &Report) -> Option<String> {
    let is_uneven = |point: &&Point| {
        point.max_seconds - point.min_seconds > WIDEST_SPREAD * point.median_seconds
    };
    let threads = report.results.iter().find(is_uneven)?.threads;
    Some(format!(
        "the runs of {} with -j {threads} are uneven; close other programs, or raise --runs",
        report.engine
    ))
}

fn of_rate(report: &Report, duration: Duration) -> Option<String> {
    let point = report.results.iter().find(|point| point.max_seconds > duration.as_secs_f64())?;
    Some(format!(
        "with -j {} a count took {:.3} s, so the point outlasted --seconds; raise that, or use a \
         smaller N",
        point.threads, point.max_seconds
    ))
}

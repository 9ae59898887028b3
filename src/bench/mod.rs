//! Timing a count on different numbers of threads.

mod report;
mod stopwatch;

use crate::run::{self, Schedule};
use crate::{Count, Error, Options, Problem, Progress, Result, Shard, machine};
pub use report::{Point, Report};
use std::time::Instant;
use stopwatch::Stopwatch;

/// Progress is counted in this many parts of a run on one thread.
const RUN: u64 = 1 << 20;

/// Times the count of an empty board on a pool of each size in `sweep`: a warm-up, then `runs`
/// runs. Every answer is checked against the published one, or above N = 27 against the first.
///
/// ```
/// let report = queens::bench::run(12, &[1, 2], 3, &queens::Options::default())?;
/// assert!(report.wrong_count.is_none());
/// assert_eq!(report.results[0].speedup, 1.0);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn run(size: usize, sweep: &[usize], runs: usize, options: &Options) -> Result<Report> {
    run_reporting(size, sweep, runs, options, |_| {})
}

/// As [`run()`], and after each point `on_point` gets the report so far, which outlives a cancellation.
pub fn run_reporting(
    size: usize,
    sweep: &[usize],
    runs: usize,
    options: &Options,
    mut on_point: impl FnMut(&Report),
) -> Result<Report> {
    if runs == 0 || sweep.is_empty() || sweep.contains(&0) {
        return Err(Error::Invalid("a benchmark needs at least one run and one thread".into()));
    }
    // Each run restarts its own progress, so the caller's handle gets a summary of them.
    let (outer, inner) = (&options.progress, Progress::default());
    let count =
        Count::new(&Problem::new(size)?, &Options { progress: inner.clone(), ..options.clone() })?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let weight = |threads: usize| RUN / threads.min(cores) as u64;
    let sweep_weight: u64 = sweep.iter().map(|&threads| weight(threads)).sum();
    outer.begin(0, sweep_weight.saturating_mul((runs as u64).saturating_add(1)));

    let mut stopwatch = Stopwatch::default();
    let mut expected = published_total(size);
    let mut report = Report {
        n: size,
        engine: count.engine().to_string(),
        simd: options.simd.resolve()?.to_string(),
        cpu: machine::processor(),
        cores,
        version: env!("CARGO_PKG_VERSION"),
        tasks: 0,
        max_speedup: 1.0,
        total: 0,
        wrong_count: None,
        results: Vec::new(),
    };
    let (mut done, mut timings) = (0, Vec::new());
    for &threads in sweep {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
                Error::Limit(format!("cannot start {threads} threads: {cause}; ask for fewer"))
            })?;
        let mut seconds = Vec::new();
        for _ in 0..=runs {
            let tick = || {
                outer.reach(done + (inner.fraction() * weight(threads) as f64) as u64);
                outer.is_cancelled().then(|| inner.cancel());
            };
            outer.check()?;
            inner.begin(0, 1);
            let (total, time) =
                run::watch(tick, || pool.install(|| once(&count, &mut stopwatch, &inner)))?;
            if total != *expected.get_or_insert(total) {
                report.wrong_count = Some(total);
            }
            seconds.push(time);
            done += weight(threads);
            outer.reach(done);
        }
        timings.push((threads, seconds.split_off(1)));
        report.tasks = stopwatch.tasks;
        report.max_speedup = stopwatch.max_speedup();
        report.total = expected.unwrap_or_default();
        report.results = Point::from_timings(timings.clone(), report.total);
        on_point(&report);
    }
    Ok(report)
}

/// One whole count, from planning to freeing the tables: its total and its seconds.
fn once(count: &Count, stopwatch: &mut Stopwatch, progress: &Progress) -> Result<(u128, f64)> {
    let started = Instant::now();
    let plan = count.plan()?;
    let planning = started.elapsed();
    let timed = stopwatch.time(&*plan);

    let parallel_started = Instant::now();
    let tally = run::sum(&timed, Schedule::new(plan.tasks(), Shard::WHOLE), progress)?;
    let parallel = parallel_started.elapsed();
    drop(plan);
    let serial = planning + parallel_started.elapsed() - parallel;
    stopwatch.note_serial(serial);
    Ok((tally.solutions, (serial + parallel).as_secs_f64()))
}

fn published_total(size: usize) -> Option<u128> {
    let prefix = format!("{size},");
    let line =
        include_str!("../published-counts.csv").lines().find_map(|it| it.strip_prefix(&prefix));
    line?.split(',').next()?.parse().ok()
}

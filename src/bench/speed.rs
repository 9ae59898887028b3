//! One count, shared among more and more threads.

use super::stopwatch::Stopwatch;
use super::timing::{AnswerCheck, check_sweep, once, pool};
use super::{Mode, Report};
use crate::{Count, Error, Options, Problem, Progress, Result, run};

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
    check_sweep(sweep)?;
    if runs == 0 {
        return Err(Error::Invalid("a benchmark needs at least one run".into()));
    }
    // Each run restarts its own progress, so the caller's handle gets a summary of them.
    let outer = &options.progress;
    let inner = Progress::default();
    let count =
        Count::new(&Problem::new(size)?, &Options { progress: inner.clone(), ..options.clone() })?;
    let mut report = Report::new(Mode::Speed, size, count.engine()?, options)?;
    let cores = report.cores;
    let weight = |threads: usize| RUN / threads.min(cores) as u64;
    let sweep_weight: u64 = sweep.iter().map(|&threads| weight(threads)).sum();
    outer.begin(0, sweep_weight.saturating_mul((runs as u64).saturating_add(1)));

    let mut stopwatch = Stopwatch::default();
    let mut answers = AnswerCheck::new(size);
    let mut done = 0;
    let mut timings = Vec::new();
    for &threads in sweep {
        let pool = pool(threads, threads)?;
        let mut seconds = Vec::new();
        for _ in 0..=runs {
            let tick = || {
                outer.reach(done + (inner.fraction() * weight(threads) as f64) as u64);
                if outer.is_cancelled() {
                    inner.cancel();
                }
            };
            outer.check()?;
            inner.begin(0, 1);
            let (total, time) =
                run::watch(tick, || pool.install(|| once(&count, &mut stopwatch, &inner)))?;
            answers.check(total);
            seconds.push(time);
            done += weight(threads);
            outer.reach(done);
        }
        // The first run was the warm-up.
        timings.push((threads, seconds.split_off(1)));
        report.update(&stopwatch, &answers, &timings);
        on_point(&report);
    }
    Ok(report)
}

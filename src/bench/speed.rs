//! One count, shared among more and more threads.

use super::trial::{self, Trial};
use super::{Mode, Report};
use crate::{Engine, Error, Options, Result};

/// Progress is counted in this many parts of a run on one thread.
const RUN: u64 = 1 << 20;

/// Times the count of an empty board by each of `engines`, on a pool of each size in `sweep`: a
/// warm-up, then `runs` runs. The runs take turns, so a machine whose speed drifts favours none.
///
/// Every answer is checked against the published one, or above N = 27 against the first. After each
/// run `on_run` gets the reports so far, which outlive a cancellation.
///
/// ```
/// use queens::{Engine, Options, bench};
///
/// let engines = [Engine::Recursive, Engine::Split];
/// let reports = bench::run(10, &engines, &[1, 2], 3, &Options::default(), |_| {})?;
/// assert_eq!((reports[0].tasks, reports[0].wrong_count), (10, None));
/// assert_eq!(reports[1].results[0].speedup, 1.0);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn run(
    size: usize,
    engines: &[Engine],
    sweep: &[usize],
    runs: usize,
    options: &Options,
    mut on_run: impl FnMut(&[Report]),
) -> Result<Vec<Report>> {
    let mut trials = Trial::of_each(Mode::Speed, size, engines, sweep, options)?;
    if runs == 0 {
        return Err(Error::Invalid("a benchmark needs at least one run".into()));
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let weight = |threads: usize| RUN / threads.min(cores) as u64;
    let round_weight =
        sweep.iter().map(|&threads| weight(threads)).sum::<u64>() * trials.len() as u64;
    let progress = &options.progress;
    progress.begin(0, round_weight.saturating_mul((runs as u64).saturating_add(1)));

    let mut turns = Vec::new();
    for point in 0..sweep.len() {
        turns.extend((0..trials.len()).map(|engine| (point, engine)));
    }
    let mut done = 0;
    for round in 0..runs {
        for &(point, engine) in &turns {
            let threads = sweep[point];
            let pool = trial::pool(threads, threads)?;
            let mut time_a_count = || {
                let stage = progress.stage(done..done + weight(threads));
                done += weight(threads);
                pool.install(|| trials[engine].time_a_count(stage))
            };
            if round == 0 {
                time_a_count()?;
            }
            let seconds = time_a_count()?.as_secs_f64();
            trials[engine].record(point, [seconds]);
            on_run(&trial::reports(&trials));
            progress.check()?;
        }
        turns.reverse();
    }
    Ok(trial::reports(&trials))
}

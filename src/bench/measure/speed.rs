//! One count, shared among more and more threads.

use super::{Benchmark, trial};
use crate::bench::{Mode, Report};
use crate::{Engine, Error, Options, Result, system};
use std::time::Duration;

/// Progress is counted in this many parts of a run on one thread.
const RUN: u64 = 1 << 20;
/// A shorter run would mostly time the waking of threads, so it repeats its count.
const SHORTEST_RUN: Duration = Duration::from_millis(100);

/// Times the count of an empty board by each of `engines`, on a pool of each size in `sweep`.
/// [`Benchmark::run`] has the rest.
///
/// ```
/// use queens::{Engine, Options, bench};
///
/// let engines = [Engine::Recursive, Engine::Split];
/// let reports = bench::run(10, &engines, &[1, 2], 1, &Options::default(), |_| {})?;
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
    on_run: impl FnMut(&[Report]),
) -> Result<Vec<Report>> {
    Benchmark::new(size, engines, sweep, options).run(runs, on_run)
}

impl Benchmark {
    /// Shares one count among the threads of each point: a warm-up, then `runs` runs. The runs take
    /// turns, so a machine whose speed drifts favours none. A run repeats a count of under 0.1 s.
    ///
    /// Every answer is checked against the published one, or above N = 27 against the first. After
    /// each run `on_run` gets the reports so far, which outlive a cancellation.
    pub fn run(&self, runs: usize, mut on_run: impl FnMut(&[Report])) -> Result<Vec<Report>> {
        self.run_reporting_to(runs, &mut on_run)
    }

    fn run_reporting_to(
        &self,
        runs: usize,
        on_run: &mut dyn FnMut(&[Report]),
    ) -> Result<Vec<Report>> {
        let (mut trials, threads) = trial::prepare(self, Mode::Speed)?;
        if runs == 0 {
            return Err(Error::Invalid("a benchmark needs at least one run".into()));
        }
        let cores = system::cores();
        let weight = |threads: usize| RUN / threads.min(cores) as u64;
        let round_weight =
            self.sweep.iter().map(|&threads| weight(threads)).sum::<u64>() * trials.len() as u64;
        let progress = &self.options.progress;
        progress.begin(0, round_weight.saturating_mul((runs as u64).saturating_add(1)));

        let mut turns = Vec::new();
        for point in 0..self.sweep.len() {
            turns.extend((0..trials.len()).map(|report| (point, report)));
        }
        let most_threads = self.sweep.iter().max();
        let mut done = 0;
        for round in 0..runs {
            for &(point, report) in &turns {
                let (trial, size) = (&mut trials[report], self.sweep[point]);
                let pool = threads.pool(0..size, size)?;
                let mut time_a_run = |least_time| {
                    let stage = progress.stage(done..done + weight(size));
                    done += weight(size);
                    pool.install(|| trial.time_a_run(least_time, stage))
                };
                if round == 0 {
                    time_a_run(Duration::ZERO)?;
                }
                let (run, timeline) = time_a_run(SHORTEST_RUN)?;
                trial.timings[point].runs.push(run);
                if Some(&size) == most_threads {
                    trial.keep_timeline(timeline);
                }
                trial.update_report();
                on_run(&trial::reports(&trials));
                progress.check()?;
            }
            turns.reverse();
        }
        Ok(trial::reports(&trials))
    }
}

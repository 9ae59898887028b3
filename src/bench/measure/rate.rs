//! A copy of the count on each thread, over and over.

use super::Benchmark;
use super::laps::{self, Laps};
use super::threads::Threads;
use super::trial::{self, Trial};
use crate::bench::{Mode, Report, notes};
use crate::error::MemoryUse;
use crate::system::clocks::{Clocks, processor_seconds};
use crate::{Count, Engine, Error, Options, Problem, Progress, Result};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

/// Progress is counted in this many parts of a point.
const POINT: u64 = 1 << 20;
const TICK: Duration = Duration::from_millis(10);

/// For each number of threads in `sweep` and each of `engines`, repeats a count of an empty board
/// on every thread. [`Benchmark::rate`] has the rest.
///
/// ```
/// use queens::{Engine, Options, bench};
///
/// let moment = std::time::Duration::from_millis(50);
/// let reports = bench::rate(12, &[Engine::Auto], &[1, 2], moment, &Options::default(), |_| {})?;
/// assert!(reports[0].results[1].solutions_per_second > 0.0);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn rate(
    size: usize,
    engines: &[Engine],
    sweep: &[usize],
    duration: Duration,
    options: &Options,
    on_point: impl FnMut(&[Report]),
) -> Result<Vec<Report>> {
    Benchmark::new(size, engines, sweep, options).rate(duration, on_point)
}

impl Benchmark {
    /// Repeats a single-threaded count on every thread of each point for `duration`, or until each
    /// has finished one. Every answer is checked, as in [`run`](Self::run).
    ///
    /// After each point `on_point` gets the reports so far, which outlive a cancellation. It also
    /// gets the point that a cancellation cuts short, if every copy has finished a count.
    ///
    /// The copies of the largest point share the memory limit equally. Those of the other points get
    /// no more each, so that all do the same work.
    pub fn rate(
        &self,
        duration: Duration,
        mut on_point: impl FnMut(&[Report]),
    ) -> Result<Vec<Report>> {
        self.rate_reporting_to(duration, &mut on_point)
    }

    fn rate_reporting_to(
        &self,
        duration: Duration,
        on_point: &mut dyn FnMut(&[Report]),
    ) -> Result<Vec<Report>> {
        let (mut trials, threads) = trial::prepare(self, Mode::Rate)?;
        if duration.is_zero() {
            return Err(Error::Invalid("a benchmark needs some time".into()));
        }
        let most_copies = self.sweep.iter().copied().fold(1, usize::max);
        let progress = &self.options.progress;
        progress.begin(0, POINT * (self.sweep.len() * trials.len()) as u64);

        let lone_thread = threads.pool(0..1, 1)?;
        for trial in &mut trials {
            trial.options.memory /= most_copies as u64;
            lone_thread.install(|| check_memory(trial, most_copies))?;
            // This warm-up gives the figures that the report has of a single count.
            lone_thread.install(|| trial.time_a_run(Duration::ZERO, progress.child()))?;
        }
        let mut done = 0;
        for (point, &copies) in self.sweep.iter().enumerate() {
            for report in 0..trials.len() {
                progress.check()?;
                let on_tick = |share: f64| progress.reach(done + (share * POINT as f64) as u64);
                let laps = race(&trials[report], &threads, copies, duration, on_tick)?;
                done += POINT;
                if laps.iter().all(|laps| laps.finished > 0) {
                    record(&mut trials[report], point, &laps, duration);
                    on_point(&trial::reports(&trials));
                }
            }
        }
        progress.check().map(|()| trial::reports(&trials))
    }
}

/// Fails unless one of so many `copies` fits in its share of the memory.
fn check_memory(trial: &Trial, copies: usize) -> Result<()> {
    if trial.options.engine == Engine::Recursive {
        return Ok(());
    }
    let needed = match Count::new(&trial.problem, &trial.options)?.plan() {
        Ok(plan) => plan.memory(1),
        Err(Error::Memory { needed, .. }) => needed,
        Err(error) => return Err(error),
    };
    trial.options.check_memory(MemoryUse::Copies(copies), needed)
}

/// Enters the laps of each copy as the point with this index in the sweep.
fn record(trial: &mut Trial, point: usize, copies: &[Laps], duration: Duration) {
    copies.iter().flat_map(|laps| &laps.totals).for_each(|&total| trial.answers.check(total));
    let timing = &mut trial.timings[point];
    timing.runs = copies.iter().map(Laps::as_run).collect();
    timing.counts_by_second = Some(laps::counts_by_second(copies));
    let slowest = timing.runs.iter().map(|run| run.seconds).fold(0.0, f64::max);
    if trial.options.progress.is_cancelled() {
        trial.notes.push(notes::cut_short(copies.len()));
    } else if slowest > duration.as_secs_f64() && trial.notes.is_empty() {
        trial.notes.push(notes::outlasted(copies.len(), slowest));
    }
    trial.update_report();
}

/// One point, which a cancellation ends early. `on_tick` gets the share of the duration that has
/// passed. The laps come in the order of the threads.
fn race(
    trial: &Trial,
    threads: &Threads,
    copies: usize,
    duration: Duration,
    on_tick: impl Fn(f64),
) -> Result<Vec<Laps>> {
    let start_copy = |copy| {
        Ok((threads.pool(copy..copy + 1, copies)?, Runner::new(&trial.problem, &trial.options)?))
    };
    let runners = (0..copies).map(start_copy).collect::<Result<Vec<_>>>()?;
    let track = Arc::new(Track::default());
    let (sender, outcomes) = mpsc::channel();
    for (copy, (pool, runner)) in runners.iter().enumerate() {
        let (runner, track, sender) = (runner.clone(), track.clone(), sender.clone());
        pool.spawn(move || {
            // A panic that left this job would abort the process.
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| runner.repeat(&track)));
            let _ = sender.send((copy, outcome));
        });
    }
    drop(sender);

    let started = *track.start.get_or_init(Instant::now);
    // A copy stops of itself only if it fails or is cancelled.
    let mut first_to_stop = None;
    while first_to_stop.is_none() {
        first_to_stop = outcomes.recv_timeout(TICK).ok();
        let share = started.elapsed().div_duration_f64(duration).min(1.0);
        on_tick(share);
        // No copy stops before the slowest has a time, or that one would have the machine to itself.
        if share == 1.0 && track.timed_copies.load(Relaxed) == copies {
            break;
        }
    }
    runners.iter().for_each(|(_, runner)| runner.progress.cancel());
    let mut outcomes: Vec<_> = first_to_stop.into_iter().chain(outcomes).collect();
    outcomes.sort_by_key(|&(copy, _)| copy);
    outcomes
        .into_iter()
        .map(|(_, laps)| laps.unwrap_or_else(|cause| panic::resume_unwind(cause)))
        .collect()
}

/// All that the copies of a point share.
#[derive(Default)]
struct Track {
    start: OnceLock<Instant>,
    /// The copies that have finished a count.
    timed_copies: AtomicUsize,
}

/// One copy of the count. Its methods are called on a pool of one thread.
#[derive(Clone)]
struct Runner {
    count: Count,
    /// Its own, since a count keeps writing to it.
    progress: Progress,
}

impl Runner {
    fn new(problem: &Problem, options: &Options) -> Result<Self> {
        let progress = options.progress.child();
        Ok(Self { count: Count::new(problem, &options.with_progress(progress.clone()))?, progress })
    }

    /// Counts from the start of the point until it is cancelled.
    fn repeat(&self, track: &Track) -> Result<Laps> {
        let started = *track.start.wait();
        let mut clocks = Clocks::start(started);
        let mut laps = Laps::default();
        loop {
            match self.count.run() {
                Ok(counts) => laps.finish(counts.total, started.elapsed().as_secs_f64()),
                Err(Error::Cancelled) => break,
                Err(error) => return Err(error),
            }
            if laps.finished == 1 {
                track.timed_copies.fetch_add(1, Relaxed);
            }
        }
        let waited = clocks.lap();
        let whole_time = (clocks.wall - started).as_secs_f64();
        laps.stop(whole_time, processor_seconds(whole_time, waited));
        Ok(laps)
    }
}

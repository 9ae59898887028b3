//! A copy of the count on each thread, over and over.

use super::trial::{self, Trial, pool};
use super::{Mode, Report};
use crate::error::MemoryUse;
use crate::{Count, Engine, Error, Options, Problem, Progress, Result};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

/// Progress is counted in this many parts of a point.
const POINT: u64 = 1 << 20;
const TICK: Duration = Duration::from_millis(10);

/// For each number of threads in `sweep` and each of `engines`, repeats a single-threaded count of
/// an empty board on every thread for `duration`, or until each has finished one. Every answer is
/// checked, as in [`run()`](super::run). After each point `on_point` gets the reports so far, which
/// outlive a cancellation.
///
/// The copies of the largest point share the memory limit equally. Those of the other points get no
/// more each, so that all do the same work.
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
    mut on_point: impl FnMut(&[Report]),
) -> Result<Vec<Report>> {
    let mut trials = Trial::of_each(Mode::Rate, size, engines, sweep, options)?;
    if duration.is_zero() {
        return Err(Error::Invalid("a benchmark needs some time".into()));
    }
    let most_copies = sweep.iter().copied().fold(1, usize::max);
    let progress = &options.progress;
    progress.begin(0, POINT * (sweep.len() * trials.len()) as u64);

    let lone_thread = pool(1, 1)?;
    for trial in &mut trials {
        trial.options.memory /= most_copies as u64;
        lone_thread.install(|| check_memory(trial, most_copies))?;
        // This warm-up gives the figures that the report has of a single count.
        lone_thread.install(|| trial.time_a_count(progress.child()))?;
    }
    let mut done = 0;
    for (point, &threads) in sweep.iter().enumerate() {
        for engine in 0..trials.len() {
            let trial = &mut trials[engine];
            let on_tick = |share: f64| {
                progress.reach(done + (share * POINT as f64) as u64);
                progress.check()
            };
            progress.check()?;
            let laps = race(&trial.problem, &trial.options, threads, duration, on_tick)?;
            done += POINT;
            laps.iter().flat_map(|laps| &laps.totals).for_each(|&total| trial.answers.check(total));
            trial.record(point, laps.iter().map(Laps::mean_seconds));
            on_point(&trial::reports(&trials));
        }
    }
    Ok(trial::reports(&trials))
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

/// One point. `on_tick` gets the share of the duration that has passed, and stops it by failing.
fn race(
    problem: &Problem,
    options: &Options,
    threads: usize,
    duration: Duration,
    on_tick: impl Fn(f64) -> Result<()>,
) -> Result<Vec<Laps>> {
    let copies = (0..threads).map(|_| Ok((pool(1, threads)?, Runner::new(problem, options)?)));
    let copies = copies.collect::<Result<Vec<_>>>()?;
    let track = Arc::new(Track::default());
    let (sender, outcomes) = mpsc::channel();
    for (pool, runner) in &copies {
        let (runner, track, sender) = (runner.clone(), track.clone(), sender.clone());
        pool.spawn(move || {
            // A panic that left this job would abort the process.
            let _ = sender.send(panic::catch_unwind(AssertUnwindSafe(|| runner.repeat(&track))));
        });
    }
    drop(sender);

    let started = *track.start.get_or_init(Instant::now);
    let mut ticked = Ok(());
    let mut failure = None;
    // No copy stops before the slowest has a time, or that one would have the machine to itself.
    while ticked.is_ok() && failure.is_none() {
        failure = outcomes.recv_timeout(TICK).ok();
        let share = started.elapsed().div_duration_f64(duration).min(1.0);
        ticked = on_tick(share);
        if share == 1.0 && track.timed_copies.load(Relaxed) == threads {
            break;
        }
    }
    copies.iter().for_each(|(_, runner)| runner.progress.cancel());
    let outcomes: Vec<_> = failure.into_iter().chain(outcomes).collect();
    ticked?;
    outcomes
        .into_iter()
        .map(|laps| laps.unwrap_or_else(|cause| panic::resume_unwind(cause)))
        .collect()
}

/// All that the copies of a point share.
#[derive(Default)]
struct Track {
    start: OnceLock<Instant>,
    /// The copies that have finished a count.
    timed_copies: AtomicUsize,
}

/// The counts that one copy finished.
#[derive(Default)]
struct Laps {
    finished: u64,
    /// From the start of the point to the end of the last of them.
    time: Duration,
    /// From the start of the point until the next one was cut off.
    whole_time: Duration,
    /// The different answers that they gave.
    totals: Vec<u128>,
}

impl Laps {
    /// The count that was cut off adds neither work nor time, so how far it got does not matter.
    /// The exception is a copy that stalled in it, whose mean would be higher had it just finished.
    fn mean_seconds(&self) -> f64 {
        debug_assert!(self.finished > 0, "a point lasts until every copy has a time");
        let finished = self.finished as f64;
        (self.time.as_secs_f64() / finished).max(self.whole_time.as_secs_f64() / (finished + 1.0))
    }
}

/// One copy of the count. Its methods are called on a pool of one thread.
#[derive(Clone)]
struct Runner {
    count: Count,
    /// Its own, since a count writes to it after every task.
    progress: Progress,
}

impl Runner {
    fn new(problem: &Problem, options: &Options) -> Result<Self> {
        let progress = options.progress.child();
        Ok(Self { count: Count::new(problem, &options.with_progress(progress.clone()))?, progress })
    }

    /// Counts from the start of the point until it is cancelled.
    fn repeat(&self, track: &Track) -> Result<Laps> {
        let started = track.start.wait();
        let mut laps = Laps::default();
        loop {
            match self.count.run() {
                Ok(counts) if laps.totals.contains(&counts.total) => {}
                Ok(counts) => laps.totals.push(counts.total),
                Err(Error::Cancelled) => return Ok(Laps { whole_time: started.elapsed(), ..laps }),
                Err(error) => return Err(error),
            };
            laps.time = started.elapsed();
            laps.finished += 1;
            if laps.finished == 1 {
                track.timed_copies.fetch_add(1, Relaxed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_that_is_cut_off_matters_only_if_it_stalled() {
        for (whole_time, mean) in [(8, 2.0), (9, 2.0), (10, 2.0), (20, 4.0)] {
            let whole_time = Duration::from_secs(whole_time);
            let time = Duration::from_secs(8);
            let laps = Laps { finished: 4, time, whole_time, ..Laps::default() };
            assert_eq!(laps.mean_seconds(), mean);
        }
    }
}

//! A copy of the count on each thread, over and over.

use super::stopwatch::Stopwatch;
use super::timing::{AnswerCheck, check_sweep, once, pool};
use super::{Mode, Report};
use crate::error::MemoryUse;
use crate::{Count, Error, Options, Problem, Progress, Result, run};
use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

/// Progress is counted in this many parts of a point.
const POINT: u64 = 1 << 20;
const TICK: Duration = Duration::from_millis(10);

/// For each number of threads in `sweep`, repeats a single-threaded count of an empty board on
/// every thread for `duration`, or until each has finished one. Every answer is checked, as in
/// [`run()`](super::run). After each point `on_point` gets the report so far, which outlives a
/// cancellation.
///
/// The copies of the largest point share the memory limit equally. Those of the other points get no
/// more each, so that all do the same work.
///
/// ```
/// use std::time::Duration;
///
/// let options = queens::Options::default();
/// let report = queens::bench::rate(12, &[1, 2], Duration::from_millis(50), &options, |_| {})?;
/// assert!(report.wrong_count.is_none());
/// assert!(report.results[1].solutions_per_second > 0.0);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn rate(
    size: usize,
    sweep: &[usize],
    duration: Duration,
    options: &Options,
    mut on_point: impl FnMut(&Report),
) -> Result<Report> {
    check_sweep(sweep)?;
    if duration.is_zero() {
        return Err(Error::Invalid("a benchmark needs some time".into()));
    }
    let most_copies = sweep.iter().copied().fold(1, usize::max);
    let problem = Problem::new(size)?;
    let options_of_copy =
        Options { memory: options.memory / most_copies as u64, ..options.clone() };
    let progress = &options.progress;
    progress.begin(0, POINT * sweep.len() as u64);

    let mut stopwatch = Stopwatch::default();
    let mut answers = AnswerCheck::new(size);
    let first = Runner::new(&problem, &options_of_copy)?;
    let mut report = Report::new(Mode::Rate, size, first.count.engine()?, options)?;
    let lone_thread = pool(1, 1)?;
    lone_thread.install(|| first.check_memory(options_of_copy.memory, most_copies))?;
    answers.check(lone_thread.install(|| first.warm_up(&mut stopwatch, progress))?);

    let mut timings = Vec::new();
    for (&threads, earlier_points) in sweep.iter().zip(0..) {
        let on_tick = |share: f64| {
            progress.reach(earlier_points * POINT + (share * POINT as f64) as u64);
            progress.check()
        };
        progress.check()?;
        let laps = race(&problem, &options_of_copy, threads, duration, on_tick)?;
        laps.iter().flat_map(|laps| &laps.totals).for_each(|&total| answers.check(total));
        timings.push((threads, laps.iter().map(Laps::mean_seconds).collect()));
        report.update(&stopwatch, &answers, &timings);
        on_point(&report);
    }
    Ok(report)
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
    outcomes.into_iter().map(|it| it.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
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
    totals: BTreeSet<u128>,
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
        let progress = Progress::default();
        let options = Options { progress: progress.clone(), ..options.clone() };
        Ok(Self { count: Count::new(problem, &options)?, progress })
    }

    fn check_memory(&self, share: u64, copies: usize) -> Result<()> {
        let needed = match self.count.plan() {
            Ok(plan) => plan.memory(1),
            Err(Error::Memory { needed, .. }) => needed,
            Err(error) => return Err(error),
        };
        if needed > share {
            return Err(Error::Memory { what: MemoryUse::Copies(copies), needed, limit: share });
        }
        Ok(())
    }

    /// Counts once, for the figures that the report gives of a single count.
    fn warm_up(&self, stopwatch: &mut Stopwatch, caller: &Progress) -> Result<u128> {
        let tick = || {
            if caller.is_cancelled() {
                self.progress.cancel();
            }
        };
        Ok(run::watch(tick, || once(&self.count, stopwatch, &self.progress))?.0)
    }

    /// Counts from the start of the point until it is cancelled.
    fn repeat(&self, track: &Track) -> Result<Laps> {
        let started = track.start.wait();
        let mut laps = Laps::default();
        loop {
            match self.count.run() {
                Ok(counts) => laps.totals.insert(counts.total),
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

//! Handing numbered steps to the threads of a pool.
//!
//! Threads share a counter of the steps that are taken, and a meter of those that are done. Hundreds
//! of threads that wrote to both after every short step would mostly wait for each other. So a thread
//! takes short steps in runs, and reports them together. Long steps go one at a time.

use super::{Progress, in_parallel};
use crate::Result;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// About the longest that a run should take, and that finished steps should go unreported.
const LONGEST_RUN: Duration = Duration::from_millis(1);
/// A run has at most so many times the steps whose pace the thread knows.
const GROWTH: u64 = 4;

/// Runs `work` once for each thread, with an iterator that hands each step below `steps` to one of
/// them. A step is finished when its thread asks for the next.
pub(crate) fn share_out<T: Send>(
    steps: u64,
    progress: &Progress,
    work: impl Fn(&mut dyn Iterator<Item = u64>) -> T + Sync,
) -> Result<Vec<T>> {
    let taken = AtomicU64::new(0);
    let threads = rayon::current_num_threads().min(steps as usize);
    let results = in_parallel(threads, |_| {
        let mut share = Share::new(steps, threads as u64);
        let started = Instant::now();
        let next_step = || match progress.is_cancelled() {
            true => None,
            false => share.next_step(started.elapsed(), &taken, progress),
        };
        work(&mut std::iter::from_fn(next_step).fuse())
    });
    progress.check().map(|()| results)
}

/// One thread's part in the work.
struct Share {
    steps: u64,
    threads: u64,
    /// The steps that it has taken and not yet begun.
    run: Range<u64>,
    /// About how many steps will be left for all threads when this run ends.
    left: u64,
    begun: u64,
    reported: u64,
    reported_at: Duration,
}

impl Share {
    fn new(steps: u64, threads: u64) -> Self {
        let reported_at = Duration::ZERO;
        Self { steps, threads, run: 0..0, left: steps, begun: 0, reported: 0, reported_at }
    }

    /// The next step for a thread that has worked for `elapsed`, and has finished all that it began.
    fn next_step(
        &mut self,
        elapsed: Duration,
        taken: &AtomicU64,
        progress: &Progress,
    ) -> Option<u64> {
        let is_report_due = self.run.is_empty() || elapsed - self.reported_at >= LONGEST_RUN;
        if is_report_due && self.begun > self.reported {
            progress.advance(self.begun - self.reported);
            (self.reported, self.reported_at) = (self.begun, elapsed);
        }
        if self.run.is_empty() {
            let length = self.run_length(elapsed);
            let start = taken.fetch_add(length, Relaxed);
            self.run = start..self.steps.min(start + length);
            // Each of the other threads will take about as many meanwhile.
            self.left = self.steps.saturating_sub(start + length * self.threads);
        }
        let step = self.run.next()?;
        self.begun += 1;
        Some(step)
    }

    /// Runs shrink to single steps as the work runs out, so that all threads end together.
    fn run_length(&self, elapsed: Duration) -> u64 {
        let half_of_its_share = self.left / (2 * self.threads);
        let in_time = (self.begun as f64 * LONGEST_RUN.div_duration_f64(elapsed)) as u64;
        half_of_its_share.min(in_time).min(GROWTH * self.begun).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What became of some work on threads that take turns by a made-up clock.
    #[derive(Default)]
    struct Outcome {
        steps: Vec<u64>,
        /// How often a thread wrote to the counter, and to the meter.
        takings: u64,
        reports: u64,
        /// The most steps that one report had.
        largest_report: u64,
        end: Duration,
    }

    fn simulate(steps: u64, threads: u64, time_of: impl Fn(u64) -> Duration) -> Outcome {
        let (taken, progress) = (AtomicU64::new(0), Progress::default());
        progress.begin(0, steps);
        let done = || (progress.fraction() * steps as f64).round() as u64;
        let mut working: Vec<_> =
            (0..threads).map(|_| (Duration::ZERO, Share::new(steps, threads))).collect();
        let mut outcome = Outcome::default();
        while let Some(earliest) = (0..working.len()).min_by_key(|&thread| working[thread].0) {
            let (clock, share) = &mut working[earliest];
            let (taken_before, done_before) = (taken.load(Relaxed), done());
            let step = share.next_step(*clock, &taken, &progress);
            outcome.takings += u64::from(taken.load(Relaxed) > taken_before);
            outcome.reports += u64::from(done() > done_before);
            outcome.largest_report = outcome.largest_report.max(done() - done_before);
            match step {
                Some(step) => *clock += time_of(step),
                None => outcome.end = working.swap_remove(earliest).0,
            }
            outcome.steps.extend(step);
        }
        outcome.steps.sort_unstable();
        assert_eq!((&outcome.steps, done()), (&Vec::from_iter(0..steps), steps));
        outcome
    }

    #[test]
    fn many_threads_write_seldom_and_still_end_together() {
        // These are the tasks of `bench 18`.
        let (tasks, task) = (9307, Duration::from_micros(25));
        let outcome = simulate(tasks, 192, |_| task);
        assert!(outcome.takings < tasks / 3, "{}", outcome.takings);
        assert!(outcome.reports < tasks / 3, "{}", outcome.reports);
        assert_eq!(outcome.end, task * tasks.div_ceil(192) as u32);
    }

    #[test]
    fn long_steps_are_taken_and_reported_one_at_a_time() {
        let outcome = simulate(500, 4, |_| LONGEST_RUN);
        assert_eq!((outcome.takings, outcome.reports), (500 + 4, 500));
    }

    #[test]
    fn long_steps_in_a_run_are_still_reported_one_at_a_time() {
        let time_of = |step| if step == 0 { Duration::from_micros(1) } else { 9 * LONGEST_RUN };
        let outcome = simulate(100, 1, time_of);
        assert_eq!((outcome.takings, outcome.largest_report), (100 + 1 - 3, 1));
    }

    #[test]
    fn every_step_is_done_once_whatever_the_times() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let scale = 1 << random.u32(..24);
            let times: Vec<_> = (0..random.usize(1..400)).map(|_| random.u64(..=scale)).collect();
            let time_of = |step: u64| Duration::from_nanos(times[step as usize]);
            let outcome = simulate(times.len() as u64, random.u64(1..20), time_of);
            assert!(outcome.reports <= times.len() as u64);
        }
    }
}

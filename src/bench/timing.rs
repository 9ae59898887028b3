//! What both modes do: start threads, time a count and check its answer.

use super::stopwatch::Stopwatch;
use crate::run::{self, Schedule};
use crate::{Count, Error, Progress, Result, Shard};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::time::Instant;

/// Refuses a sweep with no points, or with a point of no threads.
pub(super) fn check_sweep(sweep: &[usize]) -> Result<()> {
    if sweep.is_empty() || sweep.contains(&0) {
        return Err(Error::Invalid("a benchmark needs at least one thread".into()));
    }
    Ok(())
}

/// A pool of `size` threads, for a point that has `threads` in all.
pub(super) fn pool(size: usize, threads: usize) -> Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(size).build().map_err(|cause| {
        Error::Limit(format!("cannot start {threads} threads: {cause}; ask for fewer"))
    })
}

/// One whole count, from planning to freeing the tables: its total and its seconds.
pub(super) fn once(
    count: &Count,
    stopwatch: &mut Stopwatch,
    progress: &Progress,
) -> Result<(u128, f64)> {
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

/// Checks answers against the published one, or where there is none against the first.
pub(super) struct AnswerCheck {
    pub expected: Option<u128>,
    pub wrong: Option<u128>,
}

impl AnswerCheck {
    pub fn new(size: usize) -> Self {
        Self { expected: published_total(size), wrong: None }
    }

    pub fn check(&mut self, total: u128) {
        if total != *self.expected.get_or_insert(total) {
            self.wrong = Some(total);
        }
    }
}

pub(super) fn published_total(size: usize) -> Option<u128> {
    let prefix = format!("{size},");
    let line = include_str!("published-counts.csv").lines().find_map(|it| it.strip_prefix(&prefix));
    line?.split(',').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_answer_among_right_ones_is_kept() {
        for (size, totals, wrong) in
            [(8, [92, 92, 92], None), (8, [96, 92, 92], Some(96)), (32, [4, 8, 4], Some(8))]
        {
            let mut answers = AnswerCheck::new(size);
            totals.into_iter().for_each(|total| answers.check(total));
            assert_eq!(answers.wrong, wrong);
        }
    }
}

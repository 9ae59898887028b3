//! The driver of counts: tasks in any order, on every thread of the caller's pool.

use super::{Plan, Progress, Schedule, Tally, in_parallel, lock, share_out};
use crate::Result;
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The steps of a schedule that are finished, and their sum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ledger {
    /// Every step before this one is finished.
    pub below: u64,
    /// So are these later ones.
    pub beyond: BTreeSet<u64>,
    pub tally: Tally,
}

impl Ledger {
    /// The number of steps that are finished.
    pub fn finished(&self) -> u64 {
        self.below + self.beyond.len() as u64
    }

    /// Those steps.
    pub fn steps(&self) -> impl Iterator<Item = u64> {
        (0..self.below).chain(self.beyond.iter().copied())
    }

    fn record(&mut self, step: u64, tally: Tally) {
        self.tally = self.tally + tally;
        self.beyond.insert(step);
        while self.beyond.remove(&self.below) {
            self.below += 1;
        }
    }
}

/// The sum of the scheduled tasks.
pub(crate) fn sum(plan: &dyn Plan, schedule: Schedule, progress: &Progress) -> Result<Tally> {
    set_up(plan, progress)?;
    progress.begin(0, schedule.steps);
    let parts = share_tasks(plan, schedule.steps, progress, |steps| {
        let mut worker = plan.worker();
        timed(|| steps.map(|step| worker(schedule.task(step))).sum())
    })?;
    Ok(parts.into_iter().sum())
}

/// Does the scheduled tasks that `ledger` lacks, and enters each as it finishes.
pub(crate) fn complete(
    plan: &dyn Plan,
    schedule: Schedule,
    progress: &Progress,
    ledger: &Mutex<Ledger>,
) -> Result<()> {
    let Ledger { below, beyond, .. } = lock(ledger).clone();
    let restored = below + beyond.len() as u64;
    progress.begin(restored, schedule.steps);
    if restored == schedule.steps {
        return Ok(());
    }
    set_up(plan, progress)?;
    progress.begin(restored, schedule.steps);
    let unfinished_before: Vec<_> =
        beyond.iter().zip(below..).map(|(step, done)| step - done).collect();
    share_tasks(plan, schedule.steps - restored, progress, |unfinished| {
        let mut worker = plan.worker();
        for nth in unfinished {
            let step =
                below + nth + unfinished_before.partition_point(|&before| before <= nth) as u64;
            let tally = timed(|| worker(schedule.task(step)));
            if !progress.is_cancelled() {
                lock(ledger).record(step, tally);
            }
        }
    })
    .map(drop)
}

fn timed(tasks: impl FnOnce() -> Tally) -> Tally {
    let started = Instant::now();
    let tally = tasks();
    Tally { time: started.elapsed(), ..tally }
}

/// Does a plan's set-up in parallel, and returns how long its jobs took together.
pub(crate) fn set_up(plan: &dyn Plan, progress: &Progress) -> Result<Duration> {
    let timed = |job: &dyn Fn()| {
        let started = Instant::now();
        progress.check().map(|()| job()).map(|()| started.elapsed())
    };
    let jobs = plan.set_up();
    in_parallel(jobs.len(), |index| timed(&jobs[index])).into_iter().sum()
}

/// As [`share_out`], but it stops and fails once the plan fails its own check.
pub(crate) fn share_tasks<T: Send>(
    plan: &dyn Plan,
    steps: u64,
    progress: &Progress,
    work: impl Fn(&mut dyn Iterator<Item = u64>) -> T + Sync,
) -> Result<Vec<T>> {
    let results =
        share_out(steps, progress, |steps| work(&mut steps.take_while(|_| plan.check().is_ok())));
    plan.check().and(results)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Shard, run::Worker};

    /// Each task is worth a base-4 digit of its own, so a sum shows how often each ran.
    struct Digits;

    impl Plan for Digits {
        fn tasks(&self) -> u64 {
            60
        }

        fn worker(&self) -> Worker<'_> {
            Box::new(|task| Tally { solutions: 1 << (2 * task), ..Tally::default() })
        }
    }

    #[test]
    fn a_resumed_sum_does_each_missing_task_once() {
        let (mut random, schedule) = (fastrand::Rng::with_seed(2), Schedule::new(60, Shard::WHOLE));
        for share in 0..=100 {
            let mut ledger = Ledger::default();
            for step in (0..60).filter(|_| random.u8(..100) < share) {
                ledger.record(step, Digits.worker()(schedule.task(step)));
            }
            let (ledger, progress) = (Mutex::new(ledger), Progress::default());
            complete(&Digits, schedule, &progress, &ledger).unwrap();
            let Ledger { below, beyond, tally } = ledger.into_inner().unwrap();
            assert_eq!((below, beyond.len(), tally.solutions), (60, 0, (1 << 120) / 3));
            assert_eq!(progress.fraction(), 1.0);
        }
    }
}

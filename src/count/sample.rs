//! Running random tasks of a plan for an estimate, within a time limit.

use crate::run::{self, Plan, Schedule, Tally};
use crate::{Error, Progress, Result, Shard};
use std::time::{Duration, Instant};

/// A task, or a piece of one, that was run.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub tally: Tally,
    pub seconds: f64,
    /// How many such pieces the task is worth.
    pub weight: f64,
}

pub(super) struct Survey<'a> {
    pub plan: &'a dyn Plan,
    /// The caller's handle.
    pub outer: &'a Progress,
    /// Its child, which the plan's tasks heed.
    pub inner: Progress,
}

impl Survey<'_> {
    /// Does the plan's set-up, and returns how long its jobs took together.
    pub fn set_up(&self, patience: Duration) -> Result<Duration> {
        self.or_refuse(patience, Error::SlowTables, || run::set_up(self.plan, &self.inner))
    }

    /// Runs random tasks for about `duration`: two at least, if the plan has them.
    pub fn sample(&self, duration: Duration, patience: Duration) -> Result<Vec<Sample>> {
        // From a random start, each step of the schedule is a uniformly random task.
        let schedule = Schedule::new(self.plan.tasks(), Shard::WHOLE);
        let offset = fastrand::u64(..schedule.steps.max(1));
        let started = Instant::now();
        self.outer.begin(0, duration.as_millis() as u64);
        // Every task that starts is finished: dropping the slow ones would bias the sample.
        let work = |steps: &mut dyn Iterator<Item = u64>| {
            let mut sampler = self.plan.sampler();
            let mut samples = Vec::new();
            for step in steps {
                let task_started = Instant::now();
                let (tally, weight) = sampler(schedule.task(offset + step));
                samples.push(Sample {
                    tally,
                    seconds: task_started.elapsed().as_secs_f64(),
                    weight,
                });
                if started.elapsed() >= duration && step >= 1 {
                    break;
                }
            }
            samples
        };
        let parts = self.or_refuse(patience, Error::SlowTasks, || {
            run::share_tasks(self.plan, schedule.steps, &self.inner, work)
        })?;
        Ok(parts.concat())
    }

    /// Does `work`, unless the caller cancels it or the patience runs out.
    fn or_refuse<T>(
        &self,
        patience: Duration,
        refusal: Error,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let started = Instant::now();
        let tick = || {
            self.outer.reach(started.elapsed().as_millis() as u64);
            if started.elapsed() > patience {
                self.inner.cancel();
            }
        };
        let outcome = run::watch(tick, work);
        self.outer.check()?;
        if self.inner.is_cancelled() { Err(refusal) } else { outcome }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Job, Worker};

    /// Nothing in this plan ends before it is cancelled.
    struct Endless(Progress);

    impl Endless {
        fn wait(&self) -> Tally {
            while !self.0.is_cancelled() {
                std::thread::sleep(Duration::from_millis(1));
            }
            Tally::default()
        }
    }

    impl Plan for Endless {
        fn tasks(&self) -> u64 {
            10
        }

        fn set_up(&self) -> Vec<Job<'_>> {
            vec![Box::new(|| _ = self.wait())]
        }

        fn worker(&self) -> Worker<'_> {
            Box::new(|_| self.wait())
        }
    }

    fn refusal(stage: impl Fn(&Survey) -> Option<Error>) -> String {
        let outer = Progress::default();
        let inner = outer.child();
        let plan = Endless(inner.clone());
        let error = stage(&Survey { plan: &plan, outer: &outer, inner });
        assert!(!outer.is_cancelled());
        error.unwrap().to_string()
    }

    #[test]
    fn what_takes_too_long_is_refused_with_the_reason() {
        assert!(
            refusal(|survey| survey.set_up(Duration::ZERO).err()).contains("too long to build")
        );
        assert!(
            refusal(|survey| survey.sample(Duration::ZERO, Duration::ZERO).err())
                .contains("too long to sample")
        );
    }
}

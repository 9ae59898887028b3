//! Timing the parts of a count, for the ceiling on its speed-up.

use crate::run::{Job, Plan, Worker};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Of a plan with more tasks than this, only every so many are timed.
const MAX_TIMED: u64 = 1 << 21;

/// Keeps the least nanoseconds that each part took in any run, which leaves out interruptions.
#[derive(Default)]
pub(super) struct Stopwatch {
    pub tasks: u64,
    serial: Option<Duration>,
    job_times: Vec<AtomicU64>,
    task_times: Vec<AtomicU64>,
}

/// A plan whose parts are timed.
pub(super) struct Timed<'a> {
    plan: &'a dyn Plan,
    stopwatch: &'a Stopwatch,
}

impl Stopwatch {
    pub fn time<'a>(&'a mut self, plan: &'a dyn Plan) -> Timed<'a> {
        self.tasks = plan.tasks();
        let (timed, never) = (self.tasks.div_ceil(self.spacing()), || AtomicU64::new(u64::MAX));
        self.task_times.resize_with(timed as usize, never);
        self.job_times.resize_with(plan.set_up().len(), never);
        Timed { plan, stopwatch: self }
    }

    /// For an engine that times its own tasks, and has no set-up.
    pub fn note_tasks(&mut self, times: impl ExactSizeIterator<Item = Duration>) {
        self.tasks = times.len() as u64;
        self.task_times.resize_with(times.len(), || AtomicU64::new(u64::MAX));
        for (least, time) in self.task_times.iter().zip(times) {
            least.fetch_min(time.as_nanos() as u64, Relaxed);
        }
    }

    pub fn note_serial(&mut self, time: Duration) {
        self.serial = Some(self.serial.map_or(time, |least| least.min(time)));
    }

    /// All of the work, over what would remain with a thread for every job and every task.
    pub fn max_speedup(&self) -> f64 {
        let serial = self.serial.unwrap_or_default().as_nanos().max(1) as f64;
        let (mut work, mut span) = (serial, serial);
        for (times, spacing) in [(&self.job_times, 1), (&self.task_times, self.spacing())] {
            let times = times.iter().map(|time| time.load(Relaxed) as f64);
            work += times.clone().sum::<f64>() * spacing as f64;
            span += times.fold(0.0, f64::max);
        }
        work / span
    }

    fn spacing(&self) -> u64 {
        self.tasks.div_ceil(MAX_TIMED).max(1)
    }
}

impl Plan for Timed<'_> {
    fn tasks(&self) -> u64 {
        self.plan.tasks()
    }

    fn set_up(&self) -> Vec<Job<'_>> {
        let jobs = self.plan.set_up().into_iter().zip(&self.stopwatch.job_times);
        jobs.map(|(job, least)| Box::new(move || timed(least, &job)) as _).collect()
    }

    fn check(&self) -> crate::Result<()> {
        self.plan.check()
    }

    fn worker(&self) -> Worker<'_> {
        let (mut worker, spacing) = (self.plan.worker(), self.stopwatch.spacing());
        Box::new(move |task| match task % spacing {
            0 => timed(&self.stopwatch.task_times[(task / spacing) as usize], || worker(task)),
            _ => worker(task),
        })
    }
}

fn timed<T>(least: &AtomicU64, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let output = work();
    least.fetch_min(started.elapsed().as_nanos() as u64, Relaxed);
    output
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ceiling_is_the_work_over_the_longest_chain() {
        let stopwatch = Stopwatch {
            tasks: 4,
            serial: Some(Duration::from_nanos(10)),
            job_times: [20, 30].map(AtomicU64::new).into(),
            task_times: [40, 60, 50, 40].map(AtomicU64::new).into(),
        };
        assert_eq!(stopwatch.max_speedup(), 250.0 / (10.0 + 30.0 + 60.0));
    }
}

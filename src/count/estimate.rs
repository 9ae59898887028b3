//! Projecting a count and its cost from a sample of its tasks.

use super::Count;
use crate::run::{self, Schedule, Tally};
use crate::{Error, Options, Progress, Result, Shard};
use serde::Serialize;
use std::time::{Duration, Instant};

/// How long after the sampling time its last tasks may still run.
const PATIENCE: Duration = Duration::from_secs(30);

/// What a count would give and cost. Each margin is half the width of a 95% confidence interval.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of the board.
    pub n: usize,
    /// The number of solutions.
    pub total: f64,
    /// The margin of `total`.
    pub total_margin: f64,
    /// The number of symmetry classes, if the count asks for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fundamental: Option<f64>,
    /// The margin of `fundamental`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fundamental_margin: Option<f64>,
    /// The time on one core, with the building of tables.
    pub core_seconds: f64,
    /// The margin of `core_seconds`.
    pub core_seconds_margin: f64,
    /// The time on `threads` threads of this machine.
    pub wall_seconds: f64,
    /// The margin of `wall_seconds`.
    pub wall_seconds_margin: f64,
    /// The threads of the caller's pool.
    pub threads: usize,
    /// A generous figure for the tables of that many threads.
    pub memory_bytes: u64,
    /// The tasks of the whole count.
    pub tasks: u64,
    /// The tasks that were run. If that is all of them, the margins are zero.
    pub sampled_tasks: u64,
}

impl Count {
    /// Does the set-up, then runs a random sample of the tasks for about `duration`.
    ///
    /// ```
    /// # use queens::{Count, Options, Problem};
    /// # use std::time::Duration;
    /// let count = Count::new(&Problem::new(24)?, &Options::default())?;
    /// let estimate = count.estimate(Duration::from_millis(100))?;
    /// assert!(estimate.sampled_tasks < estimate.tasks);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn estimate(&self, duration: Duration) -> Result<Estimate> {
        // The tasks get a handle of their own, so that giving up on them leaves the caller's alone.
        let (outer, inner) = (&self.options.progress, Progress::default());
        let options = Options { progress: inner.clone(), ..self.options.clone() };
        let started = Instant::now();
        let plan = Count { options, ..self.clone() }.plan()?;
        let set_up = started.elapsed() + run::set_up(&*plan, outer)?;

        // From a random start, each step of the schedule is a uniformly random task.
        let schedule = Schedule::new(plan.tasks(), Shard::WHOLE);
        let offset = fastrand::u64(..schedule.steps.max(1));
        let started = Instant::now();
        outer.begin(0, duration.as_millis() as u64);
        let tick = || {
            outer.reach(started.elapsed().as_millis() as u64);
            if outer.is_cancelled() || started.elapsed() > duration.saturating_add(PATIENCE) {
                inner.cancel();
            }
        };
        // Every task that starts is finished: dropping the slow ones would bias the sample.
        let sample = |steps: &mut dyn Iterator<Item = u64>| {
            let (mut worker, mut samples) = (plan.worker(), Vec::new());
            for step in steps {
                let task_started = Instant::now();
                let tally = worker(schedule.task(offset + step));
                samples.push((tally, task_started.elapsed().as_secs_f64()));
                if started.elapsed() >= duration && step >= 1 {
                    break;
                }
            }
            samples
        };
        let samples = run::watch(tick, || run::share_out(schedule.steps, &inner, sample));
        outer.check()?;
        if inner.is_cancelled() {
            let message = "the tasks of this count are too long to sample; on an empty board, \
                           use --engine split and no more --threads than cores";
            return Err(Error::Limit(message.into()));
        }
        let threads = rayon::current_num_threads();
        Ok(self.project(&samples?.concat(), plan.tasks(), set_up, plan.memory(threads)))
    }

    fn project(
        &self,
        samples: &[(Tally, f64)],
        tasks: u64,
        set_up: Duration,
        memory: u64,
    ) -> Estimate {
        let project = |value: &dyn Fn(&(Tally, f64)) -> f64| {
            project_sum(&samples.iter().map(value).collect::<Vec<_>>(), tasks)
        };
        let (total, total_margin) = project(&|(tally, _)| tally.solutions as f64);
        let classes = self.fundamental.then(|| {
            project(&|(tally, _)| match self.problem.size() {
                _ if self.problem.is_puzzle() => tally.classes as f64,
                1 => tally.solutions as f64,
                _ => (tally.solutions + tally.half_turn + 2 * tally.quarter_turn) as f64 / 8.0,
            })
        });
        // Threads beyond the cores only take turns, which stretches the time of every task.
        let threads = rayon::current_num_threads();
        let cores =
            std::thread::available_parallelism().map_or(threads, |it| it.get().min(threads));
        let (seconds, margin) = project(&|&(_, seconds)| seconds / threads as f64);
        let wall_seconds = seconds + set_up.as_secs_f64() / threads as f64;
        Estimate {
            n: self.problem.size(),
            total,
            total_margin,
            fundamental: classes.map(|(classes, _)| classes),
            fundamental_margin: classes.map(|(_, margin)| margin),
            core_seconds: wall_seconds * cores as f64,
            core_seconds_margin: margin * cores as f64,
            wall_seconds,
            wall_seconds_margin: margin,
            threads,
            memory_bytes: memory,
            tasks,
            sampled_tasks: samples.len() as u64,
        }
    }
}

/// The sum over a population, and its margin, from a sample of two or more without replacement.
fn project_sum(sample: &[f64], population: u64) -> (f64, f64) {
    let (size, population, sum) = (sample.len() as f64, population as f64, sample.iter().sum());
    if size == population {
        return (sum, 0.0);
    }
    let mean = sum / size;
    let variance = sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (size - 1.0);
    let error = (variance / size * (1.0 - size / population)).sqrt();
    (mean * population, student_t(size - 1.0) * error * population)
}

/// The 97.5th percentile of Student's t, to within 3%.
fn student_t(freedom: f64) -> f64 {
    1.96 + 2.4 / freedom + 8.3 / freedom.powi(3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_percentile_matches_the_tables() {
        for (freedom, table) in
            [(1.0, 12.706), (2.0, 4.303), (3.0, 3.182), (9.0, 2.262), (1e3, 1.962)]
        {
            assert!((student_t(freedom) / table - 1.0).abs() < 0.04, "{freedom}");
        }
    }

    #[test]
    fn margins_hold_the_sum_nineteen_times_in_twenty() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut population: Vec<_> = (0..400).map(|_| random.f64()).collect();
        let sum: f64 = population.iter().sum();
        let holds = |_: &u32| {
            random.shuffle(&mut population);
            let (estimate, margin) = project_sum(&population[..100], 400);
            (estimate - sum).abs() <= margin
        };
        assert!((1860..1940).contains(&(0..2000).filter(holds).count()));
    }
}

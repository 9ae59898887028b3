//! Projecting a count and its cost from a sample of its tasks.

use super::Count;
use super::sample::{Sample, Survey};
use crate::error::Capability;
use crate::run::Tally;
use crate::{Engine, Result};
use serde::Serialize;
use std::time::{Duration, Instant};

/// How long the set-up may take, unless the sample is to take longer.
const SET_UP_PATIENCE: Duration = Duration::from_secs(15);
/// How long after the sampling time its last tasks may still run. At N = 32 one can take seconds.
const TASK_PATIENCE: Duration = Duration::from_secs(30);

/// What a count would give and cost. Each margin is half the width of a 95% confidence interval.
///
/// ```
/// # use queens::{Count, Options, Problem};
/// # use std::time::Duration;
/// // A small count ends within the time, so its estimate is exact.
/// let count = Count::new(&Problem::new(8)?, &Options::default())?;
/// let estimate = count.estimate(Duration::from_secs(10))?;
/// assert_eq!((estimate.total, estimate.total_margin), (92.0, 0.0));
/// # Ok::<(), queens::Error>(())
/// ```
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
    /// The tasks that were run, whole or in part. If all were run whole, the margins are zero.
    pub sampled_tasks: u64,
}

impl Count {
    /// Does the set-up, then runs a random sample of the tasks for about `duration`. Fails if
    /// the set-up takes over 15 seconds and over `duration`, or the sample 30 seconds too long.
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
        if self.options.engine == Engine::Recursive {
            return Err(Engine::Recursive.lacks(Capability::Estimates));
        }
        // The tasks get a handle of their own, so that giving up on them leaves the caller's alone.
        let inner = self.options.progress.child();
        let options = self.options.with_progress(inner.clone());
        let started = Instant::now();
        let plan = Count { options, ..self.clone() }.plan()?;
        let survey = Survey { plan: &*plan, outer: &self.options.progress, inner };
        let set_up = started.elapsed() + survey.set_up(SET_UP_PATIENCE.max(duration))?;
        let samples = survey.sample(duration, duration.saturating_add(TASK_PATIENCE))?;
        let memory = plan.memory(rayon::current_num_threads());
        Ok(self.project(&samples, plan.tasks(), set_up, memory))
    }

    fn project(&self, samples: &[Sample], tasks: u64, set_up: Duration, memory: u64) -> Estimate {
        let whole = samples.iter().all(|sample| sample.weight == 1.0);
        let project = |value: &dyn Fn(&Tally, f64) -> f64| {
            let values =
                samples.iter().map(|sample| sample.weight * value(&sample.tally, sample.seconds));
            project_sum(&values.collect::<Vec<_>>(), tasks, whole)
        };
        let (total, total_margin) = project(&|tally, _| tally.solutions as f64);
        let classes = self.fundamental.then(|| {
            project(&|tally, _| match self.problem.size() {
                _ if self.problem.is_puzzle() => tally.classes as f64,
                1 => tally.solutions as f64,
                _ => (tally.solutions + tally.half_turn + 2 * tally.quarter_turn) as f64 / 8.0,
            })
        });
        // Threads beyond the cores only take turns, which stretches the time of every task.
        let threads = rayon::current_num_threads();
        let cores = crate::system::cores().min(threads);
        let (seconds, margin) = project(&|_, seconds| seconds / threads as f64);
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
/// Values that are not `exact` are estimates themselves, and stay uncertain once all are drawn.
fn project_sum(sample: &[f64], population: u64, exact: bool) -> (f64, f64) {
    let size = sample.len() as f64;
    let population = population as f64;
    // `sum` would start from −0, which prints with its sign.
    let sum = sample.iter().fold(0.0, |sum, value| sum + value);
    if size == population && exact {
        return (sum, 0.0);
    }
    let mean = sum / size;
    let variance = sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (size - 1.0);
    let unknown_share = if exact { 1.0 - size / population } else { 1.0 };
    let error = (variance / size * unknown_share).sqrt();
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
            let (estimate, margin) = project_sum(&population[..100], 400, true);
            (estimate - sum).abs() <= margin
        };
        assert!((1860..1940).contains(&(0..2000).filter(holds).count()));
    }
}

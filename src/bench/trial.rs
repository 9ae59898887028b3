//! What both modes do for each engine: time counts, check their answers and keep the report.

use super::answers::AnswerCheck;
use super::point::{self, Mode, Timing};
use super::report::Report;
use super::stopwatch::Stopwatch;
use crate::run::{self, Schedule};
use crate::{Count, Engine, Error, Options, Problem, Progress, Result, Shard};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::time::{Duration, Instant};

/// All that is measured of one engine.
pub(super) struct Trial {
    pub problem: Problem,
    pub options: Options,
    pub answers: AnswerCheck,
    stopwatch: Stopwatch,
    timings: Vec<Timing>,
    report: Report,
}

impl Trial {
    /// A trial of each engine. Fails if there is none, or if the sweep has no threads.
    pub fn of_each(
        mode: Mode,
        size: usize,
        engines: &[Engine],
        sweep: &[usize],
        options: &Options,
    ) -> Result<Vec<Self>> {
        if sweep.is_empty() || sweep.contains(&0) {
            return Err(Error::Invalid("a benchmark needs at least one thread".into()));
        }
        if engines.is_empty() {
            return Err(Error::Invalid("a benchmark needs at least one engine".into()));
        }
        let problem = Problem::new(size)?;
        let mut trials: Vec<Self> = Vec::new();
        for &asked in engines {
            let options = Options { engine: asked, ..options.clone() };
            let engine = Count::new(&problem, &options)?.engine()?;
            if trials.iter().all(|earlier| earlier.options.engine != engine) {
                let options = Options { engine, ..options };
                trials.push(Self {
                    problem: problem.clone(),
                    answers: AnswerCheck::new(size),
                    stopwatch: Stopwatch::default(),
                    timings: sweep.iter().map(|&threads| Timing::new(threads)).collect(),
                    report: Report::new(mode, size, &options)?,
                    options,
                });
            }
        }
        Ok(trials)
    }

    /// One whole count on the caller's pool, from planning to freeing the tables.
    pub fn time_a_count(&mut self, progress: Progress) -> Result<Duration> {
        let count = Count::new(&self.problem, &self.options.with_progress(progress.clone()))?;
        let started = Instant::now();
        if self.options.engine == Engine::Recursive {
            let tasks = count.recursive().count(false)?;
            let time = started.elapsed();
            self.stopwatch.note_tasks(tasks.iter().map(|task| task.time));
            self.answers.check(tasks.iter().map(|task| task.solutions).sum());
            return Ok(time);
        }
        let plan = count.plan()?;
        let planning = started.elapsed();
        let timed = self.stopwatch.time(&*plan);

        let parallel_started = Instant::now();
        let tally = run::sum(&timed, Schedule::new(plan.tasks(), Shard::WHOLE), &progress)?;
        let parallel = parallel_started.elapsed();
        drop(plan);
        let serial = planning + parallel_started.elapsed() - parallel;
        self.stopwatch.note_serial(serial);
        self.answers.check(tally.solutions);
        Ok(serial + parallel)
    }

    /// Adds runs to the point with this index in the sweep.
    pub fn record(&mut self, point: usize, seconds: impl IntoIterator<Item = f64>) {
        self.timings[point].seconds.extend(seconds);
        let report = &mut self.report;
        report.tasks = self.stopwatch.tasks;
        report.max_speedup = self.stopwatch.max_speedup();
        report.total = self.answers.expected.unwrap_or_default();
        report.wrong_count = self.answers.wrong;
        report.results = point::points(report.mode, &self.timings, report.total);
    }
}

/// The reports that have a point so far.
pub(super) fn reports(trials: &[Trial]) -> Vec<Report> {
    let reports = trials.iter().map(|trial| &trial.report);
    reports.filter(|report| !report.results.is_empty()).cloned().collect()
}

/// A pool of `size` threads that have all started, for a point that has `threads` in all.
pub(super) fn pool(size: usize, threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(size).build().map_err(|cause| {
        Error::Limit(format!("cannot start {threads} threads: {cause}; ask for fewer"))
    })?;
    pool.broadcast(|_| ());
    Ok(pool)
}

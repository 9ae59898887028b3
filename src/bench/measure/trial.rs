//! What both modes do for each report: time counts, check their answers and keep the figures.

use super::Benchmark;
use super::benchmark::physical_cores;
use super::ceiling::Ceiling;
use super::logbook::Logbook;
use super::threads::Threads;
use super::timing::{self, Run, Timing};
use crate::bench::answers::AnswerCheck;
use crate::bench::timeline::{Part, Timeline};
use crate::bench::{Mode, Report, notes};
use crate::run::{self, Schedule};
use crate::system::topology::Topology;
use crate::system::{self, machine, processors};
use crate::{Count, Engine, Error, Options, Problem, Progress, Result, Shard, Simd};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

/// All that is measured of one engine at one task depth.
pub(super) struct Trial {
    pub problem: Problem,
    pub options: Options,
    pub answers: AnswerCheck,
    /// One for each point of the sweep.
    pub timings: Vec<Timing>,
    /// The notes that do not follow from the points.
    pub notes: Vec<String>,
    ceiling: Ceiling,
    report: Report,
}

/// A trial for each report of a benchmark, and the threads that they run on. Fails if there is none,
/// or if the sweep has no threads.
pub(super) fn prepare(benchmark: &Benchmark, mode: Mode) -> Result<(Vec<Trial>, Threads)> {
    let Benchmark { sweep, .. } = benchmark;
    if sweep.is_empty() || sweep.contains(&0) {
        return Err(Error::Invalid("a benchmark needs at least one thread".into()));
    }
    let problem = Problem::new(benchmark.size)?;
    let topology = Topology::here();
    let threads = Threads::new(benchmark.pin, topology.as_ref())?;
    let blank = blank_report(benchmark, mode, topology.as_ref());
    let timing = |&count: &usize| Timing {
        threads: count,
        pinned_cpus: threads.cpus(count),
        ..Timing::default()
    };
    let mut trials = Vec::new();
    for (engine, task_depth) in methods(benchmark, &problem)? {
        let simd = if engine == Engine::Recursive { Simd::Scalar } else { benchmark.options.simd };
        let simd = simd.resolve()?.to_string();
        trials.push(Trial {
            problem: problem.clone(),
            options: Options {
                engine,
                task_depth: task_depth.unwrap_or(1),
                ..benchmark.options.clone()
            },
            answers: AnswerCheck::new(benchmark.size),
            timings: sweep.iter().map(timing).collect(),
            notes: Vec::new(),
            ceiling: Ceiling::default(),
            report: Report { engine: engine.to_string(), simd, task_depth, ..blank.clone() },
        });
    }
    if trials.is_empty() {
        return Err(Error::Invalid("a benchmark needs at least one engine".into()));
    }
    Ok((trials, threads))
}

/// The different engines that a benchmark means, and for the recursive one its different depths.
fn methods(benchmark: &Benchmark, problem: &Problem) -> Result<Vec<(Engine, Option<usize>)>> {
    let mut methods = Vec::new();
    for &asked in &benchmark.engines {
        let options = Options { engine: asked, ..benchmark.options.clone() };
        let engine = Count::new(problem, &options)?.engine()?;
        let depths = benchmark.task_depths.iter().map(|&depth| depth.clamp(1, benchmark.size));
        let depths =
            if engine == Engine::Recursive { depths.map(Some).collect() } else { vec![None] };
        for depth in depths {
            if !methods.contains(&(engine, depth)) {
                methods.push((engine, depth));
            }
        }
    }
    Ok(methods)
}

/// What all reports of a benchmark say of it and of this machine.
fn blank_report(benchmark: &Benchmark, mode: Mode, topology: Option<&Topology>) -> Report {
    Report {
        n: benchmark.size,
        cpu: machine::processor_name(),
        cores: system::cores(),
        version: env!("CARGO_PKG_VERSION").into(),
        mode,
        memory: benchmark.options.memory,
        label: benchmark.label.clone(),
        date: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
        os: machine::operating_system(),
        cpus: processors::allowed().map(|cpus| processors::as_ranges(&cpus)),
        physical_cores: physical_cores(topology),
        numa_nodes: topology.map(Topology::numa_nodes),
        total_memory: machine::total_memory(),
        caches: topology.map(Topology::caches).filter(|caches| !caches.is_empty()),
        pinned: Some(benchmark.pin),
        ..Report::default()
    }
}

impl Trial {
    /// Counts on the caller's pool, once and then again until the counts have taken `least_time`.
    /// With the run comes the timeline of its last count.
    pub fn time_a_run(
        &mut self,
        least_time: Duration,
        progress: Progress,
    ) -> Result<(Run, Timeline)> {
        let count = Count::new(&self.problem, &self.options.with_progress(progress.clone()))?;
        let logbook = Logbook::new();
        let (mut time, mut repeats) = (Duration::ZERO, 0);
        let last_count = loop {
            let start = Instant::now();
            let solutions = self.count_once(&count, &logbook, &progress)?;
            let end = Instant::now();
            self.answers.check(solutions);
            time += end - start;
            repeats += 1;
            if time >= least_time {
                break start..end;
            }
        };
        let log = logbook.close();
        log.lanes.iter().flatten().for_each(|span| self.ceiling.note(span.part, span.length()));
        let [seconds, work, processor] =
            [time.as_secs_f64(), log.work, log.processor].map(|sum| sum / repeats as f64);
        Ok((Run { seconds, work, processor, repeats }, Timeline::new(last_count, log.lanes)))
    }

    /// One whole count, from planning to freeing the tables.
    fn count_once(&self, count: &Count, logbook: &Logbook, progress: &Progress) -> Result<u128> {
        if self.options.engine == Engine::Recursive {
            let (engine, tasks) = logbook.note(Part::Planning, || {
                let engine = count.recursive();
                engine.tasks().map(|tasks| (engine, tasks))
            })?;
            let parts = engine.in_parallel(tasks, |(index, task)| {
                logbook.note(Part::Task(index as u64), || engine.count_from(task, false).solutions)
            })?;
            return Ok(parts.iter().sum());
        }
        let plan = logbook.note(Part::Planning, || count.plan())?;
        let schedule = Schedule::new(plan.tasks(), Shard::WHOLE);
        let tally = run::sum(&logbook.following(&*plan), schedule, progress)?;
        logbook.note(Part::Freeing, || drop(plan));
        Ok(tally.solutions)
    }

    pub fn keep_timeline(&mut self, timeline: Timeline) {
        self.report.timeline = Some(Arc::new(timeline));
    }

    /// Brings the report up to date with the timings.
    pub fn update_report(&mut self) {
        let report = &mut self.report;
        report.tasks = self.ceiling.tasks();
        report.max_speedup = self.ceiling.max_speedup();
        report.total = self.answers.expected.unwrap_or_default();
        report.wrong_count = self.answers.wrong;
        report.results = timing::points(report.mode, &self.timings, report.total);
        report.fill_in_derived();
        report.notes = Some([notes::of(report), self.notes.clone()].concat());
    }
}

/// The reports that have a point so far.
pub(super) fn reports(trials: &[Trial]) -> Vec<Report> {
    let reports = trials.iter().map(|trial| &trial.report);
    reports.filter(|report| !report.results.is_empty()).cloned().collect()
}

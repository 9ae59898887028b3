//! Noting what each thread works on and when, and how long it waits for a processor meanwhile.
//!
//! The wall clock is read around every part of a count. A thread's own clock costs a system call,
//! so it is read only after a pause and then now and again. It never covers a pause, in which an
//! idle rayon worker spins.

use crate::bench::timeline::{Part, Span};
use crate::run::{Job, Plan, Worker, lock};
use crate::system::clocks::{Clocks, processor_seconds};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A thread that is this long between two parts has been idle.
const PAUSE: Duration = Duration::from_micros(20);
/// How often a working thread reads its own clock. A part in which it loses the processor for a
/// turn lasts longer than this, so that part ends with a reading.
const READING_INTERVAL: Duration = Duration::from_micros(500);

/// The record of one run. It is made and used on the run's pool.
pub(super) struct Logbook {
    lanes: Vec<Mutex<Lane>>,
}

/// What one thread has done. The alignment keeps two threads from writing to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct Lane {
    spans: Vec<Span>,
    last_reading: Option<Clocks>,
    /// The seconds within the spans in which the thread did not run.
    waited: f64,
}

impl Lane {
    fn begin(&mut self) -> Instant {
        let start = Instant::now();
        if self.spans.last().is_none_or(|last| start - last.end > PAUSE) {
            self.last_reading = Some(Clocks::start(start));
        }
        start
    }

    fn end(&mut self, part: Part, start: Instant) {
        let mut end = Instant::now();
        if let Some(clocks) = &mut self.last_reading
            && end - clocks.wall > READING_INTERVAL
        {
            self.waited += clocks.lap();
            end = clocks.wall;
        }
        self.spans.push(Span { part, start, end });
    }
}

/// All that a logbook holds.
pub(super) struct Log {
    /// For each thread, its spans in order.
    pub lanes: Vec<Vec<Span>>,
    /// The seconds of all the spans.
    pub work: f64,
    /// The processor time in those.
    pub processor: f64,
}

impl Logbook {
    pub fn new() -> Self {
        Self { lanes: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect() }
    }

    /// Does one part of a count, which must not hand work to other threads.
    pub fn note<T>(&self, part: Part, work: impl FnOnce() -> T) -> T {
        let mut lane = lock(&self.lanes[rayon::current_thread_index().unwrap_or(0)]);
        let start = lane.begin();
        let output = work();
        lane.end(part, start);
        output
    }

    /// `plan`, with its tables and tasks noted here.
    pub fn following<'a>(&'a self, plan: &'a dyn Plan) -> impl Plan + 'a {
        Followed { plan, logbook: self }
    }

    pub fn close(self) -> Log {
        let mut log = Log { lanes: Vec::new(), work: 0.0, processor: 0.0 };
        for lane in &self.lanes {
            let Lane { spans, waited, .. } = std::mem::take(&mut *lock(lane));
            let work = spans.iter().map(Span::length).sum::<Duration>().as_secs_f64();
            log.work += work;
            log.processor += processor_seconds(work, waited);
            log.lanes.push(spans);
        }
        log
    }
}

struct Followed<'a> {
    plan: &'a dyn Plan,
    logbook: &'a Logbook,
}

impl Plan for Followed<'_> {
    fn tasks(&self) -> u64 {
        self.plan.tasks()
    }

    fn set_up(&self) -> Vec<Job<'_>> {
        let jobs = self.plan.set_up().into_iter().zip(0..);
        jobs.map(|(job, index)| Box::new(move || self.logbook.note(Part::Table(index), &job)) as _)
            .collect()
    }

    fn check(&self) -> crate::Result<()> {
        self.plan.check()
    }

    fn worker(&self) -> Worker<'_> {
        let mut worker = self.plan.worker();
        Box::new(move |task| self.logbook.note(Part::Task(task), || worker(task)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_does_not_run_has_work_but_no_processor_time() {
        let nap = Duration::from_millis(200);
        let logbook = Logbook::new();
        logbook.note(Part::Task(7), || std::thread::sleep(nap));
        let log = logbook.close();
        assert!(log.work >= nap.as_secs_f64() && log.processor < log.work / 2.0);
        assert!(matches!(log.lanes.concat()[..], [Span { part: Part::Task(7), .. }]));
    }
}

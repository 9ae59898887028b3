//! Which thread did which part of a count, and when.

use std::ops::Range;
use std::time::{Duration, Instant};

/// A piece of a count that one thread does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Planning,
    Table(u64),
    Task(u64),
    Freeing,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub part: Part,
    pub start: Instant,
    pub end: Instant,
}

impl Span {
    pub fn length(&self) -> Duration {
        self.end - self.start
    }
}

/// The parts of one count.
#[derive(Debug)]
pub(super) struct Timeline {
    count: Range<Instant>,
    lanes: Vec<Vec<Span>>,
}

impl Timeline {
    /// `lanes` has the spans of each thread in order. Those of earlier counts are dropped.
    pub fn new(count: Range<Instant>, mut lanes: Vec<Vec<Span>>) -> Self {
        lanes.iter_mut().for_each(|lane| lane.retain(|span| span.start >= count.start));
        Self { count, lanes }
    }

    pub fn threads(&self) -> usize {
        self.lanes.len()
    }

    /// How long the count took, which is more than no time even on a coarse clock.
    pub fn seconds(&self) -> f64 {
        (self.count.end - self.count.start).max(Duration::from_nanos(1)).as_secs_f64()
    }

    /// The parts that one thread did, each with its seconds from the count's start.
    pub fn lane(&self, thread: usize) -> impl Iterator<Item = (Part, Range<f64>)> {
        let seconds = |moment: Instant| (moment - self.count.start).as_secs_f64();
        let spans = self.lanes[thread].iter();
        spans.map(move |span| (span.part, seconds(span.start)..seconds(span.end)))
    }
}

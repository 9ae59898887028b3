//! What one line of a chart shows, and the pen that tells it from the others.

use crate::format::picture::axes::{BLUE, Pen};
use crate::format::picture::shape::Attribute::{self, Dashes};
use crate::format::picture::shape::{Colour, INK};

const LINES: [&[Attribute]; 3] = [
    &[Attribute::width(2.5)],
    &[Attribute::width(2.5), Dashes(9, 7)],
    &[Attribute::width(2.5), Dashes(1, 6)],
];
/// Colours dark enough for lettering, each with a marker of its own.
const MARKS: [(Colour, &str); 12] = [
    (BLUE, Pen::MAIN.marker),
    (Colour(0xc2500a), "M-5-5h10v10h-10z"),
    (Colour(0x12805c), "M0-7.5L7 5H-7z"),
    (Colour(0xa8307f), "M0-7.5L7.5 0L0 7.5L-7.5 0z"),
    (INK, "M0 7.5L7-5H-7z"),
    (Colour(0x8f6b00), "M-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z"),
    (Colour(0x6a45c2), "M-4-7L0-3L4-7L7-4L3 0L7 4L4 7L0 3L-4 7L-7 4L-3 0L-7-4z"),
    (Colour(0xc41a3a), "M0-8.5L2.2-3L8-2.6L3.6 1.2L5 7L0 3.8L-5 7L-3.6 1.2L-8-2.6L-2.2-3z"),
    (Colour(0x0a7f96), "M-7 0a7 7 0 0 0 14 0a7 7 0 0 0-14 0zM-4 0a4 4 0 0 1 8 0a4 4 0 0 1-8 0z"),
    (Colour(0x5f7512), "M-6-6h12v12h-12zM-3.5-3.5v7h7v-7z"),
    (Colour(0x7a4a32), "M-6-7H6L-6 7H6z"),
    (Colour(0x5c6470), "M-2.5-8h5v16h-5z"),
];

pub(super) const MOST_SERIES: usize = MARKS.len();

pub(super) const IDEAL: Pen =
    Pen { colour: Colour(0x8b929c), line: &[Attribute::width(2.0), Dashes(6, 7)], marker: "" };
/// A ring around the marker of a point.
pub(super) const DISTURBED: Pen = Pen {
    colour: Colour(0xe01010),
    line: &[],
    marker: "M-13 0a13 13 0 0 0 26 0a13 13 0 0 0-26 0zM-11 0a11 11 0 0 1 22 0a11 11 0 0 1-22 0z",
};

/// One engine on one machine.
pub struct Series {
    /// What a panel of its own is called.
    pub title: String,
    /// The two lines of its entry in the key.
    pub name: String,
    pub details: String,
    /// The speed-up that no number of threads can pass.
    pub ceiling: Option<f64>,
    /// In order of threads. There is at least one.
    pub samples: Vec<Sample>,
}

/// What was measured on one number of threads.
pub struct Sample {
    pub threads: usize,
    pub seconds: Measure,
    /// Over the series' first sample.
    pub speedup: Measure,
    /// Solutions a second.
    pub score: f64,
    /// How busy the threads were, their share of a processor and the speed of the cores, if known.
    pub factors: Option<[f64; 3]>,
    pub is_disturbed: bool,
    /// The score in each second, if the threads ran for a set time.
    pub by_second: Vec<f64>,
}

/// A typical value, with the least and the greatest.
#[derive(Clone, Copy)]
pub struct Measure {
    pub value: f64,
    pub range: [f64; 2],
}

impl Measure {
    pub(super) fn exact(value: f64) -> Self {
        Self { value, range: [value; 2] }
    }

    pub(super) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { value: change(self.value), range: self.range.map(change) }
    }

    pub(super) fn all(self) -> [f64; 3] {
        [self.value, self.range[0], self.range[1]]
    }
}

impl Series {
    pub(super) fn best_score(&self) -> f64 {
        self.samples.iter().map(|sample| sample.score).fold(0.0, f64::max)
    }

    /// The speed-up that `sample` would have if no thread ever waited.
    pub(super) fn ideal_speedup(&self, sample: &Sample) -> f64 {
        sample.threads as f64 / self.samples[0].threads as f64
    }
}

pub(super) fn pen(rank: usize) -> Pen {
    let (colour, marker) = MARKS[rank];
    Pen { colour, line: LINES[rank % LINES.len()], marker }
}

//! The figures of one number of threads, from the times of its runs.

use serde::{Deserialize, Serialize};
use std::fmt;

/// How the threads of a benchmark work. It prints as `speed` or `rate`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// They share one count.
    #[default]
    Speed,
    /// Each repeats a count of its own.
    Rate,
}

impl Mode {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Speed => "the threads share one count",
            Self::Rate => "a copy of the count on each thread",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Speed => "speed",
            Self::Rate => "rate",
        })
    }
}

/// The timings on one number of threads. In [`Mode::Rate`], each copy's mean count is one run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// The number of threads.
    pub threads: usize,
    /// The median run.
    pub median_seconds: f64,
    /// The fastest run.
    pub min_seconds: f64,
    /// The slowest run.
    pub max_seconds: f64,
    /// The speed over that of the point with the fewest threads.
    pub speedup: f64,
    /// The speed-up over the ideal one, which is in proportion to the threads.
    pub efficiency: f64,
    /// The total over the median run, or in [`Mode::Rate`] the sum of the copies' rates.
    pub solutions_per_second: f64,
    /// The share of the work that would have to be serial to explain the speed-up, by Karp and
    /// Flatt's measure. The point with the fewest threads has none.
    #[serde(default)]
    pub serial_fraction: Option<f64>,
    /// The time of each run, in the order that they ran. Only JSON keeps these.
    #[serde(default)]
    pub seconds: Vec<f64>,
}

/// A number of threads, and the seconds of each of its runs.
pub(super) struct Timing {
    threads: usize,
    pub seconds: Vec<f64>,
}

impl Timing {
    pub fn new(threads: usize) -> Self {
        Self { threads, seconds: Vec::new() }
    }

    fn sorted(&self) -> Vec<f64> {
        let mut seconds = self.seconds.clone();
        seconds.sort_by(f64::total_cmp);
        seconds
    }

    fn median(&self) -> f64 {
        let sorted = self.sorted();
        (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
    }

    fn counts_per_second(&self, mode: Mode) -> f64 {
        match mode {
            Mode::Speed => self.median().recip(),
            Mode::Rate => self.seconds.iter().map(|seconds| seconds.recip()).sum(),
        }
    }
}

/// A point for each timing that has a run. Each run finds `total` solutions.
pub(super) fn points(mode: Mode, timings: &[Timing], total: u128) -> Vec<Point> {
    let timed = timings.iter().filter(|timing| !timing.seconds.is_empty());
    let Some(baseline) = timed.clone().min_by_key(|timing| timing.threads) else {
        return Vec::new();
    };
    let point = |timing: &Timing| {
        let sorted = timing.sorted();
        let pace = timing.counts_per_second(mode);
        let speedup = pace / baseline.counts_per_second(mode);
        Point {
            threads: timing.threads,
            median_seconds: timing.median(),
            min_seconds: sorted[0],
            max_seconds: sorted[sorted.len() - 1],
            speedup,
            efficiency: speedup * baseline.threads as f64 / timing.threads as f64,
            solutions_per_second: total as f64 * pace,
            serial_fraction: serial_fraction(speedup, timing.threads, baseline.threads),
            seconds: timing.seconds.clone(),
        }
    };
    timed.map(point).collect()
}

/// Amdahl's law, solved for the serial share, where `speedup` is over the `fewest` threads.
pub(super) fn serial_fraction(speedup: f64, threads: usize, fewest: usize) -> Option<f64> {
    let ideal_time = fewest as f64 / threads as f64;
    let fraction = (speedup.recip() - ideal_time) / (1.0 - ideal_time);
    (threads > fewest && fraction.is_finite()).then_some(fraction)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(threads: usize, seconds: &[f64]) -> Timing {
        Timing { threads, seconds: seconds.into() }
    }

    #[test]
    fn points_are_relative_to_the_fewest_threads() {
        let points =
            points(Mode::Speed, &[timing(8, &[3.0, 1.0]), timing(2, &[9.0, 6.0, 5.0])], 60);
        let Point { median_seconds, min_seconds, max_seconds, .. } = points[0];
        assert_eq!((min_seconds, median_seconds, max_seconds), (1.0, 2.0, 3.0));
        assert_eq!((points[0].speedup, points[0].efficiency), (3.0, 0.75));
        assert_eq!((points[1].speedup, points[1].solutions_per_second), (1.0, 10.0));
        assert_eq!((&points[0].seconds[..], points[1].serial_fraction), (&[3.0, 1.0][..], None));
    }

    #[test]
    fn the_serial_fraction_is_the_one_that_amdahls_law_was_given() {
        let timings = [1, 2, 16].map(|threads| timing(threads, &[0.1 + 0.9 / threads as f64]));
        for point in &points(Mode::Speed, &timings, 1)[1..] {
            assert!((point.serial_fraction.unwrap() - 0.1).abs() < 1e-12);
        }
    }

    #[test]
    fn the_rates_of_copies_add_up() {
        let point = &points(Mode::Rate, &[timing(1, &[0.5]), timing(3, &[2.0, 0.5, 2.0])], 60)[1];
        assert_eq!((point.min_seconds, point.median_seconds), (0.5, 2.0));
        assert_eq!(
            (point.solutions_per_second, point.speedup, point.efficiency),
            (180.0, 1.5, 0.5)
        );
    }
}

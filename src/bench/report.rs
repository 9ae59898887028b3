//! What a benchmark found.

use crate::Result;
use crate::format::{Format, speedup_chart};
use serde::Serialize;

/// The timings of one count on one machine.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The size of the board.
    pub n: usize,
    /// The engine that ran.
    pub engine: String,
    /// The instruction set that ran.
    pub simd: String,
    /// The processor's model.
    pub cpu: String,
    /// The cores that the process may use.
    pub cores: usize,
    /// The version of this crate.
    pub version: &'static str,
    /// The tasks of the count.
    pub tasks: u64,
    /// The speed-up that the serial part and the longest task allow on any number of cores.
    pub max_speedup: f64,
    /// The number of solutions that each run should find.
    pub total: u128,
    /// A different number that some run found, which voids the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_count: Option<u128>,
    /// A point for each number of threads.
    pub results: Vec<Point>,
}

/// The timings on one number of threads.
#[derive(Clone, Copy, Debug, Serialize)]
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
    /// The total over the median run.
    pub solutions_per_second: f64,
}

impl Report {
    /// A chart of the speed-up against the ideal line, in [`Format::Svg`] or [`Format::Png`].
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        let title = format!("queens count {}: speed-up", self.n);
        let subtitle =
            format!("{}, {} cores, {}, {}", self.cpu, self.cores, self.engine, self.simd);
        // The ideal line starts from one thread, so a sweep that starts later starts on it.
        let points = self.results.iter().map(|it| (it.threads, it.efficiency * it.threads as f64));
        speedup_chart(&title, &subtitle, &points.collect::<Vec<_>>(), format)
    }
}

impl Point {
    /// From the seconds of each run, for each number of threads.
    pub(super) fn from_timings(mut timings: Vec<(usize, Vec<f64>)>, total: u128) -> Vec<Self> {
        timings.iter_mut().for_each(|(_, seconds)| seconds.sort_by(f64::total_cmp));
        let median =
            |sorted: &[f64]| (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0;
        let Some((fewest, baseline)) = timings.iter().min_by_key(|(threads, _)| threads) else {
            return Vec::new();
        };
        let point = |(threads, seconds): &(usize, Vec<f64>)| {
            let speedup = median(baseline) / median(seconds);
            Self {
                threads: *threads,
                median_seconds: median(seconds),
                min_seconds: seconds[0],
                max_seconds: seconds[seconds.len() - 1],
                speedup,
                efficiency: speedup * *fewest as f64 / *threads as f64,
                solutions_per_second: total as f64 / median(seconds),
            }
        };
        timings.iter().map(point).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_relative_to_the_fewest_threads() {
        let points = Point::from_timings(vec![(8, vec![3.0, 1.0]), (2, vec![9.0, 6.0, 5.0])], 60);
        let Point { median_seconds, min_seconds, max_seconds, .. } = points[0];
        assert_eq!((min_seconds, median_seconds, max_seconds), (1.0, 2.0, 3.0));
        assert_eq!((points[0].speedup, points[0].efficiency), (3.0, 0.75));
        assert_eq!((points[1].speedup, points[1].solutions_per_second), (1.0, 10.0));
    }
}

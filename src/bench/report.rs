//! What a benchmark found.

use super::stopwatch::Stopwatch;
use super::timing::AnswerCheck;
use crate::format::{Format, speedup_chart};
use crate::system::processor;
use crate::{Engine, Options, Result};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How the threads of a benchmark work.
///
/// ```
/// # use queens::{Options, bench::{self, Mode}};
/// let report = bench::run(8, &[1], 1, &Options::default())?;
/// assert_eq!(report.mode, Mode::Speed);
/// assert_eq!(Mode::Rate.to_string(), "rate");
/// # Ok::<(), queens::Error>(())
/// ```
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

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Speed => "speed",
            Self::Rate => "rate",
        })
    }
}

/// The timings of one count on one machine.
///
/// ```
/// # use queens::{Options, bench};
/// let report = bench::run(8, &[1, 2], 1, &Options::default())?;
/// assert_eq!((report.total, report.wrong_count), (92, None));
/// assert_eq!(report.results.len(), 2);
/// # Ok::<(), queens::Error>(())
/// ```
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
    /// The speed-up that the serial part and the longest task allow one count on any number of
    /// cores. It does not limit the copies of [`Mode::Rate`].
    pub max_speedup: f64,
    /// The number of solutions that each run should find.
    pub total: u128,
    /// A different number that some run found, which voids the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_count: Option<u128>,
    /// A point for each number of threads.
    pub results: Vec<Point>,
    /// How the threads worked.
    pub mode: Mode,
    /// The limit on the tables of all threads together, in bytes.
    pub memory: u64,
}

/// The timings on one number of threads. In [`Mode::Rate`], each copy's mean count is one run.
///
/// ```
/// # use queens::{Options, bench};
/// let point = bench::run(8, &[2], 3, &Options::default())?.results[0];
/// assert_eq!((point.threads, point.speedup), (2, 1.0));
/// assert!(point.min_seconds <= point.median_seconds);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
}

impl Report {
    /// A report on this machine, with no points yet.
    pub(super) fn new(mode: Mode, size: usize, engine: Engine, options: &Options) -> Result<Self> {
        Ok(Self {
            n: size,
            engine: engine.to_string(),
            simd: options.simd.resolve()?.to_string(),
            cpu: processor::name(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            version: env!("CARGO_PKG_VERSION"),
            tasks: 0,
            max_speedup: 1.0,
            total: 0,
            wrong_count: None,
            results: Vec::new(),
            mode,
            memory: options.memory,
        })
    }

    /// Takes in all that has been measured so far.
    pub(super) fn update(
        &mut self,
        stopwatch: &Stopwatch,
        answers: &AnswerCheck,
        timings: &[Timing],
    ) {
        self.tasks = stopwatch.tasks;
        self.max_speedup = stopwatch.max_speedup();
        self.total = answers.expected.unwrap_or_default();
        self.wrong_count = answers.wrong;
        self.results = Point::from_timings(self.mode, timings.to_vec(), self.total);
    }

    /// A chart of the speed-up against the ideal line, in [`Format::Svg`] or [`Format::Png`].
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        let title = match self.mode {
            Mode::Speed => format!("queens count {}: speed-up", self.n),
            Mode::Rate => format!("queens count {}, a copy on each thread: speed-up", self.n),
        };
        let subtitle =
            format!("{}, {} cores, {}, {}", self.cpu, self.cores, self.engine, self.simd);
        // The ideal line starts from one thread, so a sweep that starts later starts on it.
        let points = self.results.iter().map(|it| (it.threads, it.efficiency * it.threads as f64));
        speedup_chart(&title, &subtitle, &points.collect::<Vec<_>>(), format)
    }
}

/// A number of threads, and the seconds of each of its runs.
type Timing = (usize, Vec<f64>);

impl Point {
    fn from_timings(mode: Mode, mut timings: Vec<Timing>, total: u128) -> Vec<Self> {
        timings.iter_mut().for_each(|(_, seconds)| seconds.sort_by(f64::total_cmp));
        let Some((fewest, baseline)) = timings.iter().min_by_key(|(threads, _)| threads) else {
            return Vec::new();
        };
        let point = |(threads, seconds): &Timing| {
            let pace = counts_per_second(mode, seconds);
            let speedup = pace / counts_per_second(mode, baseline);
            Self {
                threads: *threads,
                median_seconds: median(seconds),
                min_seconds: seconds[0],
                max_seconds: seconds[seconds.len() - 1],
                speedup,
                efficiency: speedup * *fewest as f64 / *threads as f64,
                solutions_per_second: total as f64 * pace,
            }
        };
        timings.iter().map(point).collect()
    }
}

fn counts_per_second(mode: Mode, sorted_seconds: &[f64]) -> f64 {
    match mode {
        Mode::Speed => median(sorted_seconds).recip(),
        Mode::Rate => sorted_seconds.iter().map(|seconds| seconds.recip()).sum(),
    }
}

fn median(sorted: &[f64]) -> f64 {
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_relative_to_the_fewest_threads() {
        let timings = vec![(8, vec![3.0, 1.0]), (2, vec![9.0, 6.0, 5.0])];
        let points = Point::from_timings(Mode::Speed, timings, 60);
        let Point { median_seconds, min_seconds, max_seconds, .. } = points[0];
        assert_eq!((min_seconds, median_seconds, max_seconds), (1.0, 2.0, 3.0));
        assert_eq!((points[0].speedup, points[0].efficiency), (3.0, 0.75));
        assert_eq!((points[1].speedup, points[1].solutions_per_second), (1.0, 10.0));
    }

    #[test]
    fn the_rates_of_copies_add_up() {
        let timings = vec![(1, vec![0.5]), (3, vec![2.0, 0.5, 2.0])];
        let point = Point::from_timings(Mode::Rate, timings, 60)[1];
        assert_eq!((point.min_seconds, point.median_seconds), (0.5, 2.0));
        assert_eq!(
            (point.solutions_per_second, point.speedup, point.efficiency),
            (180.0, 1.5, 0.5)
        );
    }
}

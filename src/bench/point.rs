//! The figures of one number of threads.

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
///
/// The efficiency is the product of `busy`, `cpu_share` and `core_speed`, over that of the point
/// with the fewest threads. Reports of releases before 0.3.0 have none of the fields from `busy` on.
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
    /// The share of the threads' time in which they had work.
    pub busy: Option<f64>,
    /// The share of that work's time in which they had a processor.
    pub cpu_share: Option<f64>,
    /// The processor time of a count on the fewest threads, over that of one here.
    pub core_speed: Option<f64>,
    /// Whether the threads waited for processors although there were enough. The point then does
    /// not measure the machine.
    pub disturbed: Option<bool>,
    /// How many counts the median run had. Its times are those of one.
    pub repeats: Option<u64>,
    /// The CPU of each thread, if they were pinned.
    pub pinned_cpus: Option<Vec<usize>>,
    /// In [`Mode::Rate`], the score in each whole second.
    pub by_second: Option<Vec<f64>>,
}

impl Point {
    /// `busy`, `cpu_share` and `core_speed`.
    pub(super) fn factors(&self) -> Option<[f64; 3]> {
        Some([self.busy?, self.cpu_share?, self.core_speed?])
    }

    pub(super) fn is_disturbed(&self) -> bool {
        self.disturbed == Some(true)
    }
}

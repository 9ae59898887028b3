//! What a benchmark found, whether it has just run or was saved by any release.

use super::point::{Mode, Point};
use super::timeline::Timeline;
use crate::format::visible::visible;
use crate::{Engine, Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Threads that have a processor for less than this share of their work are disturbed.
const LEAST_QUIET_SHARE: f64 = 0.9;

/// The timings of one count by one engine on one machine. What an older release or the system did
/// not give is `None`.
///
/// ```
/// # use queens::{Engine, Options, bench::{self, Report}};
/// let report = &bench::run(8, &[Engine::Auto], &[1, 2], 1, &Options::default(), |_| {})?[0];
/// assert_eq!((report.total, report.results.len()), (92, 2));
/// let saved = Report::read("laptop", &report.csv()?[..])?;
/// assert_eq!((&*saved[0].name, saved[0].n), ("laptop", 8));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub version: String,
    /// The tasks of the count.
    pub tasks: u64,
    /// The speed-up that the serial part and the longest task allow one count on any number of
    /// cores. It does not limit the copies of [`Mode::Rate`].
    pub max_speedup: f64,
    /// The number of solutions that each run should find. CSV does not keep it, so a report that
    /// is read from there has the published one, or else 0.
    #[serde(default)]
    pub total: u128,
    /// A different number that some run found, which voids the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_count: Option<u128>,
    /// A point for each number of threads.
    pub results: Vec<Point>,
    /// How the threads worked. A saved report that does not say is of [`Mode::Speed`].
    #[serde(default)]
    pub mode: Mode,
    /// The limit on the tables of all threads together, in bytes, or 0 if a saved report does not say.
    #[serde(default, with = "zero_as_null")]
    pub memory: u64,
    /// The reasons to doubt the figures, each with what to change.
    pub notes: Option<Vec<String>>,
    /// The name that the user gave it.
    pub label: Option<String>,
    /// When the benchmark began, in UTC as RFC 3339 writes it.
    pub date: Option<String>,
    /// The operating system and its kernel.
    pub os: Option<String>,
    /// The CPUs that the process may use, as Linux writes them: `0-7,16`.
    pub cpus: Option<String>,
    /// The physical cores among those CPUs.
    pub physical_cores: Option<usize>,
    /// The NUMA nodes among them.
    pub numa_nodes: Option<usize>,
    /// The bytes of memory in the machine.
    pub total_memory: Option<u64>,
    /// The bytes of their largest data cache at each level, under `L1`, `L2` and so on.
    pub caches: Option<BTreeMap<String, u64>>,
    /// How many columns each task of the recursive engine starts with.
    pub task_depth: Option<usize>,
    /// Whether each thread was held on one CPU.
    pub pinned: Option<bool>,
    /// What tells it from others once it has been read: its label, or else its file.
    #[serde(default, rename = "report", skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// One count of the point with the most threads. It is not saved.
    #[serde(skip)]
    pub(super) timeline: Option<Arc<Timeline>>,
}

impl Report {
    /// Works out the fields that follow from the others, so that a saved report need not be
    /// trusted for them or have them at all.
    pub(super) fn fill_in_derived(&mut self) {
        let fewest = self.results.iter().map(|point| point.threads).min().unwrap_or(1);
        for point in &mut self.results {
            point.serial_fraction = serial_fraction(point.speedup, point.threads, fewest);
            let has_enough_cpus = point.threads <= self.cores;
            point.disturbed =
                point.cpu_share.map(|share| has_enough_cpus && share < LEAST_QUIET_SHARE);
        }
    }

    /// The highest score of any point.
    pub(super) fn best(&self) -> f64 {
        self.results.iter().map(|point| point.solutions_per_second).fold(0.0, f64::max)
    }

    pub(super) fn point(&self, threads: usize) -> Option<&Point> {
        self.results.iter().find(|point| point.threads == threads)
    }

    pub(super) fn is_recursive(&self) -> bool {
        self.engine == Engine::Recursive.to_string()
    }

    pub(super) fn is_disturbed(&self) -> bool {
        self.results.iter().any(Point::is_disturbed)
    }

    /// Refuses what no sound run reports.
    pub(super) fn check(&self) -> Result<()> {
        let is_impossible = |point: &Point| {
            let others = [point.busy, point.cpu_share, point.core_speed].into_iter().flatten();
            let others = others.chain(point.by_second.iter().flatten().copied());
            let mut figures = others.chain([point.solutions_per_second]);
            point.threads == 0 || !figures.all(|figure| (0.0..f64::INFINITY).contains(&figure))
        };
        let fault = if self.wrong_count.is_some() {
            "is void: a run gave a wrong count"
        } else if self.results.is_empty() {
            "has no results"
        } else if self.results.iter().any(is_impossible) {
            "has a point with no threads, or with an impossible score or share"
        } else {
            return Ok(());
        };
        Err(Error::Invalid(format!("{} {fault}", visible(&self.name))))
    }
}

/// Amdahl's law, solved for the serial share, where `speedup` is over the `fewest` threads.
fn serial_fraction(speedup: f64, threads: usize, fewest: usize) -> Option<f64> {
    let ideal_time = fewest as f64 / threads as f64;
    let fraction = (speedup.recip() - ideal_time) / (1.0 - ideal_time);
    (threads > fewest && fraction.is_finite()).then_some(fraction)
}

/// A number that is 0 where it is not known, and null in JSON like every other unknown.
mod zero_as_null {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        (*number > 0).then_some(number).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        Ok(Option::deserialize(deserializer)?.unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_serial_fraction_is_the_one_that_amdahls_law_was_given() {
        for threads in [2, 16] {
            let speedup = 1.0 / (0.1 + 0.9 / threads as f64);
            assert!((serial_fraction(speedup, threads, 1).unwrap() - 0.1).abs() < 1e-12);
        }
        assert_eq!(serial_fraction(1.0, 2, 2), None);
    }
}

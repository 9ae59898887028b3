//! A report as any release saved it.

use super::text::visible;
use super::{Mode, Point, Report};
use crate::{Error, Result};
use serde::Deserialize;

/// A report to compare, from any machine and release. Its fields are those of [`Report`].
///
/// ```
/// # use queens::{Options, bench::{self, Saved}};
/// let file = bench::run(8, &[1], 1, &Options::default())?.csv()?;
/// let saved = Saved::read("laptop", &file[..])?;
/// assert_eq!((&*saved[0].name, saved[0].n), ("laptop", 8));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Saved {
    /// What tells it from the others, such as the name of its file.
    #[serde(skip)]
    pub name: String,
    /// The size of the board.
    pub n: usize,
    /// The engine that ran.
    pub engine: String,
    /// The instruction set that ran.
    pub simd: String,
    /// The processor's model.
    pub cpu: String,
    /// The cores that the process could use.
    pub cores: usize,
    /// The version of the crate that made it.
    pub version: String,
    /// The tasks of the count.
    pub tasks: u64,
    /// The ceiling on the speed-up of one count.
    pub max_speedup: f64,
    /// A number that some run found in place of the right one, which voids the report.
    pub wrong_count: Option<u128>,
    /// A point for each number of threads.
    pub results: Vec<Point>,
    /// How the threads worked. A report that does not say is of [`Mode::Speed`].
    #[serde(default)]
    pub mode: Mode,
    /// The limit on tables in bytes, if the report says.
    pub memory: Option<u64>,
}

impl Saved {
    /// A fresh report, under a name.
    pub fn new(name: &str, report: &Report) -> Self {
        Self {
            name: name.into(),
            n: report.n,
            engine: report.engine.clone(),
            simd: report.simd.clone(),
            cpu: report.cpu.clone(),
            cores: report.cores,
            version: report.version.into(),
            tasks: report.tasks,
            max_speedup: report.max_speedup,
            wrong_count: report.wrong_count,
            results: report.results.clone(),
            mode: report.mode,
            memory: Some(report.memory),
        }
    }

    /// The highest score of any point.
    pub(super) fn best(&self) -> f64 {
        self.results.iter().map(|point| point.solutions_per_second).fold(0.0, f64::max)
    }

    pub(super) fn point(&self, threads: usize) -> Option<&Point> {
        self.results.iter().find(|point| point.threads == threads)
    }

    /// Refuses what no sound run reports.
    pub(super) fn check(&self) -> Result<()> {
        let is_impossible = |point: &Point| {
            point.threads == 0 || !(0.0..f64::INFINITY).contains(&point.solutions_per_second)
        };
        let fault = if self.wrong_count.is_some() {
            "is void: a run gave a wrong count"
        } else if self.results.is_empty() {
            "has no results"
        } else if self.results.iter().any(is_impossible) {
            "has a point with no threads, or with an impossible solutions_per_second"
        } else {
            return Ok(());
        };
        Err(Error::Invalid(format!("{} {fault}", visible(&self.name))))
    }
}

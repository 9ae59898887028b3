//! What a benchmark found, whether it has just run or was saved by any release.

use super::point::{Mode, Point};
use super::visible::visible;
use crate::system::processor;
use crate::{Engine, Error, Options, Result, Simd};
use serde::{Deserialize, Serialize};

/// The timings of one count by one engine on one machine.
///
/// ```
/// # use queens::{Engine, Options, bench::{self, Report}};
/// let report = &bench::run(8, &[Engine::Auto], &[1, 2], 1, &Options::default(), |_| {})?[0];
/// assert_eq!((report.total, report.results.len()), (92, 2));
/// let saved = Report::read("laptop", &report.csv()?[..])?;
/// assert_eq!((&*saved[0].name, saved[0].n), ("laptop", 8));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// What tells it from others, such as the file that it was read from. It is not saved.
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
    #[serde(default)]
    pub memory: u64,
}

impl Report {
    /// A report on this machine, with no points yet. The engine of `options` must not be `Auto`.
    pub(super) fn new(mode: Mode, size: usize, options: &Options) -> Result<Self> {
        let simd = if options.engine == Engine::Recursive { Simd::Scalar } else { options.simd };
        Ok(Self {
            name: String::new(),
            n: size,
            engine: options.engine.to_string(),
            simd: simd.resolve()?.to_string(),
            cpu: processor::name(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            version: env!("CARGO_PKG_VERSION").into(),
            tasks: 0,
            max_speedup: 1.0,
            total: 0,
            wrong_count: None,
            results: Vec::new(),
            mode,
            memory: options.memory,
        })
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

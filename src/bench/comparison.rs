//! Reports of the same work, side by side.

use super::visible::visible;
use super::{Report, charts, csv, table};
use crate::format::Format;
use crate::{Error, Result};
use std::fmt;

const MAX_REPORTS: usize = 1000;

/// Reports of the same work, by any engines on any machines. It displays as a table of their scores
/// and speed-ups.
///
/// ```
/// use queens::bench::{self, Comparison, Report};
/// use queens::{Engine, Options};
///
/// let mut reports = bench::run(10, &[Engine::Auto], &[1, 2], 1, &Options::default(), |_| {})?;
/// reports.extend(Report::read("earlier", &reports[0].csv()?[..])?);
/// let table = Comparison::new(reports)?.to_string();
/// assert!(table.contains("earlier") && table.contains("1.00"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    /// At least one, each with its points in order of threads.
    reports: Vec<Report>,
}

impl Comparison {
    /// Takes 1 to 1,000 reports. Fails if one is void, or if they differ in N or mode.
    pub fn new(mut reports: Vec<Report>) -> Result<Self> {
        if !(1..=MAX_REPORTS).contains(&reports.len()) {
            let message = format!("a comparison takes 1 to 1,000 reports, not {}", reports.len());
            return Err(Error::Limit(message));
        }
        for report in &reports {
            report.check()?;
            check_same_work(&reports[0], report)?;
        }
        reports.iter_mut().for_each(|report| report.results.sort_by_key(|point| point.threads));
        Ok(Self { reports })
    }

    /// The rows of every report under one header. If they have names, a last column, `report`,
    /// gives those.
    pub fn csv(&self) -> Result<Vec<u8>> {
        csv::write(&self.reports, self.reports.iter().any(|report| !report.name.is_empty()))
    }

    /// A chart of up to 12 reports, in [`Format::Svg`] or [`Format::Png`]. Different engines on one
    /// machine get their time, speed-up and efficiency. Other reports get their score and speed-up.
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        if self.is_one_run() {
            charts::of_engines(&self.reports, format)
        } else {
            charts::of_machines(&self.reports, format)
        }
    }

    /// Whether one run could have made all the reports, so that their engines tell them apart.
    fn is_one_run(&self) -> bool {
        let first = &self.reports[0];
        self.reports.iter().enumerate().all(|(index, report)| {
            let is_same_machine = report.cpu == first.cpu && report.cores == first.cores;
            let is_new_engine =
                self.reports[..index].iter().all(|other| other.engine != report.engine);
            is_same_machine && report.version == first.version && is_new_engine
        })
    }
}

impl Report {
    /// A chart of time, speed-up and efficiency, in [`Format::Svg`] or [`Format::Png`].
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        Comparison::new(vec![self.clone()])?.chart(format)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&table::side_by_side(&self.reports))
    }
}

fn check_same_work(first: &Report, other: &Report) -> Result<()> {
    let work = |report: &Report| [format!("N = {}", report.n), format!("mode {}", report.mode)];
    let pairs = work(first).into_iter().zip(work(other));
    let (ours, theirs): (Vec<_>, Vec<_>) = pairs.filter(|(our, their)| our != their).unzip();
    if ours.is_empty() {
        return Ok(());
    }
    Err(Error::DifferentBenchmarks(format!(
        "{} has {}, but {} has {}",
        visible(&first.name),
        ours.join(" and "),
        visible(&other.name),
        theirs.join(" and "),
    )))
}

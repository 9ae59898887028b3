//! Reports of the same work, side by side.

use super::{Point, Report, csv, finding};
use crate::format::counted;
use crate::format::visible::visible;
use crate::{Error, Result};
use std::collections::{HashMap, HashSet};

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
        for report in &mut reports {
            report.results.sort_by_key(|point| point.threads);
            report.fill_in_derived();
        }
        Ok(Self { reports })
    }

    /// The rows of every report under one header. If they have names, a last column, `report`,
    /// gives those.
    pub fn csv(&self) -> Result<Vec<u8>> {
        csv::write(&self.reports, self.reports.iter().any(|report| !report.name.is_empty()))
    }

    /// The reports, each with its points in order of threads.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }

    /// Every note once. One that only some reports have starts with their names.
    pub fn notes(&self) -> Vec<String> {
        self.attributed(|report| report.notes.clone().unwrap_or_default())
    }

    /// The later reports whose best score is under `ratio` times the first's. Fails if there is no
    /// later report, or if a disturbed score could decide.
    pub fn slower_than(&self, ratio: f64) -> Result<Vec<&Report>> {
        let (first, later) = (&self.reports[0], &self.reports[1..]);
        if later.is_empty() {
            return Err(Error::Invalid(
                "it takes a second report to be slower than the first".into(),
            ));
        }
        let is_slower = |report: &&Report| report.best() < ratio * first.best();
        for (index, report) in self.reports.iter().enumerate() {
            // Undisturbed, a point with more threads than the best one might have beaten it. That
            // cannot change the verdict on a later report that is fast enough as it is.
            let could_gain = index == 0 || is_slower(&report);
            let is_worse = |point: &&Point| point.solutions_per_second < report.best();
            let from_best = report.results.iter().skip_while(is_worse);
            let mut deciding = from_best.take(if could_gain { usize::MAX } else { 1 });
            if let Some(Point { threads, .. }) = deciding.find(|point| point.is_disturbed()) {
                return Err(Error::Invalid(format!(
                    "{} was disturbed on {}, so its best score is not known; run it again",
                    visible(&report.name),
                    counted(*threads, "thread")
                )));
            }
        }
        Ok(later.iter().filter(is_slower).collect())
    }

    /// The findings, and then the notes.
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = self.attributed(|report| finding::of(report).into_iter().collect());
        remarks.extend(self.notes().iter().map(|note| format!("Note: {note}")));
        remarks
    }

    /// Each sentence that `sentences_of` gives, once, after the titles of its reports unless all have it.
    fn attributed(&self, sentences_of: fn(&Report) -> Vec<String>) -> Vec<String> {
        let mut in_order = Vec::new();
        let mut owners: HashMap<String, Vec<String>> = HashMap::new();
        for (report, title) in self.reports.iter().zip(self.titles()) {
            for sentence in sentences_of(report) {
                if !owners.contains_key(&sentence) {
                    in_order.push(sentence.clone());
                }
                owners.entry(sentence).or_default().push(title.clone());
            }
        }
        let attribute = |sentence: String| match &owners[&sentence] {
            titles if titles.len() == self.reports.len() => sentence,
            titles => format!("{}: {sentence}", titles.join(", ")),
        };
        in_order.into_iter().map(attribute).collect()
    }

    /// A short name for each report: in one run its engine, and otherwise its own name.
    pub(super) fn titles(&self) -> Vec<String> {
        let is_one_run = self.is_one_run();
        let has_depths = self.reports.iter().filter(|report| report.is_recursive()).count() > 1;
        let title = |(report, number): (&Report, usize)| match report.task_depth {
            _ if !is_one_run && report.name.is_empty() => format!("({number})"),
            _ if !is_one_run => report.name.clone(),
            Some(depth) if has_depths => format!("{} at depth {depth}", report.engine),
            _ => report.engine.clone(),
        };
        self.reports.iter().zip(1..).map(title).collect()
    }

    /// Whether one run could have made all the reports, so that their engines and depths tell them apart.
    pub(super) fn is_one_run(&self) -> bool {
        let methods = self.reports.iter().map(|report| (&report.engine, report.task_depth));
        methods.collect::<HashSet<_>>().len() == self.reports.len()
            && self
                .all_agree_in(|report| (&report.cpu, report.cores, &report.version, &report.label))
    }

    pub(super) fn all_agree_in<'a, T: PartialEq>(
        &'a self,
        field: impl Fn(&'a Report) -> T,
    ) -> bool {
        self.reports.iter().all(|report| field(report) == field(&self.reports[0]))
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

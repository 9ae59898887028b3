//! Reports of the same work, side by side.

use super::text::visible;
use super::{Mode, Saved, rows};
use crate::format::picture::machines::{Machine, machines_chart};
use crate::format::{Format, counted};
use crate::{Error, Result};
use std::collections::BTreeSet;
use std::fmt;

const MAX_REPORTS: usize = 1000;

/// Reports of the same work. It displays as a table of their scores.
///
/// ```
/// use queens::bench::{self, Comparison, Saved};
///
/// let report = bench::run(10, &[1, 2], 1, &queens::Options::default())?;
/// let mut reports = Saved::read("earlier", &report.csv()?[..])?;
/// reports.push(Saved::new("now", &report));
/// let table = Comparison::new(reports)?.to_string();
/// assert!(table.contains("earlier") && table.contains("1.00"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    /// At least one, each with its points in order of threads.
    reports: Vec<Saved>,
}

impl Comparison {
    /// Takes 1 to 1,000 reports. Fails if one is void, or if they differ in N, engine or mode.
    pub fn new(mut reports: Vec<Saved>) -> Result<Self> {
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

    /// The rows of every report under one header, with its name in a last column, `report`.
    pub fn csv(&self) -> Result<Vec<u8>> {
        rows::write(&self.reports, true)
    }

    /// A chart of up to 12 reports' scores against threads, in [`Format::Svg`] or [`Format::Png`].
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        let Saved { n, engine, mode, .. } = &self.reports[0];
        let title = format!("queens count {n}: solutions a second");
        let work = match mode {
            Mode::Speed => "The threads share one count",
            Mode::Rate => "A copy of the count on each thread",
        };
        let subtitle = format!("{work}, engine {}", visible(engine));
        let machines = self.reports.iter().map(|report| self.machine(report)).collect();
        machines_chart(&title, &subtitle, machines, format)
    }

    fn machine(&self, report: &Saved) -> Machine {
        let mut details = vec![counted(report.cores, "core"), report.simd.clone()];
        if self.reports.iter().any(|other| other.version != report.version) {
            details.push(format!("version {}", report.version));
        }
        details.push(report.name.clone());
        Machine {
            name: visible(&report.cpu),
            details: visible(&details.join(", ")),
            scores: report.results.iter().map(|it| (it.threads, it.solutions_per_second)).collect(),
        }
    }

    /// A row for each report.
    fn machine_table(&self) -> Vec<Vec<String>> {
        let header = ["", "cpu", "cores", "simd", "version", "report"];
        let rows = self.reports.iter().zip(1..).map(|(report, number)| {
            let Saved { cpu, cores, simd, version, name, .. } = report;
            let cells = [&format!("({number})"), cpu, &cores.to_string(), simd, version, name];
            cells.map(|cell| visible(cell)).into()
        });
        [header.map(String::from).into()].into_iter().chain(rows).collect()
    }

    /// A column for each report.
    fn score_table(&self) -> Vec<Vec<String>> {
        let numbers = (1..=self.reports.len()).map(|number| format!("({number})"));
        let mut table = vec![["threads".into()].into_iter().chain(numbers).collect()];
        let points = self.reports.iter().flat_map(|report| &report.results);
        for threads in points.map(|point| point.threads).collect::<BTreeSet<_>>() {
            table.push(self.row(&threads.to_string(), |report| {
                Some(format!("{:.3e}", report.point(threads)?.solutions_per_second))
            }));
        }
        table.push(self.row("best", |report| Some(format!("{:.3e}", report.best()))));
        let first = self.reports[0].best();
        table.push(
            self.row("over (1)", |report| (first > 0.0).then(|| ratio(report.best() / first))),
        );
        table
    }

    fn row(&self, name: &str, cell: impl Fn(&Saved) -> Option<String>) -> Vec<String> {
        let cells = self.reports.iter().map(|report| cell(report).unwrap_or("-".into()));
        [name.into()].into_iter().chain(cells).collect()
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Saved { n, engine, mode, .. } = &self.reports[0];
        writeln!(formatter, "N = {n}, engine {}, mode {mode}\n", visible(engine))?;
        formatter.write_str(&aligned(&self.machine_table(), |cell, gap| format!("{cell}{gap}")))?;
        writeln!(formatter, "\nsolutions_per_second")?;
        formatter.write_str(&aligned(&self.score_table(), |cell, gap| format!("{gap}{cell}")))
    }
}

fn check_same_work(first: &Saved, other: &Saved) -> Result<()> {
    let [ours, theirs] = [first, other].map(|Saved { n, engine, mode, .. }| {
        [format!("N = {n}"), format!("engine {}", visible(engine)), format!("mode {mode}")]
    });
    let (ours, theirs): (Vec<_>, Vec<_>) =
        ours.into_iter().zip(theirs).filter(|(our, their)| our != their).unzip();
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

/// A laptop beside a large server needs more than two decimals.
fn ratio(value: f64) -> String {
    let decimals = if value < 0.1 { 4 } else { 2 };
    format!("{value:.decimals$}")
}

/// The lines of a table. `pad` joins a cell and the spaces that fill its column.
fn aligned(table: &[Vec<String>], pad: fn(&str, &str) -> String) -> String {
    /// A longer cell overflows, rather than widen every row.
    const WIDEST: usize = 64;
    let widths: Vec<_> = (0..table[0].len())
        .map(|column| table.iter().map(|row| row[column].chars().count()).fold(0, usize::max))
        .collect();
    let mut text = String::new();
    for row in table {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| {
            pad(cell, &" ".repeat(width.min(WIDEST).saturating_sub(cell.chars().count())))
        });
        text.extend([cells.collect::<Vec<_>>().join("  ").trim_end(), "\n"]);
    }
    text
}

//! Reports as text of at most 80 columns.

use super::visible::visible;
use super::{Mode, Point, Report};
use crate::format::counted;
use crate::format::picture::wording::grouped;
use std::collections::BTreeSet;
use std::fmt;

const WIDTH: usize = 80;
/// The reports whose two columns fit beside the names of the rows.
const REPORTS_ACROSS: usize = 3;

/// Prints the machine, the work, and a row for each point.
impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let engine = visible(&self.engine);
        let work = match self.mode {
            Mode::Speed => format!(
                "{}, which allow a speed-up of at most {:.1}",
                counted(self.tasks as usize, "task"),
                self.max_speedup
            ),
            Mode::Rate => self.mode.in_words().into(),
        };
        let mebibytes = self.memory.div_ceil(1 << 20);
        let lines = [
            format!("queens {} on {}", visible(&self.version), machine(self)),
            format!("N = {}: {} solutions, in up to {mebibytes} MiB", self.n, grouped(self.total)),
            format!("Engine {engine}: {work}"),
        ];
        lines.iter().try_for_each(|line| formatter.write_str(&wrapped(line, "")))?;
        writeln!(formatter)?;
        writeln!(
            formatter,
            "threads  median s     min s     max s  speed-up  efficiency  serial  solutions/s"
        )?;
        self.results.iter().try_for_each(|point| writeln!(formatter, "{}", row(point)))
    }
}

fn row(point: &Point) -> String {
    let mut row = format!("{:7}", point.threads);
    for seconds in [point.median_seconds, point.min_seconds, point.max_seconds] {
        let decimals = if seconds < 1000.0 { 4 } else { 0 };
        row += &format!("{seconds:10.decimals$}");
    }
    let serial = point.serial_fraction.map_or("-".into(), |fraction| {
        let decimals = usize::from(fraction.abs() < 1.0);
        format!("{:.decimals$}%", 100.0 * fraction)
    });
    let efficiency = 100.0 * point.efficiency;
    let Point { speedup, solutions_per_second, .. } = point;
    row + &format!("{speedup:10.2}{efficiency:11.0}%{serial:>8}{solutions_per_second:13.3e}")
}

fn machine(report: &Report) -> String {
    visible(&format!("{}, {}, {}", report.cpu, counted(report.cores, "core"), report.simd))
}

/// The machines, and then the score and the speed-up of each. There is at least one.
pub(super) fn side_by_side(reports: &[Report]) -> String {
    let first = &reports[0];
    let mut text = format!("N = {}: {}\n\n", first.n, first.mode.in_words());
    for (report, number) in reports.iter().zip(1..) {
        let Report { name, engine, version, .. } = report;
        let source = visible(&format!("{name}: engine {engine}, queens {version}"));
        text += &wrapped(&format!("({number}) {source}"), "    ");
        text += &wrapped(&format!("    {}", machine(report)), "    ");
    }
    for (index, group) in reports.chunks(REPORTS_ACROSS).enumerate() {
        text += "\n";
        text += &scores(group, index * REPORTS_ACROSS + 1, first.best());
    }
    text
}

/// The table of some reports, which are numbered from `first_number`.
fn scores(reports: &[Report], first_number: usize, best_of_first: f64) -> String {
    let line = |name: &str, cells: &dyn Fn(usize, &Report) -> [String; 2]| {
        let mut line = format!("{name:>8}");
        for (report, number) in reports.iter().zip(first_number..) {
            let [score, speedup] = cells(number, report);
            line += &format!("{score:>14}{speedup:>10}");
        }
        format!("{}\n", line.trim_end())
    };
    let mut text = line("", &|number, _| [format!("({number})"), String::new()]);
    text += &line("threads", &|_, _| ["solutions/s".into(), "speed-up".into()]);
    let points = reports.iter().flat_map(|report| &report.results);
    for threads in points.map(|point| point.threads).collect::<BTreeSet<_>>() {
        text += &line(&threads.to_string(), &|_, report| match report.point(threads) {
            Some(point) => [format!("{:.3e}", point.solutions_per_second), ratio(point.speedup)],
            None => ["-".into(), "-".into()],
        });
    }
    text += &line("best", &|_, report| [format!("{:.3e}", report.best()), String::new()]);
    text + &line("over (1)", &|_, report| [ratio(report.best() / best_of_first), String::new()])
}

/// A laptop beside a large server needs more than two decimals.
fn ratio(value: f64) -> String {
    let decimals = if value < 0.1 { 4 } else { 2 };
    if value.is_finite() { format!("{value:.decimals$}") } else { "-".into() }
}

/// `text` as lines that fit, unless one word does not. Those after the first are indented.
fn wrapped(text: &str, indent: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        let line = lines.last().expect("there is a line");
        if line.chars().count() + word.trim_end().chars().count() > WIDTH && line.trim() != "" {
            lines.push(indent.into());
        }
        lines.last_mut().expect("there is a line").push_str(word);
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

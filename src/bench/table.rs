//! Reports as text of at most 80 columns.

use super::{Comparison, Point, Report, differences, finding, words};
use crate::format::picture::wording::grouped;
use crate::format::visible::visible;
use std::collections::BTreeSet;
use std::fmt;
use textwrap::WordSplitter;

const WIDTH: usize = 80;
/// The reports whose two columns fit beside the names of the rows.
const REPORTS_ACROSS: usize = 3;
const HEADER: [&str; 2] = [
    "                                                           CPU  core",
    "threads median s  min s  max s speed-up efficiency  busy share speed solutions/s",
];

/// Prints the machine, the work, a row for each point, and why efficiency fell if it did. The
/// alternate form, `{:#}`, adds the notes.
impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let label = self.label.as_ref().map_or(String::new(), |label| format!("{label}: "));
        let (total, memory) = (grouped(self.total), words::binary_size(self.memory));
        let cpus = self.cpus.as_ref().map_or(String::new(), |cpus| format!(", on CPUs {cpus}"));
        let pinned = if self.pinned == Some(true) { ", pinned" } else { "" };
        for line in [
            format!("{label}queens {} on {}", self.version, words::machine(self)),
            words::occasion(self).join(", "),
            format!("N = {}: {total} solutions, in up to {memory}{cpus}{pinned}", self.n),
            format!("Engine {}: {}", self.engine, words::work(self)),
            words::repeats(self).unwrap_or_default(),
        ] {
            formatter.write_str(&wrapped(&line, ""))?;
        }
        writeln!(formatter, "\n{}", HEADER.join("\n"))?;
        self.results.iter().try_for_each(|point| writeln!(formatter, "{}", row(point)))?;
        if self.is_disturbed() {
            writeln!(formatter, "{}", words::DISTURBED)?;
        }
        let notes = self.notes.iter().flatten().filter(|_| formatter.alternate());
        let notes = notes.map(|note| format!("Note: {note}"));
        let remarks = words::scores_of_cpus(self).into_iter().chain(finding::of(self)).chain(notes);
        formatter.write_str(&paragraphs(remarks))
    }
}

fn row(point: &Point) -> String {
    let [threads, median, min, max, speedup, efficiency, busy, share, speed, score] =
        words::cells(point);
    let mark = if point.is_disturbed() { '*' } else { ' ' };
    format!(
        "{threads:>7}{median:>9}{min:>7}{max:>7}{speedup:>9}{efficiency:>11}\
         {busy:>6}{share:>6}{mark}{speed:>5}{score:>12}"
    )
}

/// Prints the machines, the score and the speed-up of each, and then the findings and the notes.
impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let reports = self.reports();
        let first = &reports[0];
        writeln!(formatter, "N = {}: {}\n", first.n, first.mode.in_words())?;
        for ((report, settings), number) in reports.iter().zip(differences::of(reports)).zip(1..) {
            let Report { name, engine, version, .. } = report;
            let source = format!("({number}) {name}: engine {engine}, queens {version}");
            formatter.write_str(&wrapped(&source, "    "))?;
            for line in
                [words::machine(report), settings.join(", "), words::occasion(report).join(", ")]
            {
                formatter.write_str(&wrapped(&format!("    {line}"), "    "))?;
            }
        }
        for (index, group) in reports.chunks(REPORTS_ACROSS).enumerate() {
            write!(formatter, "\n{}", scores(group, index * REPORTS_ACROSS + 1, first.best()))?;
        }
        if reports.iter().any(Report::is_disturbed) {
            writeln!(formatter, "{}", words::DISTURBED)?;
        }
        formatter.write_str(&paragraphs(self.remarks().into_iter()))
    }
}

/// The table of some reports, which are numbered from `first_number`.
fn scores(reports: &[Report], first_number: usize, best_of_first: f64) -> String {
    let line = |name: &str, cells: &dyn Fn(usize, &Report) -> [String; 3]| {
        let mut line = format!("{name:>8}");
        for (report, number) in reports.iter().zip(first_number..) {
            let [score, mark, speedup] = cells(number, report);
            line += &format!("{score:>14}{mark:1}{speedup:>9}");
        }
        format!("{}\n", line.trim_end())
    };
    let alone = |cell: String| [cell, String::new(), String::new()];
    let mut text = line("", &|number, _| alone(format!("({number})")));
    text += &line("threads", &|_, _| ["solutions/s", "", "speed-up"].map(String::from));
    let points = reports.iter().flat_map(|report| &report.results);
    for threads in points.map(|point| point.threads).collect::<BTreeSet<_>>() {
        text += &line(&threads.to_string(), &|_, report| match report.point(threads) {
            Some(point) => [
                words::score(point.solutions_per_second),
                if point.is_disturbed() { "*" } else { "" }.into(),
                words::ratio(point.speedup),
            ],
            None => ["-", "", "-"].map(String::from),
        });
    }
    text += &line("best", &|_, report| alone(words::score(report.best())));
    text + &line("over (1)", &|_, report| alone(words::ratio(report.best() / best_of_first)))
}

/// Each text after an empty line.
fn paragraphs(texts: impl Iterator<Item = String>) -> String {
    texts.map(|text| format!("\n{}", wrapped(&text, ""))).collect()
}

/// `text` as lines that fit and can steer no terminal. Those after the first are indented. Blank
/// text gives no line.
fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH).subsequent_indent(indent);
    let text = visible(text);
    let lines = textwrap::wrap(&text, options.word_splitter(WordSplitter::NoHyphenation));
    lines.iter().filter(|line| !line.trim().is_empty()).map(|line| format!("{line}\n")).collect()
}

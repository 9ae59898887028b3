//! Reports as one page of HTML, which needs no other file and no script.

use super::{Comparison, Point, Report, differences, finding, words};
use crate::Result;
use crate::format::picture::benchmark::Figure;
use crate::format::picture::svg::escape;
use crate::format::picture::wording::abridged;
use crate::format::visible::visible;
use crate::format::{Format, counted};

const STYLE: &str = include_str!("page.css");
const COLUMNS: [&str; 10] = [
    "threads",
    "median s",
    "min s",
    "max s",
    "speed-up",
    "efficiency",
    "busy",
    "CPU share",
    "core speed",
    "solutions/s",
];
const FACTORS_EXPLAINED: &str = "Efficiency is the product of three factors, over that of the first \
    point. Busy is the share of the time in which the threads had work. CPU share is the share of \
    that in which they had a processor. Core speed is how fast each core then ran.";

impl Comparison {
    /// A page with the findings, the notes, the chart, the tables, the timelines of reports that have
    /// one, and the machines. Like the chart, it takes up to 12 reports.
    pub fn page(&self) -> Result<String> {
        let title = words::title(&self.reports()[0]);
        let mut body = element("h1", &title) + &paragraph("muted", &self.subtitle());
        body += &section("Finding", &self.findings());
        body += &section("Notes", &list(self.notes()));
        body += &section("Chart", &figure(self.figure()?, "panels")?);
        body += &section("Table", &self.tables());
        if let Some(timelines) = self.timeline_figure() {
            body += &section("Timeline", &figure(timelines, "scrolls")?);
        }
        body += &section("Machine", &self.machines());
        Ok(format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             {}<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
            element("title", &title)
        ))
    }

    /// How fast each report was at its best, and why it did not scale if it did not.
    fn findings(&self) -> String {
        let reports = self.reports();
        let mut html = String::new();
        if reports.iter().any(Report::is_disturbed) {
            let warning = "Some points were disturbed, and do not measure the machine.";
            html += &paragraph("disturbed warning", warning);
        }
        let titles = self.titles();
        let mut sentences = Vec::new();
        for (index, report) in reports.iter().enumerate() {
            let mut sentence = format!("{}: {}", titles[index], best_result(report));
            if index > 0 && !self.is_one_run() {
                let ratio = words::ratio(report.best() / reports[0].best());
                sentence += &format!(" That is {ratio} times the score of {}.", titles[0]);
            }
            sentences.push(format!("{sentence} {}", finding::of(report).unwrap_or_default()));
        }
        html + &list(sentences)
    }

    fn tables(&self) -> String {
        let reports = self.reports();
        let mut html = paragraph("before", FACTORS_EXPLAINED);
        for ((report, title), settings) in
            reports.iter().zip(self.titles()).zip(differences::of(reports))
        {
            let work =
                format!("Engine {} on {}: {}", report.engine, report.simd, words::work(report));
            html += &element("h3", &title);
            html += &paragraph("before", &[vec![work], settings].concat().join("; "));
            html.extend(words::repeats(report).map(|repeats| paragraph("before", &repeats)));
            html += &table(report);
            html.extend(words::scores_of_cpus(report).map(|scores| element("p", &scores)));
        }
        html
    }

    /// The reports of one run share a description.
    fn machines(&self) -> String {
        if self.all_agree_in(description) {
            return description(&self.reports()[0]);
        }
        let titled = self.reports().iter().zip(self.titles());
        titled.map(|(report, title)| element("h3", &title) + &description(report)).collect()
    }
}

fn best_result(report: &Report) -> String {
    let is_best = |point: &&Point| point.solutions_per_second == report.best();
    let best = report.results.iter().rfind(is_best).unwrap_or(&report.results[0]);
    let threads = counted(best.threads, "thread");
    let score = format!("{} solutions a second on {threads}", abridged(best.solutions_per_second));
    if best.threads == report.results[0].threads {
        return format!("{score}.");
    }
    let (speedup, percent) = (best.speedup, 100.0 * best.efficiency);
    format!("{score}, a speed-up of {speedup:.2} at {percent:.0}% efficiency.")
}

fn table(report: &Report) -> String {
    let mut rows = String::new();
    for point in &report.results {
        let mut cells = words::cells(point);
        let mut class = "";
        if point.is_disturbed() {
            cells[0].insert_str(0, "* ");
            class = " class=\"disturbed\"";
        }
        rows += &format!("<tr{class}>{}</tr>\n", cells.map(|cell| element("td", &cell)).concat());
    }
    let header = COLUMNS.map(|name| element("th", name)).concat();
    let legend = report.is_disturbed().then(|| paragraph("disturbed", words::DISTURBED));
    format!(
        "<div class=\"scrolls\"><table>\n<thead><tr>{header}</tr></thead>\n\
         <tbody>\n{rows}</tbody></table></div>\n{}",
        legend.unwrap_or_default()
    )
}

/// All that a report says of its machine and its run.
fn description(report: &Report) -> String {
    let number = |count: Option<usize>| count.map(|count| count.to_string());
    let caches = report.caches.as_ref().map(|caches| {
        let sizes =
            caches.iter().map(|(level, &bytes)| format!("{level} {}", words::binary_size(bytes)));
        sizes.collect::<Vec<_>>().join(", ")
    });
    let facts = [
        ("Label", report.label.clone()),
        ("Processor", Some(report.cpu.clone())),
        ("Usable cores", number(Some(report.cores))),
        ("CPUs", report.cpus.clone()),
        ("Physical cores", number(report.physical_cores)),
        ("NUMA nodes", number(report.numa_nodes)),
        ("Caches", caches),
        ("Memory", report.total_memory.map(words::binary_size)),
        ("System", report.os.clone()),
        ("Date", report.date.clone()),
        ("Version", Some(format!("queens {}", report.version))),
        ("Memory limit", (report.memory > 0).then(|| words::binary_size(report.memory))),
        ("Pinned", report.pinned.map(|pinned| if pinned { "yes" } else { "no" }.into())),
    ];
    let known = facts
        .into_iter()
        .filter_map(|(name, fact)| Some(element("dt", name) + &element("dd", &fact?)));
    format!("<dl>\n{}</dl>\n", known.collect::<String>())
}

/// The key, and the panels in a box of this `class`.
fn figure(figure: Figure, class: &str) -> Result<String> {
    let mut html = String::new();
    for (class, parts) in [("key", figure.key), (class, figure.panels)] {
        html += &format!("<div class=\"{class}\">\n");
        for part in parts {
            html += &String::from_utf8_lossy(&part.finish(Format::Svg)?);
        }
        html += "</div>\n";
    }
    Ok(html)
}

/// Nothing, if there is no `html` to put under the heading.
fn section(heading: &str, html: &str) -> String {
    if html.is_empty() { String::new() } else { element("h2", heading) + html }
}

fn list(items: Vec<String>) -> String {
    let items: String = items.iter().map(|item| element("li", item.trim_end())).collect();
    if items.is_empty() { items } else { format!("<ul>\n{items}</ul>\n") }
}

fn paragraph(class: &str, text: &str) -> String {
    format!("<p class=\"{class}\">{}</p>\n", escape(&visible(text)))
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape(&visible(text)))
}

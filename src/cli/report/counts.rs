//! The total and the classes of one size, and the chart of several.

use super::{Printable, ReportFormat, csv, json};
use anyhow::Result;
use queens::format::{Format, growth_chart, timed_growth_chart};
use queens::{Counts, Problem};
use serde::Serialize;
use std::time::Duration;

/// As text this is one number, or a row of the table of a range.
pub struct Answer {
    pub counts: Counts,
    /// The last size of that range.
    pub range_end: Option<usize>,
    /// How long the count took, if that is to be given. One number has no place for it.
    pub time: Option<Duration>,
}

#[derive(Serialize)]
struct Fields {
    n: usize,
    total: u128,
    fundamental: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_8: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_4: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_2: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orbit_1: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

impl Answer {
    fn fields(&self) -> Fields {
        let Counts { size: n, total, fundamental, orbits, .. } = self.counts;
        let [orbit_8, orbit_4, orbit_2, orbit_1] = orbits.map_or([None; 4], |all| all.map(Some));
        let seconds = self.time.map(|time| time.as_secs_f64());
        Fields { n, total, fundamental, orbit_8, orbit_4, orbit_2, orbit_1, seconds }
    }
}

impl Printable for Answer {
    const NOUN: &str = "count";
    const LACKS: (&[ReportFormat], &str) = (
        &[ReportFormat::Svg, ReportFormat::Png],
        "--format svg and png need a range A..B, or --by-square",
    );

    fn text(&self, is_first: bool) -> String {
        let Counts { size, total, fundamental, .. } = self.counts;
        let Some(range_end) = self.range_end else {
            return format!("{}\n", fundamental.unwrap_or(total));
        };
        // A total has fewer digits than this, so the columns line up before it is known.
        let width = range_end.saturating_sub(7).max("fundamental".len());
        let mut header = format!(" n  {:>width$}", "total");
        let mut row = format!("{size:>2}  {total:>width$}");
        if let Some(classes) = fundamental {
            header += &format!("  {:>width$}", "fundamental");
            row += &format!("  {classes:>width$}");
        }
        if let Some(time) = self.time {
            header += &format!("  {:>12}", "seconds");
            row += &format!("  {:>12.6}", time.as_secs_f64());
        }
        if is_first { format!("{header}\n{row}\n") } else { format!("{row}\n") }
    }

    fn csv(&self, is_first: bool) -> Result<Vec<u8>> {
        csv([self.fields()], is_first)
    }

    fn json(&self) -> Result<String> {
        json(self.fields())
    }
}

/// The counts of a range of sizes, which share the fixed queens and blocked squares of `problem`.
pub struct Growth<'a> {
    pub problem: &'a Problem,
    /// Each with the time that it took.
    pub counts: Vec<(Counts, Duration)>,
    pub shows_time: bool,
}

impl Printable for Growth<'_> {
    const NOUN: &'static str = "chart";
    const LACKS: (&'static [ReportFormat], &'static str) =
        (&[ReportFormat::Csv, ReportFormat::Json], "a chart is svg or png");

    fn text(&self, _is_first: bool) -> String {
        let range_end = self.counts.last().map(|(counts, _)| counts.size);
        let rows = self.counts.iter().map(|&(counts, time)| Answer {
            counts,
            range_end,
            time: self.shows_time.then_some(time),
        });
        rows.enumerate().map(|(index, row)| row.text(index == 0)).collect()
    }

    fn chart(&self, format: Format) -> queens::Result<Vec<u8>> {
        if self.shows_time {
            return timed_growth_chart(self.problem, &self.counts, format);
        }
        let counts: Vec<_> = self.counts.iter().map(|&(counts, _)| counts).collect();
        growth_chart(self.problem, &counts, format)
    }
}

//! The reports of one benchmark, and saved ones side by side.

use super::{Printable, ReportFormat};
use anyhow::Result;
use queens::bench::{Comparison, Report};
use queens::format::Format;

/// A report for each engine that was timed.
pub struct Run {
    pub reports: Vec<Report>,
    /// Whether several engines were asked for, which makes JSON an array.
    pub is_array: bool,
}

impl Run {
    fn side_by_side(&self) -> queens::Result<Comparison> {
        Comparison::new(self.reports.clone())
    }
}

impl Printable for Run {
    const NOUN: &str = "report";

    fn text(&self, _is_first: bool) -> String {
        self.reports.iter().map(Report::to_string).collect::<Vec<_>>().join("\n")
    }

    fn csv(&self, _is_first: bool) -> Result<Vec<u8>> {
        Ok(self.side_by_side()?.csv()?)
    }

    fn json(&self) -> Result<String> {
        Ok(match self.is_array {
            true => serde_json::to_string_pretty(&self.reports)?,
            false => serde_json::to_string_pretty(&self.reports[0])?,
        })
    }

    fn chart(&self, format: Format) -> queens::Result<Vec<u8>> {
        self.side_by_side()?.chart(format)
    }
}

impl Printable for Comparison {
    const NOUN: &str = "comparison";
    const LACKS: (&[ReportFormat], &str) =
        (&[ReportFormat::Json], "--compare writes no json; give --format text, csv, svg or png");

    fn text(&self, _is_first: bool) -> String {
        self.to_string()
    }

    fn csv(&self, _is_first: bool) -> Result<Vec<u8>> {
        Ok(Comparison::csv(self)?)
    }

    fn chart(&self, format: Format) -> queens::Result<Vec<u8>> {
        Comparison::chart(self, format)
    }
}

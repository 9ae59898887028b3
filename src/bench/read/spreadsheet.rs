//! Reading reports from CSV, which may have been joined, sorted or saved by a spreadsheet.

use super::row::{Row, SCORE};
use crate::bench::Report;
use crate::{Error, Result};
use csv::{ReaderBuilder, StringRecord, Trim};
use std::collections::HashMap;
use std::io;

/// The rows of one report agree in these. `max_speedup` differs between any two runs.
const IDENTITY: [&str; 13] = [
    "report",
    "n",
    "engine",
    "simd",
    "cpu",
    "cores",
    "version",
    "max_speedup",
    "mode",
    "memory",
    "label",
    "task_depth",
    "pinned",
];

/// The reports in `text`. Whatever stands above the first header is a title.
pub(super) fn read(text: &str) -> Result<Vec<Report>> {
    let delimiters = [b',', b';', b'\t'];
    let has_header =
        |&delimiter: &u8| records(text, delimiter).flatten().any(|cells| is_header(&cells));
    let delimiter = delimiters.into_iter().find(has_header).ok_or(Error::NoBenchmark)?;
    let mut reports = Reports::default();
    let mut header = Vec::new();
    let mut records = records(text, delimiter).peekable();
    while let Some(record) = records.next() {
        let cells = record.map_err(io::Error::from)?;
        if is_header(&cells) {
            header = cells.iter().map(column_name).collect();
        } else if !header.is_empty() && cells.iter().any(|cell| !cell.is_empty()) {
            let row = Row { header: &header, cells: &cells, decimal_comma: delimiter == b';' };
            let may_be_cut = records.peek().is_none() && !text.ends_with(['\n', '\r']);
            reports.add(&row, may_be_cut).map_err(|fault| {
                Error::Invalid(format!("line {}: {fault}", line_number(text, &cells)))
            })?;
        }
    }
    if reports.list.is_empty() {
        return Err(Error::Invalid("it has a header, but no results".into()));
    }
    Ok(reports.list)
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes()).into_records()
}

/// A record's position is that of the line ends before it.
fn line_number(text: &str, record: &StringRecord) -> usize {
    let position = record.position().map_or(0, |position| position.byte() as usize);
    let rest = text.get(position..).unwrap_or_default().trim_start_matches(['\r', '\n']);
    text[..text.len() - rest.len()].lines().count() + 1
}

fn is_header(cells: &StringRecord) -> bool {
    [SCORE, "threads"].iter().all(|name| cells.iter().any(|cell| column_name(cell) == *name))
}

fn column_name(cell: &str) -> String {
    cell.to_lowercase().replace(' ', "_")
}

#[derive(Default)]
struct Reports {
    list: Vec<Report>,
    /// For the cells under [`IDENTITY`], where in the list the last such report is.
    latest: HashMap<[String; IDENTITY.len()], usize>,
}

impl Reports {
    /// Adds a point to its report. The same threads again start another.
    fn add(&mut self, row: &Row, may_be_cut: bool) -> Result<()> {
        let mut report = row.report()?;
        let point = row.point()?;
        // A score that has lost digits is far below the total over the time of a count.
        let is_low = point.solutions_per_second * point.median_seconds < report.total as f64 / 2.0;
        if may_be_cut && (is_low || row.cells.len() < row.header.len()) {
            return Err(Error::Invalid("the file is cut off".into()));
        }
        let identity = IDENTITY.map(|column| row.cell(column).unwrap_or_default().to_lowercase());
        match self.latest.get(&identity).map(|&index| &mut self.list[index]) {
            Some(earlier) if earlier.point(point.threads).is_none() => earlier.results.push(point),
            _ => {
                report.results.push(point);
                self.latest.insert(identity, self.list.len());
                self.list.push(report);
            }
        }
        Ok(())
    }
}

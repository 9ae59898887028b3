//! Reading reports from CSV, which may have been joined, sorted or saved by a spreadsheet.

use crate::bench::answers::published_total;
use crate::bench::visible::from_cell;
use crate::bench::{Mode, Point, Report};
use crate::{Error, Result};
use csv::{ReaderBuilder, StringRecord, Trim};
use std::collections::HashMap;
use std::io;

/// The column that marks a header. It is the last one in the oldest reports.
const SCORE: &str = "solutions_per_second";
/// The rows of one report agree in these. `max_speedup` differs between any two runs.
const IDENTITY: [&str; 10] =
    ["report", "n", "engine", "simd", "cpu", "cores", "version", "max_speedup", "mode", "memory"];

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
            let row = Cells { header: &header, cells: &cells, decimal_comma: delimiter == b';' };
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
    fn add(&mut self, row: &Cells, may_be_cut: bool) -> Result<()> {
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

struct Cells<'a> {
    header: &'a [String],
    cells: &'a StringRecord,
    /// Spreadsheets separate cells by semicolons where they write a half as 0,5.
    decimal_comma: bool,
}

impl Cells<'_> {
    /// The report that the row is part of, with no points.
    fn report(&self) -> Result<Report> {
        let mode = match self.cell("mode").map(str::to_lowercase).as_deref() {
            None | Some("speed") => Mode::Speed,
            Some("rate") => Mode::Rate,
            Some(other) => {
                return Err(Error::Invalid(format!("the mode {other:?} is not speed or rate")));
            }
        };
        let n = self.whole("n")? as usize;
        Ok(Report {
            name: self.text("report"),
            n,
            engine: from_cell(self.required("engine")?).to_lowercase(),
            simd: self.text("simd"),
            cpu: self.text("cpu"),
            cores: self.whole("cores")? as usize,
            version: self.text("version"),
            tasks: self.whole("tasks")?,
            max_speedup: self.number("max_speedup")?,
            total: published_total(n).unwrap_or_default(),
            wrong_count: None,
            results: Vec::new(),
            mode,
            memory: self.cell("memory").map_or(Ok(0), |_| self.whole("memory"))?,
        })
    }

    fn point(&self) -> Result<Point> {
        Ok(Point {
            threads: self.whole("threads")? as usize,
            median_seconds: self.number("median_seconds")?,
            min_seconds: self.number("min_seconds")?,
            max_seconds: self.number("max_seconds")?,
            speedup: self.number("speedup")?,
            efficiency: self.number("efficiency")?,
            solutions_per_second: self.number(SCORE)?,
            serial_fraction: None,
            seconds: Vec::new(),
        })
    }

    /// The cell under a column, unless it is missing or empty.
    fn cell(&self, column: &str) -> Option<&str> {
        let index = self.position(column).or_else(|| self.position_past_header(column))?;
        self.cells.get(index).filter(|cell| !cell.is_empty())
    }

    fn position(&self, column: &str) -> Option<usize> {
        self.header.iter().position(|name| name == column)
    }

    /// Rows that are joined under the oldest header have cells that it does not name.
    fn position_past_header(&self, column: &str) -> Option<usize> {
        let offset = ["mode", "memory"].iter().position(|&name| name == column)?;
        let index = self.position(SCORE)? + 1 + offset;
        self.header.get(index).is_none_or(String::is_empty).then_some(index)
    }

    fn required(&self, column: &str) -> Result<&str> {
        self.cell(column).ok_or_else(|| Error::Invalid(format!("it has no {column}")))
    }

    fn text(&self, column: &str) -> String {
        from_cell(self.cell(column).unwrap_or_default()).into()
    }

    fn number(&self, column: &str) -> Result<f64> {
        let cell = self.required(column)?;
        let plain = if self.decimal_comma { cell.replace(',', ".") } else { cell.into() };
        let number = plain.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
        number.ok_or_else(|| {
            Error::Invalid(format!(
                "{column} is {cell:?}; it must be a plain number such as 1234.5, with no sign, \
                 unit or separator of thousands"
            ))
        })
    }

    /// A spreadsheet may write a large one as 4.29E+09.
    fn whole(&self, column: &str) -> Result<u64> {
        let number = self.number(column)?;
        if number.fract() != 0.0 {
            return Err(Error::Invalid(format!("{column} is {number}; it must be a whole number")));
        }
        Ok(number as u64)
    }
}

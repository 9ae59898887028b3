//! One row of CSV, as a point and the report that it is part of.

use crate::bench::answers::published_total;
use crate::bench::csv::BETWEEN_NOTES;
use crate::bench::{Mode, Point, Report};
use crate::format::visible::from_cell;
use crate::{Error, Result};
use csv::StringRecord;
use std::str::FromStr;

/// The column that marks a header. It is the last one in the oldest reports.
pub(super) const SCORE: &str = "solutions_per_second";
/// The columns that later releases write after it, in order.
const LATER_COLUMNS: [&str; 21] = [
    "mode",
    "memory",
    "serial_fraction",
    "busy",
    "cpu_share",
    "core_speed",
    "disturbed",
    "repeats",
    "pinned_cpus",
    "by_second",
    "notes",
    "label",
    "date",
    "os",
    "cpus",
    "physical_cores",
    "numa_nodes",
    "total_memory",
    "caches",
    "task_depth",
    "pinned",
];
/// So many of those are in every row that has any. A shorter row than today's may then end in a name.
const ALWAYS_TOGETHER: usize = 2;

pub(super) struct Row<'a> {
    pub header: &'a [String],
    pub cells: &'a StringRecord,
    /// Spreadsheets separate cells by semicolons where they write a half as 0,5.
    pub decimal_comma: bool,
}

impl Row<'_> {
    /// The report that the row is part of, with no points.
    pub fn report(&self) -> Result<Report> {
        let mode = match self.cell("mode").map(str::to_lowercase).as_deref() {
            None | Some("speed") => Mode::Speed,
            Some("rate") => Mode::Rate,
            Some(other) => {
                return Err(Error::Invalid(format!("the mode {other:?} is not speed or rate")));
            }
        };
        let n = self.count("n")?;
        let cache = |item: &str| {
            let (level, bytes) = item.rsplit_once('=')?;
            Some((level.to_owned(), bytes.parse().ok()?))
        };
        Ok(Report {
            name: self.text("report").unwrap_or_default(),
            n,
            engine: from_cell(self.required("engine")?).to_lowercase(),
            simd: self.text("simd").unwrap_or_default(),
            cpu: self.text("cpu").unwrap_or_default(),
            cores: self.count("cores")?,
            version: self.text("version").unwrap_or_default(),
            tasks: self.whole("tasks")?,
            max_speedup: self.number("max_speedup")?,
            total: published_total(n).unwrap_or_default(),
            mode,
            memory: self.optional("memory", Self::whole)?.unwrap_or(0),
            notes: self.notes(),
            label: self.text("label"),
            date: self.text("date"),
            os: self.text("os"),
            cpus: self.text("cpus"),
            physical_cores: self.optional("physical_cores", Self::count)?,
            numa_nodes: self.optional("numa_nodes", Self::count)?,
            total_memory: self.optional("total_memory", Self::whole)?,
            caches: self.list("caches", cache)?.map(FromIterator::from_iter),
            task_depth: self.optional("task_depth", Self::count)?,
            pinned: self.optional("pinned", Self::truth)?,
            ..Report::default()
        })
    }

    pub fn point(&self) -> Result<Point> {
        Ok(Point {
            threads: self.count("threads")?,
            median_seconds: self.number("median_seconds")?,
            min_seconds: self.number("min_seconds")?,
            max_seconds: self.number("max_seconds")?,
            speedup: self.number("speedup")?,
            efficiency: self.number("efficiency")?,
            solutions_per_second: self.number(SCORE)?,
            serial_fraction: None,
            seconds: Vec::new(),
            busy: self.optional("busy", Self::number)?,
            cpu_share: self.optional("cpu_share", Self::number)?,
            core_speed: self.optional("core_speed", Self::number)?,
            disturbed: None,
            repeats: self.optional("repeats", Self::whole)?,
            pinned_cpus: self.list("pinned_cpus", |cpu| cpu.parse().ok())?,
            by_second: self.list("by_second", |score| self.plain_number(score))?,
        })
    }

    /// The cell under a column, unless it is missing or empty.
    pub fn cell(&self, column: &str) -> Option<&str> {
        let index = self.position(column).or_else(|| self.position_past_header(column))?;
        self.cells.get(index).filter(|cell| !cell.is_empty())
    }

    fn position(&self, column: &str) -> Option<usize> {
        self.header.iter().position(|name| name == column)
    }

    /// Rows that are joined under an older header have cells that it does not name.
    fn position_past_header(&self, column: &str) -> Option<usize> {
        let first = self.position(SCORE)? + 1;
        let has_all = self.cells.len() >= first + LATER_COLUMNS.len();
        let present = if has_all { &LATER_COLUMNS } else { &LATER_COLUMNS[..ALWAYS_TOGETHER] };
        let index = first + present.iter().position(|&name| name == column)?;
        self.header.get(index).is_none_or(String::is_empty).then_some(index)
    }

    fn required(&self, column: &str) -> Result<&str> {
        self.cell(column).ok_or_else(|| Error::Invalid(format!("it has no {column}")))
    }

    /// What `read` makes of a cell that may be missing or empty.
    fn optional<T>(&self, column: &str, read: fn(&Self, &str) -> Result<T>) -> Result<Option<T>> {
        self.cell(column).map(|_| read(self, column)).transpose()
    }

    fn text(&self, column: &str) -> Option<String> {
        self.cell(column).map(|cell| from_cell(cell).into())
    }

    /// An empty cell means no notes in a report that has a date, since those two came together.
    fn notes(&self) -> Option<Vec<String>> {
        match self.text("notes") {
            Some(notes) => Some(notes.split(BETWEEN_NOTES).map(String::from).collect()),
            None => self.cell("date").map(|_| Vec::new()),
        }
    }

    /// The items of a cell that has spaces between them.
    fn list<T>(&self, column: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<Vec<T>>> {
        let item = |text: &str| {
            read(text).ok_or_else(|| Error::Invalid(format!("{column} cannot have {text:?} in it")))
        };
        self.text(column).map(|cell| cell.split_whitespace().map(item).collect()).transpose()
    }

    fn truth(&self, column: &str) -> Result<bool> {
        let cell = self.required(column)?;
        bool::from_str(&cell.to_lowercase())
            .map_err(|_| Error::Invalid(format!("{column} is {cell:?}; it must be true or false")))
    }

    fn plain_number(&self, text: &str) -> Option<f64> {
        let plain = if self.decimal_comma { text.replace(',', ".") } else { text.into() };
        plain.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number))
    }

    fn number(&self, column: &str) -> Result<f64> {
        let cell = self.required(column)?;
        self.plain_number(cell).ok_or_else(|| {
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

    fn count(&self, column: &str) -> Result<usize> {
        Ok(self.whole(column)? as usize)
    }
}

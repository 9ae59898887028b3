//! Writing reports as CSV. Every row has its report's fields, so that files can be joined.

use super::text::to_cell;
use super::{Mode, Point, Report, Saved};
use crate::Result;
use serde::Serialize;
use std::io;

/// The columns before a point's.
#[derive(Serialize)]
struct Before {
    n: usize,
    engine: String,
    simd: String,
    cpu: String,
    cores: usize,
    version: String,
    tasks: u64,
    max_speedup: f64,
}

/// The columns after a point's, which version 0.1.0 lacks.
#[derive(Serialize)]
struct After {
    mode: Mode,
    memory: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<String>,
}

impl Report {
    /// A header, and a row with all of the fields for each point.
    pub fn csv(&self) -> Result<Vec<u8>> {
        write(&[Saved::new("", self)], false)
    }
}

pub(super) fn write(reports: &[Saved], with_names: bool) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for report in reports {
        for point in &report.results {
            writer.serialize(row(report, point, with_names)).map_err(io::Error::from)?;
        }
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

fn row(report: &Saved, point: &Point, with_name: bool) -> (Before, Point, After) {
    let before = Before {
        n: report.n,
        engine: to_cell(&report.engine),
        simd: to_cell(&report.simd),
        cpu: to_cell(&report.cpu),
        cores: report.cores,
        version: to_cell(&report.version),
        tasks: report.tasks,
        max_speedup: report.max_speedup,
    };
    let name = with_name.then(|| to_cell(&report.name));
    (before, *point, After { mode: report.mode, memory: report.memory, report: name })
}

//! Writing reports as CSV. Every row has its report's fields, so that files can be joined.

use super::visible::to_cell;
use super::{Mode, Point, Report};
use crate::Result;
use serde::Serialize;
use std::io;

/// New columns go after the old ones, so that new rows can be joined under an old header.
#[derive(Serialize)]
struct Columns {
    n: usize,
    engine: String,
    simd: String,
    cpu: String,
    cores: usize,
    version: String,
    tasks: u64,
    max_speedup: f64,
    threads: usize,
    median_seconds: f64,
    min_seconds: f64,
    max_seconds: f64,
    speedup: f64,
    efficiency: f64,
    solutions_per_second: f64,
    mode: Mode,
    memory: Option<u64>,
    serial_fraction: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<String>,
}

impl Report {
    /// A header, and a row with all of the fields for each point.
    pub fn csv(&self) -> Result<Vec<u8>> {
        write(std::slice::from_ref(self), false)
    }
}

pub(super) fn write(reports: &[Report], with_names: bool) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for report in reports {
        for point in &report.results {
            writer.serialize(columns(report, point, with_names)).map_err(io::Error::from)?;
        }
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

fn columns(report: &Report, point: &Point, with_name: bool) -> Columns {
    Columns {
        n: report.n,
        engine: to_cell(&report.engine),
        simd: to_cell(&report.simd),
        cpu: to_cell(&report.cpu),
        cores: report.cores,
        version: to_cell(&report.version),
        tasks: report.tasks,
        max_speedup: report.max_speedup,
        threads: point.threads,
        median_seconds: point.median_seconds,
        min_seconds: point.min_seconds,
        max_seconds: point.max_seconds,
        speedup: point.speedup,
        efficiency: point.efficiency,
        solutions_per_second: point.solutions_per_second,
        mode: report.mode,
        memory: (report.memory > 0).then_some(report.memory),
        serial_fraction: point.serial_fraction,
        report: with_name.then(|| to_cell(&report.name)),
    }
}

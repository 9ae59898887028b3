//! Writing reports as CSV. Every row has its report's fields, so that files can be joined.

use super::timeline::Part;
use super::{Mode, Point, Report};
use crate::Result;
use crate::format::visible::to_cell;
use serde::Serialize;
use std::io;
use std::ops::Range;

/// What stands between the notes in their cell. The items of other lists have spaces between them.
pub(super) const BETWEEN_NOTES: &str = " | ";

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
    busy: Option<f64>,
    cpu_share: Option<f64>,
    core_speed: Option<f64>,
    disturbed: Option<bool>,
    repeats: Option<u64>,
    pinned_cpus: Option<String>,
    by_second: Option<String>,
    notes: Option<String>,
    label: Option<String>,
    date: Option<String>,
    os: Option<String>,
    cpus: Option<String>,
    physical_cores: Option<usize>,
    numa_nodes: Option<usize>,
    total_memory: Option<u64>,
    caches: Option<String>,
    task_depth: Option<usize>,
    pinned: Option<bool>,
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
    table_of(reports.iter().flat_map(|report| {
        report.results.iter().map(move |point| columns(report, point, with_names))
    }))
}

/// The rows, under the names of their fields.
fn table_of(rows: impl Iterator<Item = impl Serialize>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).map_err(io::Error::from)?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    to_cell(&Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" "))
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
        busy: point.busy,
        cpu_share: point.cpu_share,
        core_speed: point.core_speed,
        disturbed: point.disturbed,
        repeats: point.repeats,
        pinned_cpus: point.pinned_cpus.as_ref().map(spaced),
        by_second: point.by_second.as_ref().map(spaced),
        notes: report.notes.as_ref().map(|notes| to_cell(&notes.join(BETWEEN_NOTES))),
        label: report.label.as_deref().map(to_cell),
        date: report.date.as_deref().map(to_cell),
        os: report.os.as_deref().map(to_cell),
        cpus: report.cpus.as_deref().map(to_cell),
        physical_cores: report.physical_cores,
        numa_nodes: report.numa_nodes,
        total_memory: report.total_memory,
        caches: report
            .caches
            .as_ref()
            .map(|caches| spaced(caches.iter().map(|(level, bytes)| format!("{level}={bytes}")))),
        task_depth: report.task_depth,
        pinned: report.pinned,
        report: with_name.then(|| to_cell(&report.name)),
    }
}

/// One task of a timeline. Threads and tasks count from 0.
#[derive(Serialize)]
struct TaskColumns<'a> {
    engine: &'a str,
    task_depth: Option<usize>,
    thread: usize,
    task: u64,
    start: f64,
    end: f64,
}

/// A row for each task in the timelines of `reports`.
pub(super) fn write_timelines(reports: &[Report]) -> Result<Vec<u8>> {
    let mut rows = Vec::new();
    for Report { engine, task_depth, timeline, .. } in reports {
        let Some(timeline) = timeline else { continue };
        for thread in 0..timeline.threads() {
            for (part, Range { start, end }) in timeline.lane(thread) {
                if let Part::Task(task) = part {
                    rows.push(TaskColumns {
                        engine,
                        task_depth: *task_depth,
                        thread,
                        task,
                        start,
                        end,
                    });
                }
            }
        }
    }
    table_of(rows.iter())
}

//! Reports as the lines of a chart. There is at least one, with its points in order of threads.

use super::visible::visible;
use super::{Mode, Report};
use crate::Result;
use crate::format::picture::benchmark::{self, Measure, Sample, Series};
use crate::format::picture::wording::grouped;
use crate::format::{Format, counted};

/// Different engines on one machine.
pub(super) fn of_engines(reports: &[Report], format: Format) -> Result<Vec<u8>> {
    let Report { n, cpu, cores, version, mode, .. } = &reports[0];
    let title = format!("Counting the solutions of {n} queens");
    let bars = match mode {
        Mode::Speed => "medians, with bars from the fastest run to the slowest",
        Mode::Rate => "a copy on each thread, with bars from the fastest copy to the slowest",
    };
    let subtitle = format!("{cpu}, {}, queens {version}; {bars}", counted(*cores, "core"));
    let named = reports.iter().map(|report| {
        let tasks = grouped(report.tasks.into());
        let details =
            format!("{}, {tasks} task{}", report.simd, if tasks == "1" { "" } else { "s" });
        series(report, &report.engine, &details)
    });
    benchmark::engines_chart(&title, &visible(&subtitle), &named.collect::<Vec<_>>(), format)
}

/// Any reports of the same work.
pub(super) fn of_machines(reports: &[Report], format: Format) -> Result<Vec<u8>> {
    let first = &reports[0];
    let title = format!("Counting the solutions of {} queens", first.n);
    let has_one_engine = reports.iter().all(|report| report.engine == first.engine);
    let has_one_version = reports.iter().all(|report| report.version == first.version);
    let engine =
        if has_one_engine { &format!("Engine {}", first.engine) } else { "Several engines" };
    let subtitle = format!("{engine}; {}", first.mode.in_words());
    let named = reports.iter().map(|report| {
        let mut details = vec![counted(report.cores, "core"), report.simd.clone()];
        details.extend((!has_one_engine).then(|| report.engine.clone()));
        details.extend((!has_one_version).then(|| format!("version {}", report.version)));
        details.push(report.name.clone());
        series(report, &report.cpu, &details.join(", "))
    });
    benchmark::machines_chart(&title, &visible(&subtitle), named.collect(), format)
}

fn series(report: &Report, name: &str, details: &str) -> Series {
    let copies = |threads: usize| if report.mode == Mode::Rate { threads as f64 } else { 1.0 };
    let baseline = &report.results[0];
    let samples = report.results.iter().map(|point| {
        let speedup_at = |seconds: f64| {
            copies(point.threads) / copies(baseline.threads) * baseline.median_seconds / seconds
        };
        Sample {
            threads: point.threads,
            seconds: Measure {
                value: point.median_seconds,
                range: [point.min_seconds, point.max_seconds],
            },
            speedup: Measure {
                value: point.speedup,
                range: [point.max_seconds, point.min_seconds].map(speedup_at),
            },
            score: point.solutions_per_second,
        }
    });
    let has_ceiling = report.mode == Mode::Speed && baseline.threads == 1;
    Series {
        name: visible(name),
        details: visible(details),
        ceiling: has_ceiling.then_some(report.max_speedup),
        samples: samples.collect(),
    }
}

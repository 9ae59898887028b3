//! The phrases and cells that text, charts and pages all use for a report.

use super::{Mode, Point, Report};
use crate::format::counted;
use crate::format::picture::wording::{abridged, grouped};

/// What a mark beside a point's `cpu_share` means.
pub(super) const DISTURBED: &str = "* disturbed: this point does not measure the machine";

pub(super) fn title(report: &Report) -> String {
    format!("Counting the solutions of {} queens", report.n)
}

/// `AMD EPYC, 2 cores, avx2`.
pub(super) fn machine(report: &Report) -> String {
    format!("{}, {}, {}", report.cpu, counted(report.cores, "core"), report.simd)
}

/// When and on which system it ran, if it says.
pub(super) fn occasion(report: &Report) -> Vec<String> {
    report.date.iter().chain(&report.os).cloned().collect()
}

pub(super) fn tasks(report: &Report) -> String {
    counted(grouped(report.tasks.into()), "task")
}

/// How the work was divided.
pub(super) fn work(report: &Report) -> String {
    let depth = report.task_depth.map_or(String::new(), |depth| format!(" at depth {depth}"));
    if report.mode == Mode::Rate {
        return format!("{}{depth}", report.mode.in_words());
    }
    let ceiling = report.max_speedup;
    format!("{}{depth}, which allow a speed-up of at most {ceiling:.1}", tasks(report))
}

/// That the runs repeated a short count, if they did.
pub(super) fn repeats(report: &Report) -> Option<String> {
    let most = report.results.iter().filter_map(|point| point.repeats).max()?;
    let is_repeated = report.mode == Mode::Speed && most > 1;
    is_repeated.then(|| format!("Each run repeats the count, up to {} times", grouped(most.into())))
}

/// A point's threads, three times, speed-up, efficiency, three factors and score.
pub(super) fn cells(point: &Point) -> [String; 10] {
    let percent =
        |share: Option<f64>| share.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
    [
        point.threads.to_string(),
        seconds(point.median_seconds),
        seconds(point.min_seconds),
        seconds(point.max_seconds),
        format!("{:.2}", point.speedup),
        percent(Some(point.efficiency)),
        percent(point.busy),
        percent(point.cpu_share),
        percent(point.core_speed),
        score(point.solutions_per_second),
    ]
}

/// A time in six characters.
fn seconds(seconds: f64) -> String {
    match seconds {
        ..0.00095 => format!("{seconds:.1e}"),
        ..9.999 => format!("{seconds:.4}"),
        ..999.9 => format!("{seconds:.2}"),
        _ => format!("{seconds:.0}"),
    }
}

pub(super) fn score(solutions_per_second: f64) -> String {
    format!("{solutions_per_second:.3e}")
}

/// A laptop beside a large server needs more than two decimals.
pub(super) fn ratio(value: f64) -> String {
    let decimals = if value < 0.1 { 4 } else { 2 };
    if value.is_finite() { format!("{value:.decimals$}") } else { "-".into() }
}

/// The score of each CPU in the point with the most threads, if those were pinned copies.
pub(super) fn scores_of_cpus(report: &Report) -> Option<String> {
    let point = report.results.iter().max_by_key(|point| point.threads)?;
    let cpus = point.pinned_cpus.as_ref().filter(|_| report.mode == Mode::Rate)?;
    let scores = cpus
        .iter()
        .zip(&point.seconds)
        .map(|(cpu, seconds)| format!("{cpu}:{}", abridged(report.total as f64 / seconds)));
    let scores = scores.collect::<Vec<_>>().join(" ");
    let threads = counted(point.threads, "thread");
    (!scores.is_empty()).then(|| format!("Solutions a second of each CPU, on {threads}: {scores}"))
}

/// `64 KiB` or `23.5 GiB`.
pub(super) fn binary_size(bytes: u64) -> String {
    const UNITS: [&str; 5] = ["bytes", "KiB", "MiB", "GiB", "TiB"];
    let power = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let number = bytes as f64 / 1024f64.powi(power as i32);
    format!("{} {}", (number * 100.0).round() / 100.0, UNITS[power])
}

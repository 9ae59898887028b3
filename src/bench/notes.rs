//! The reasons to doubt a benchmark, each with what to change.

use super::{Mode, Point, Report};

/// The widest gap between a point's runs, as a share of their median, that can be trusted.
const WIDEST_SPREAD: f64 = 0.15;

/// The notes that follow from a report's points.
pub(super) fn of(report: &Report) -> Vec<String> {
    let is_uneven = |point: &Point| {
        let spread = point.max_seconds - point.min_seconds;
        // The copies of a rate differ on a sound machine too, if it has slow cores.
        let has_runs = report.mode == Mode::Speed;
        has_runs && !point.is_disturbed() && spread > WIDEST_SPREAD * point.median_seconds
    };
    let mut notes = Vec::new();
    if let Some(threads) = threads_where(report, Point::is_disturbed) {
        notes.push(format!(
            "disturbed with -j {threads}: threads waited for a processor, so this does not measure \
             the machine; close other programs or lift any quota, and run again"
        ));
    }
    if let Some(threads) = threads_where(report, is_uneven) {
        notes.push(format!(
            "the runs with -j {threads} are uneven; close other programs, or raise --runs"
        ));
    }
    let cores = report.cores;
    if report.results.iter().any(|point| point.threads > cores) {
        notes.push(format!(
            "threads beyond the {cores} cores only take turns; end --sweep at {cores}"
        ));
    }
    notes
}

/// The threads of the points that have some fault, if any has.
fn threads_where(report: &Report, has_fault: impl Fn(&Point) -> bool) -> Option<String> {
    let points = report.results.iter().filter(|point| has_fault(point));
    let threads: Vec<_> = points.map(|point| point.threads.to_string()).collect();
    (!threads.is_empty()).then(|| threads.join(", "))
}

pub(super) fn outlasted(threads: usize, seconds_of_a_count: f64) -> String {
    format!(
        "with -j {threads} a count took {seconds_of_a_count:.3} s, so the point outlasted \
         --seconds; raise that, or use a smaller N"
    )
}

pub(super) fn cut_short(threads: usize) -> String {
    format!("the point with -j {threads} was stopped before --seconds had passed")
}

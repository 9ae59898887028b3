//! The settings in which some reports differ.
//!
//! The engine, the instruction set and the version are not among them, since those have places of
//! their own wherever a report is described.

use super::Report;
use super::words::binary_size;

/// Each setting in words, unless the report does not say or its engine has no such setting.
fn settings(report: &Report) -> [Option<String>; 4] {
    let task_depth = match report.task_depth {
        Some(depth) => Some(format!("task depth {depth}")),
        None => report.is_recursive().then(|| "task depth unknown".into()),
    };
    // The releases that do not say could not pin.
    let pinned = if report.pinned == Some(true) { "pinned" } else { "not pinned" };
    [
        task_depth,
        (report.memory > 0).then(|| format!("memory {}", binary_size(report.memory))),
        Some(pinned.into()),
        report.cpus.as_ref().map(|cpus| format!("CPUs {cpus}")),
    ]
}

/// For each report, its settings in which any two of the `reports` differ.
pub(super) fn of(reports: &[Report]) -> Vec<Vec<String>> {
    let all: Vec<_> = reports.iter().map(settings).collect();
    let differs: [bool; 4] = std::array::from_fn(|setting| {
        let mut known = all.iter().filter_map(|settings| settings[setting].as_ref());
        known.next().is_some_and(|first| known.any(|other| other != first))
    });
    let differing = |settings: [Option<String>; 4]| {
        settings
            .into_iter()
            .zip(differs)
            .filter_map(|(words, differs)| words.filter(|_| differs))
            .collect()
    };
    all.into_iter().map(differing).collect()
}

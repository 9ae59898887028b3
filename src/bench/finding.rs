//! Why a machine did not scale, in one sentence.

use super::{Mode, Point, Report};
use crate::format::counted;

/// A point that is less efficient than this needs an explanation.
const GOOD_EFFICIENCY: f64 = 0.9;

/// What cost a point the most time.
#[derive(Debug, PartialEq)]
enum Loss {
    TooFewTasks,
    /// There were tasks enough, but some threads had none for a part of the count.
    Idling,
    TooFewCpus,
    OtherPrograms,
    SharedCores(usize),
    SlowerCores,
}

/// The greatest loss of the least efficient point and its cure, if that point is under 90%.
pub(super) fn of(report: &Report) -> Option<String> {
    let worst =
        report.results.iter().min_by(|left, right| left.efficiency.total_cmp(&right.efficiency));
    let point = worst.filter(|point| point.efficiency < GOOD_EFFICIENCY)?;
    let more_tasks = match report.is_recursive() {
        true => "cut the tasks smaller with a greater --task-depth",
        false => "use a larger N, or --rate",
    };
    let cores = report.cores;
    let cause_and_cure = match greatest_loss(report, point)? {
        Loss::TooFewTasks => format!("too few tasks left threads idle; {more_tasks}"),
        Loss::Idling => {
            format!(
                "threads stood idle in the serial part or behind a long last task; {more_tasks}"
            )
        }
        Loss::TooFewCpus => {
            format!("too few CPUs made the threads take turns; end --sweep at {cores}")
        }
        Loss::OtherPrograms => {
            "threads waited for a processor; close other programs, or lift any quota".into()
        }
        Loss::SharedCores(physical) => format!(
            "the threads shared {}; end --sweep at {physical} to give each its own",
            counted(physical, "physical core")
        ),
        Loss::SlowerCores => {
            "each core ran slower, from shared caches or memory, a lower clock or \
             slower kinds of core; use fewer threads, or --pin to take the fastest cores first"
                .into()
        }
    };
    Some(format!(
        "Efficiency falls to {:.0}% on {}, mostly because {cause_and_cure}.",
        100.0 * point.efficiency,
        counted(point.threads, "thread")
    ))
}

/// A report of an older release lacks the factors that tell.
fn greatest_loss(report: &Report, point: &Point) -> Option<Loss> {
    let first = report.results.iter().min_by_key(|point| point.threads)?;
    let [first_busy, first_share, _] = first.factors()?;
    let [busy, cpu_share, core_speed] = point.factors()?;
    let busy = busy / first_busy;
    // Other programs are no smaller a loss for having disturbed the first point too.
    let cpu_share = if first.is_disturbed() { cpu_share } else { cpu_share / first_share };

    if core_speed < busy.min(cpu_share) {
        let shared = report.physical_cores.filter(|&physical| physical < point.threads);
        return Some(shared.map_or(Loss::SlowerCores, Loss::SharedCores));
    }
    let lacked_work = busy < cpu_share && report.mode == Mode::Speed;
    let lacks_cpus = point.threads > report.cores;
    // The tasks could keep no greater share of the threads busy, on any machine.
    let busiest = report.max_speedup.min(report.tasks as f64) / point.threads as f64;
    // A thread that gets no turn before the tasks run out looks idle too.
    let lacked_turns = lacks_cpus && busy < busiest / 2.0;
    Some(if lacked_work && busiest < 1.0 && !lacked_turns {
        Loss::TooFewTasks
    } else if lacks_cpus {
        Loss::TooFewCpus
    } else if lacked_work {
        Loss::Idling
    } else {
        Loss::OtherPrograms
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// A report of 16 CPUs on 8 cores, whose first point has a thread with this share of a CPU.
    fn report(tasks: u64, first_share: f64, threads: usize, factors: [f64; 3]) -> Report {
        let point = |threads: usize, [busy, cpu_share, core_speed]: [f64; 3]| {
            let efficiency = busy * cpu_share * core_speed / first_share;
            let point = json!({
                "threads": threads, "median_seconds": 1, "min_seconds": 1, "max_seconds": 1,
                "speedup": efficiency * threads as f64, "efficiency": efficiency,
                "solutions_per_second": 1, "busy": busy, "cpu_share": cpu_share,
                "core_speed": core_speed,
            });
            serde_json::from_value(point).unwrap()
        };
        let mut report = Report {
            engine: "recursive".into(),
            cores: 16,
            physical_cores: Some(8),
            tasks,
            max_speedup: 0.9 * tasks as f64,
            results: vec![point(1, [1.0, first_share, 1.0]), point(threads, factors)],
            ..Report::default()
        };
        report.fill_in_derived();
        report
    }

    #[test]
    fn the_lowest_factor_names_the_loss() {
        for (tasks, threads, factors, loss) in [
            (14, 16, [0.7, 0.99, 0.8], Loss::TooFewTasks),
            (14, 64, [0.17, 0.18, 0.9], Loss::TooFewTasks),
            (14, 64, [0.18, 0.17, 0.9], Loss::TooFewCpus),
            (60, 64, [0.3, 0.8, 0.9], Loss::TooFewCpus),
            (900, 64, [0.2, 0.8, 0.9], Loss::TooFewCpus),
            (14, 8, [0.8, 0.99, 0.9], Loss::Idling),
            (900, 8, [0.9, 0.5, 0.9], Loss::OtherPrograms),
            (900, 16, [0.9, 0.99, 0.6], Loss::SharedCores(8)),
            (900, 8, [0.9, 0.99, 0.6], Loss::SlowerCores),
        ] {
            let report = report(tasks, 1.0, threads, factors);
            assert_eq!(greatest_loss(&report, &report.results[1]), Some(loss), "{factors:?}");
        }
    }

    #[test]
    fn a_disturbed_first_point_does_not_hide_the_other_programs() {
        let report = report(900, 0.5, 2, [0.85, 0.45, 1.0]);
        assert_eq!(greatest_loss(&report, &report.results[1]), Some(Loss::OtherPrograms));
    }

    #[test]
    fn only_an_efficiency_under_ninety_percent_is_explained() {
        assert_eq!(of(&report(14, 1.0, 16, [0.9, 1.0, 1.0])), None);
        let sentence = "Efficiency falls to 89% on 16 threads, mostly because too few tasks left \
                        threads idle; cut the tasks smaller with a greater --task-depth.";
        assert_eq!(of(&report(14, 1.0, 16, [0.89, 1.0, 1.0])).unwrap(), sentence);
    }

    #[test]
    fn a_point_is_disturbed_if_it_waits_although_there_are_cpus_enough() {
        for (threads, share, disturbed) in [(16, 0.9, false), (16, 0.89, true), (17, 0.1, false)] {
            let report = report(900, 1.0, threads, [1.0, share, 1.0]);
            assert_eq!(report.results[1].disturbed, Some(disturbed));
        }
    }
}

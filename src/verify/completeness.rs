//! The end of a check: whether any solution is missing, and which.

use super::class::Member;
use super::ledger::Ledger;
use super::report::Report;
use super::wording::spell;
use crate::format::Notation;
use crate::{Board, Error, List, Options, Problem, Result};

/// Up to this size, counting the solutions is quick enough to do unasked.
const MAX_COUNTED_SIZE: usize = 16;
/// Enough to see a pattern in what is missing.
const NAMED_MISSING: usize = 5;

/// Refuses a problem whose solutions are too many to look for missing ones.
pub(super) fn check_size(problem: &Problem) -> Result<()> {
    problem.check_searchable().map_err(|_| {
        let size = problem.size();
        Error::Limit(format!("the check for missing solutions takes N from 1 to 32, not {size}"))
    })
}

/// The report on a file whose boards are all in `ledger`.
pub(super) fn conclude(
    mut ledger: Ledger,
    notation: &Notation,
    options: &Options,
) -> Result<Report> {
    let mut report = std::mem::take(&mut ledger.report);
    let tallies = &ledger.tallies;
    report.sizes = tallies.keys().copied().collect();
    report.n = tallies.iter().max_by_key(|(_, tally)| tally.boards).map_or(0, |(&size, _)| size);
    report.boards = tallies.values().map(|tally| tally.boards).sum();
    report.ok = tallies.values().all(|tally| tally.different == tally.boards);
    compare_with_counts(&mut report, &ledger, options)?;
    if report.boards == 0 && has_solution(&report, &ledger.problem, options)? {
        report.ok = false;
        report.complete = Some(false);
    }
    if ledger.checks.complete && report.complete != Some(true) {
        report.missing =
            missing(&ledger, options)?.iter().map(|board| spell(board, notation)).collect();
        report.complete = Some(report.missing.is_empty());
        report.ok &= report.missing.is_empty();
    }
    // Wrong boards for a problem without solutions are not its complete list.
    if report.valid == 0 && report.boards > 0 && report.complete.is_some() {
        report.complete = Some(false);
    }
    Ok(report)
}

/// A list of several sizes is complete if it has every solution of each.
fn compare_with_counts(report: &mut Report, ledger: &Ledger, options: &Options) -> Result<()> {
    let mut expected = 0;
    for (&size, tally) in ledger.tallies.range(..=MAX_COUNTED_SIZE) {
        let problem = match size == ledger.problem.size() {
            true => ledger.problem.clone(),
            false => Problem::new(size)?,
        };
        let total = problem.list_length(ledger.checks.fundamental, options)? as u64;
        expected += total;
        if tally.different != total {
            report.complete = Some(false);
        }
    }
    if report.sizes.iter().all(|&size| size <= MAX_COUNTED_SIZE) {
        report.expected = Some(expected);
        report.complete.get_or_insert(true);
    }
    Ok(())
}

fn has_solution(report: &Report, problem: &Problem, options: &Options) -> Result<bool> {
    match report.expected {
        Some(solutions) => Ok(solutions > 0),
        None => Ok(problem.solve_with(options)?.is_some()),
    }
}

/// The first few solutions that were not seen. The search stops there, so it visits hardly more
/// solutions than the file has, however many there are.
fn missing(ledger: &Ledger, options: &Options) -> Result<Vec<Board>> {
    let fundamental = ledger.checks.fundamental;
    let list = List { fundamental, ..List::default() };
    let mut missing = Vec::new();
    for item in list.solutions(&ledger.problem, options)? {
        let (solution, _) = item?;
        if !ledger.seen.contains(Member::of(solution.rows().iter().copied()), fundamental) {
            missing.push(Board::from(&solution));
        }
        if missing.len() == NAMED_MISSING {
            break;
        }
    }
    Ok(missing)
}

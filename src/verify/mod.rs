//! Checking a list of boards: each one, its duplicates, and whether any solution is missing.

mod batch;
mod class;
mod rules;
mod seen;
mod wording;

use crate::format::Reader;
use crate::{Board, Error, List, Options, Problem, Result};
use batch::{Verdict, judge_all};
use seen::{Match, Seen};
use std::collections::BTreeMap;
use wording::{quoted, spell};

/// Up to this size, counting the solutions is quick enough to do unasked.
const MAX_COUNTED_SIZE: usize = 16;
const KEPT_FAULTS: usize = 1000;
const NAMED_MISSING: usize = 5;

/// What a list must be, besides valid and free of duplicates.
///
/// ```
/// # use queens::format::{Reader, Reading};
/// # use queens::{Options, Problem};
/// # use queens::verify::{Checks, check};
/// let mut checks = Checks::default();
/// checks.complete = true;
/// let reader = Reader::new("2,4,1,3".as_bytes(), Reading::default())?;
/// let report = check(reader, &Problem::new(4)?, checks, &Options::default(), |_| {})?;
/// assert_eq!(report.missing, ["3,1,4,2"]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// A missing solution is a fault. N must be at most 32.
    pub complete: bool,
    /// Rotations and reflections of a board count as the same board.
    pub fundamental: bool,
}

/// An invalid board or a duplicate.
///
/// ```
/// # use queens::format::{Reader, Reading};
/// # use queens::{Options, Problem};
/// # use queens::verify::{Checks, check};
/// let reader = Reader::new("2,4,1,3\n2,4,1,3\n".as_bytes(), Reading::default())?;
/// let report = check(reader, &Problem::new(4)?, Checks::default(), &Options::default(), |_| {})?;
/// let fault = &report.duplicates[0];
/// assert_eq!((fault.line, &*fault.reason), (2, "2,4,1,3: a duplicate of line 1"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The line on which the board starts, from 1.
    pub line: u64,
    /// What is wrong, in the file's own notation. It holds no control codes.
    pub reason: String,
}

/// What [`check`] found.
///
/// ```
/// # use queens::format::{Reader, Reading};
/// # use queens::{Options, Problem};
/// # use queens::verify::{Checks, check};
/// let reader = Reader::new("2,4,1,3\n3,1,4,2\n".as_bytes(), Reading::default())?;
/// let report = check(reader, &Problem::new(4)?, Checks::default(), &Options::default(), |_| {})?;
/// assert!(report.ok);
/// assert_eq!((report.distinct, report.classes, report.complete), (2, 1, Some(true)));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The size of the boards, or the commonest of several.
    pub n: usize,
    /// The boards, damaged ones included.
    pub boards: u64,
    /// The boards that solve the problem.
    pub valid: u64,
    /// The different boards among the valid ones.
    pub distinct: u64,
    /// The symmetry classes among the valid ones.
    pub classes: u64,
    /// The lines that were no board.
    pub skipped_lines: u64,
    /// Whether every solution is there or, with [`Checks::fundamental`], every class. Above N = 16
    /// this is known only with [`Checks::complete`].
    pub complete: Option<bool>,
    /// Whether there is no fault.
    pub ok: bool,
    /// How many solutions or classes a complete list has, up to N = 16.
    pub expected: Option<u64>,
    /// The first thousand invalid boards.
    pub invalid: Vec<Fault>,
    /// The first thousand duplicates.
    pub duplicates: Vec<Fault>,
    /// With [`Checks::complete`], the first few missing solutions, in the file's own notation.
    pub missing: Vec<String>,
    /// Every size that the boards have, in ascending order.
    pub sizes: Vec<usize>,
}

/// Checks every board of `reader` against `problem`, which must be of the same size. Each fault
/// goes to `on_fault` in the order of the file, as the reading goes on.
///
/// ```
/// use queens::format::{Reader, Reading};
/// use queens::verify::{Checks, check};
/// use queens::{Options, Problem};
///
/// let reader = Reader::new("a2 b4 c1 d3\na1 b3 c4 d2\n".as_bytes(), Reading::default())?;
/// let problem = Problem::new(reader.notation().size)?;
/// let report = check(reader, &problem, Checks::default(), &Options::default(), |_| {})?;
/// assert_eq!((report.boards, report.valid, report.complete), (2, 1, Some(false)));
/// assert_eq!(report.invalid[0].reason, "a1 b3 c4 d2: b3 and c4 share a diagonal");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn check(
    reader: Reader,
    problem: &Problem,
    checks: Checks,
    options: &Options,
    on_fault: impl FnMut(&Fault),
) -> Result<Report> {
    Checker::new(checks).check(reader, problem, options, on_fault)
}

/// Checks one list after another, and counts the solutions of each problem only once.
///
/// ```
/// # use queens::format::{Reader, Reading};
/// # use queens::{Options, Problem};
/// # use queens::verify::{Checker, Checks};
/// let mut checker = Checker::new(Checks::default());
/// for (list, is_sound) in [("a2 b4 c1 d3", true), ("a1 b2 c3 d4", false)] {
///     let reader = Reader::new(list.as_bytes(), Reading::default())?;
///     let report = checker.check(reader, &Problem::new(4)?, &Options::default(), |_| {})?;
///     assert_eq!(report.ok, is_sound);
/// }
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    checks: Checks,
    totals: Vec<(Problem, u64)>,
}

/// The boards of one size.
#[derive(Clone, Copy, Default)]
struct Tally {
    boards: u64,
    /// The valid boards that are no duplicates.
    different: u64,
}

impl Checker {
    /// A checker that has counted nothing yet.
    pub fn new(checks: Checks) -> Self {
        Self { checks, totals: Vec::new() }
    }

    /// Does what [`check`] does.
    pub fn check(
        &mut self,
        mut reader: Reader,
        problem: &Problem,
        options: &Options,
        mut on_fault: impl FnMut(&Fault),
    ) -> Result<Report> {
        let usual = reader.notation();
        let n = problem.size();
        let other_size = |size| format!("the boards have N = {size}, but the problem N = {n}");
        if usual.size != n {
            return Err(Error::Invalid(other_size(usual.size)));
        }
        if self.checks.complete && problem.check_searchable().is_err() {
            let message =
                format!("{} takes N from 1 to 32, not {n}", "the check for missing solutions");
            return Err(Error::Limit(message));
        }
        options.progress.check()?;
        reader.watch(&options.progress);
        let mut report = Report::default();
        let mut tallies = BTreeMap::from([(n, Tally::default())]);
        let mut seen = Seen::new(options.memory);
        judge_all(&mut reader, problem, &mut seen, |entry, verdict| {
            let mut notation = usual;
            notation.size = entry.board.size();
            if notation.size != n && (self.checks.complete || problem.is_puzzle()) {
                return Err(Error::Invalid(other_size(notation.size)));
            }
            let tally = tallies.entry(notation.size).or_default();
            tally.boards += 1;
            let (reason, kept) = match verdict {
                Verdict::Damaged(why) => (why, &mut report.invalid),
                Verdict::Wrong(why) => (quoted(why, &entry.board, &notation), &mut report.invalid),
                Verdict::Valid(earlier) => {
                    let Some(why) = report.add_valid(earlier, self.checks) else {
                        tally.different += 1;
                        return Ok(());
                    };
                    (quoted(why, &entry.board, &notation), &mut report.duplicates)
                }
            };
            let fault = Fault { line: entry.line, reason };
            on_fault(&fault);
            kept.extend((kept.len() < KEPT_FAULTS).then_some(fault));
            Ok(())
        })?;
        report.skipped_lines = reader.skipped_lines();
        self.sum_up(&mut report, &tallies, problem, options)?;
        if self.checks.complete && report.complete != Some(true) {
            let missing = missing(&seen, problem, self.checks, options)?;
            report.missing = missing.iter().map(|board| spell(board, &usual)).collect();
            report.complete = Some(missing.is_empty());
        }
        report.ok &= report.missing.is_empty();
        Ok(report)
    }

    /// A list of several sizes is complete if it has every solution of each.
    fn sum_up(
        &mut self,
        report: &mut Report,
        tallies: &BTreeMap<usize, Tally>,
        problem: &Problem,
        options: &Options,
    ) -> Result<()> {
        report.sizes = tallies.keys().copied().collect();
        report.n = tallies.iter().max_by_key(|(_, tally)| tally.boards).map_or(0, |(&n, _)| n);
        report.boards = tallies.values().map(|tally| tally.boards).sum();
        report.ok = tallies.values().all(|tally| tally.different == tally.boards);
        let mut expected = 0;
        for (&size, tally) in tallies.range(..=MAX_COUNTED_SIZE) {
            let sized = if size == problem.size() { problem.clone() } else { Problem::new(size)? };
            let total = self.total(sized, options)?;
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

    /// The length of a complete list.
    fn total(&mut self, problem: Problem, options: &Options) -> Result<u64> {
        if let Some(&(_, total)) = self.totals.iter().find(|(counted, _)| *counted == problem) {
            return Ok(total);
        }
        let total = problem.list_length(self.checks.fundamental, options)? as u64;
        self.totals.push((problem, total));
        Ok(total)
    }
}

impl Report {
    /// Counts a valid board, and says why it is a duplicate if it is one.
    fn add_valid(&mut self, earlier: Match, checks: Checks) -> Option<String> {
        self.valid += 1;
        self.distinct += u64::from(!matches!(earlier, Match::Same(_)));
        self.classes += u64::from(matches!(earlier, Match::Nothing));
        match earlier {
            Match::Same(first) => Some(format!("a duplicate of line {first}")),
            Match::Image(first) if checks.fundamental => {
                Some(format!("a duplicate of line {first}, rotated or reflected"))
            }
            _ => None,
        }
    }
}

/// The first few solutions that were not seen. The search stops there, so it visits hardly more
/// solutions than the file has, however many there are.
fn missing(
    seen: &Seen,
    problem: &Problem,
    checks: Checks,
    options: &Options,
) -> Result<Vec<Board>> {
    let mut list = List::default();
    list.fundamental = checks.fundamental;
    let mut missing = Vec::new();
    for item in list.solutions(problem, options)? {
        let board = Board::from(&item?.0);
        if !seen.contains(&board, checks.fundamental) {
            missing.push(board);
        }
        if missing.len() == NAMED_MISSING {
            break;
        }
    }
    Ok(missing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Reading;

    #[test]
    fn a_total_is_counted_once() {
        let mut checker = Checker::new(Checks::default());
        let problem = Problem::new(4).unwrap();
        let expected = |checker: &mut Checker| {
            let reader = Reader::new(&b"2,4,1,3"[..], Reading::default()).unwrap();
            checker.check(reader, &problem, &Options::default(), |_| {}).unwrap().expected
        };
        assert_eq!(expected(&mut checker), Some(2));
        checker.totals[0].1 = 7;
        assert_eq!(expected(&mut checker), Some(7));
    }
}

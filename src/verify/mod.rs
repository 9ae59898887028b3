//! Checking a list of boards: each one, its duplicates, and whether any solution is missing.

mod rules;
mod seen;

use crate::format::{Notation, Reader};
use crate::{Board, Error, Options, Problem, Result, Solution};
use seen::{Match, Seen};

/// Up to this size, counting the solutions is quick enough to do unasked.
const MAX_COUNTED_SIZE: usize = 16;
/// A larger board would bury the reason that follows it.
const MAX_QUOTED_SIZE: usize = 32;
const KEPT_FAULTS: usize = 1000;
const NAMED_MISSING: usize = 5;

/// What a list must be, besides valid and free of duplicates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// A missing solution is a fault. N must be at most 32.
    pub complete: bool,
    /// Rotations and reflections of a board count as the same board.
    pub fundamental: bool,
}

/// An invalid board or a duplicate.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The line on which the board starts, from 1.
    pub line: u64,
    /// What is wrong, in the file's own notation. It holds no control codes.
    pub reason: String,
}

/// What [`check`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The size of the boards.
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
}

/// Checks every board of `reader` against `problem`, which must be of the same size. Each fault
/// goes to `on_fault` as soon as it is found.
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
    mut reader: Reader,
    problem: &Problem,
    checks: Checks,
    options: &Options,
    mut on_fault: impl FnMut(&Fault),
) -> Result<Report> {
    let (notation, n) = (reader.notation(), problem.size());
    if notation.size != n {
        let size = notation.size;
        return Err(Error::Invalid(format!("the boards have N = {size}, but the problem N = {n}")));
    }
    if checks.complete && problem.check_searchable().is_err() {
        return Err(Error::Limit(format!("--complete takes N from 1 to 32, not {n}")));
    }
    options.progress.check()?;
    reader.watch(&options.progress);
    let mut report = Report { n, ..Report::default() };
    let (mut seen, mut scratch) = (Seen::new(options.memory), Vec::new());
    for entry in &mut reader {
        let entry = entry?;
        let (line, board) = (entry.line, &entry.board);
        let quote = |reason| quoted(reason, board, &notation);
        let objection = || rules::objection(board, problem, &notation, &mut scratch).map(quote);
        report.boards += 1;
        let (reason, kept) = if let Some(reason) = entry.damage.or_else(objection) {
            (reason, &mut report.invalid)
        } else {
            let earlier = seen.insert(board, line)?;
            report.valid += 1;
            report.distinct += u64::from(!matches!(earlier, Match::Same(_)));
            report.classes += u64::from(matches!(earlier, Match::Nothing));
            let reason = match earlier {
                Match::Same(first) => format!("a duplicate of line {first}"),
                Match::Image(first) if checks.fundamental => {
                    format!("a duplicate of line {first}, rotated or reflected")
                }
                _ => continue,
            };
            (quote(reason), &mut report.duplicates)
        };
        let fault = Fault { line, reason };
        on_fault(&fault);
        kept.extend((kept.len() < KEPT_FAULTS).then_some(fault));
    }
    report.skipped_lines = reader.skipped_lines();

    let different = if checks.fundamental { report.classes } else { report.distinct };
    if n <= MAX_COUNTED_SIZE {
        let count = if checks.fundamental { Problem::classes_with } else { Problem::count_with };
        report.expected = Some(count(problem, options)? as u64);
        report.complete = Some(report.expected == Some(different));
    }
    if checks.complete && report.complete != Some(true) {
        let missing = missing(&seen, problem, checks, options)?;
        report.missing = missing.iter().map(|board| notation.spell(board)).collect();
        report.complete = Some(missing.is_empty());
    }
    report.ok = different == report.boards && report.missing.is_empty();
    Ok(report)
}

fn quoted(reason: String, board: &Board, notation: &Notation) -> String {
    let short = (1..=MAX_QUOTED_SIZE).contains(&board.queens().len());
    if short && board.size() <= MAX_QUOTED_SIZE {
        return format!("{}: {reason}", notation.spell(board));
    }
    reason
}

/// The first few solutions that were not seen. The search stops there, so it visits hardly more
/// solutions than the file has, however many there are.
fn missing(
    seen: &Seen,
    problem: &Problem,
    checks: Checks,
    options: &Options,
) -> Result<Vec<Board>> {
    let solutions: Box<dyn Iterator<Item = Solution>> = match checks.fundamental {
        true => Box::new(problem.fundamental_with(options)?.map(|(solution, _)| solution)),
        false => Box::new(problem.solutions_with(options)?),
    };
    let boards = solutions.map(|solution| Board::from(&solution));
    let unseen = boards.filter(|board| !seen.contains(board, checks.fundamental));
    let missing = unseen.take(NAMED_MISSING).collect();
    // A cancelled search ends early, which must not pass for a complete list.
    options.progress.check().map(|()| missing)
}

//! What a check is asked, and what it answers.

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
    /// Whether the board misses the puzzle, and would fit it if its list were read the other way:
    /// by row, or by column.
    #[serde(skip)]
    pub fits_other_way: bool,
}

/// What [`check`](super::check) found.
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
    /// Whether there is no fault. Having no board is one, unless the problem has no solution.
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

//! Checking a list of boards: each one, its duplicates, and whether any solution is missing.

mod class;
mod completeness;
mod judge;
mod ledger;
mod pipeline;
mod report;
mod rules;
mod seen;
mod wording;

pub use report::{Checks, Fault, Report};

use crate::format::{Entry, Parcel, Reader};
use crate::{Error, Options, Problem, Result};
use judge::Judged;
use ledger::Ledger;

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
    mut on_fault: impl FnMut(&Fault),
) -> Result<Report> {
    report(reader, problem, checks, options, &mut on_fault)
}

/// The body of [`check`], compiled once for all its callers.
fn report(
    mut reader: Reader,
    problem: &Problem,
    checks: Checks,
    options: &Options,
    on_fault: &mut dyn FnMut(&Fault),
) -> Result<Report> {
    let notation = reader.notation();
    if notation.size != problem.size() {
        return Err(Error::OtherSize { found: notation.size, asked: problem.size() });
    }
    if checks.complete {
        completeness::check_size(problem)?;
    }
    options.progress.check()?;
    reader.watch(&options.progress);
    let mut ledger = Ledger::new(problem, checks, options.memory);
    pipeline::judge_all(&mut reader, problem, |judged| {
        ledger.record(judged, |_, fault| {
            on_fault(fault);
            options.progress.check()
        })
    })?;
    completeness::conclude(ledger, &notation, options)
}

/// The boards of `reader` that [`check`] would fault, with no puzzle and no [`Checks`]: the invalid
/// ones and the duplicates. It works on the caller's thread, and ends at the first error.
///
/// ```
/// use queens::format::{Reader, Reading};
///
/// let reader = Reader::new("2,4,1,3\n1,2,3,4\n2,4,1,3\n".as_bytes(), Reading::default())?;
/// let faulty = queens::verify::faulty(reader, &queens::Options::default())?;
/// assert_eq!(faulty.map(|entry| entry.unwrap().line).collect::<Vec<_>>(), [2, 3]);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn faulty<'a>(
    mut reader: Reader<'a>,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Entry>> + use<'a>> {
    let problem = Problem::new(reader.notation().size)?;
    let mut ledger = Ledger::new(&problem, Checks::default(), options.memory);
    let mut first = Some(Parcel::Read(reader.take_unread()));
    let mut faulty_of_next = move || -> Result<Option<Vec<Entry>>> {
        let Some(parcel) = first.take().map(Ok).or_else(|| reader.next_parcel().transpose()) else {
            return Ok(None);
        };
        let mut entries = Vec::new();
        ledger.record(Judged::new(parcel?, &problem)?, |entry, _| {
            entries.push(entry);
            Ok(())
        })?;
        Ok(Some(entries))
    };
    let mut waiting = Vec::new().into_iter();
    let mut has_failed = false;
    Ok(std::iter::from_fn(move || {
        while waiting.len() == 0 && !has_failed {
            match faulty_of_next() {
                Ok(entries) => waiting = entries?.into_iter(),
                Err(error) => {
                    has_failed = true;
                    return Some(Err(error));
                }
            }
        }
        waiting.next().map(Ok)
    }))
}

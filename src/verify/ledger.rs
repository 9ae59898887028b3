//! The verdicts so far, in the order of the file, which is what finds duplicates.

use super::judge::{Judged, Judgement};
use super::report::{Checks, Fault, Report};
use super::seen::{Match, Seen};
use super::wording::quoted;
use crate::format::{Entry, Item};
use crate::{Error, Problem, Result};
use std::collections::BTreeMap;

/// The invalid boards, and the duplicates, that a report lists. More would only fill memory.
const KEPT_FAULTS: usize = 1000;
/// The classes that are fetched together: enough to overlap the waits, and they stay in the cache.
const FETCHED: usize = 256;

pub(super) struct Ledger {
    pub problem: Problem,
    pub checks: Checks,
    pub seen: Seen,
    pub tallies: BTreeMap<usize, SizeTally>,
    /// Its counts of valid boards and its lists of faults.
    pub report: Report,
}

/// The boards of one size.
#[derive(Clone, Copy, Default)]
pub(super) struct SizeTally {
    pub boards: u64,
    /// The valid boards that are no duplicates.
    pub different: u64,
}

impl Ledger {
    pub fn new(problem: &Problem, checks: Checks, memory: u64) -> Self {
        let tallies = BTreeMap::from([(problem.size(), SizeTally::default())]);
        Self {
            problem: problem.clone(),
            checks,
            seen: Seen::new(memory),
            tallies,
            report: Report::default(),
        }
    }

    /// Takes the next boards of the file, and gives each faulty one to `on_fault`.
    pub fn record(
        &mut self,
        judged: Judged,
        mut on_fault: impl FnMut(Entry, &Fault) -> Result<()>,
    ) -> Result<()> {
        let Judged { boards, verdicts } = judged;
        self.report.skipped_lines += boards.skipped_lines;
        let mut verdicts = verdicts.into_iter();
        let mut likely_places = Vec::new().into_iter();
        for index in 0..boards.len() {
            if index.is_multiple_of(FETCHED) {
                likely_places = self.fetch(verdicts.as_slice()).into_iter();
            }
            let (line, size) = match boards.item(index) {
                Item::Full { line, rows } => (line, rows.len()),
                Item::Other(entry) => (entry.line, entry.board.size()),
            };
            self.check_size(size)?;
            let tally = self.tallies.entry(size).or_default();
            tally.boards += 1;
            let (entry, fault, kept) = match verdicts.next().expect("each board has a verdict") {
                Judgement::Invalid(fault) => {
                    (boards.entry(index), *fault, &mut self.report.invalid)
                }
                Judgement::Valid(member) => {
                    let earlier =
                        self.seen.insert(member, likely_places.next().flatten(), size, line)?;
                    let Some(reason) = count_valid(&mut self.report, earlier, self.checks) else {
                        tally.different += 1;
                        continue;
                    };
                    let entry = boards.entry(index);
                    let reason = quoted(reason, &entry.board, &entry.notation);
                    (
                        entry,
                        Fault { line, reason, fits_other_way: false },
                        &mut self.report.duplicates,
                    )
                }
            };
            on_fault(entry, &fault)?;
            if kept.len() < KEPT_FAULTS {
                kept.push(fault);
            }
        }
        Ok(())
    }

    fn fetch(&self, coming: &[Judgement]) -> Vec<Option<usize>> {
        self.seen.fetch(coming.iter().take(FETCHED).filter_map(|verdict| match verdict {
            Judgement::Valid(member) => Some(&member.class),
            Judgement::Invalid(_) => None,
        }))
    }

    /// A file may have boards of several sizes only if there is no puzzle, and it need not be complete.
    fn check_size(&self, found: usize) -> Result<()> {
        let asked = self.problem.size();
        if found != asked && (self.checks.complete || self.problem.is_puzzle()) {
            return Err(Error::OtherSize { found, asked });
        }
        Ok(())
    }
}

/// Counts a valid board, and says why it is a duplicate if it is one.
#[inline]
fn count_valid(report: &mut Report, earlier: Match, checks: Checks) -> Option<String> {
    report.valid += 1;
    report.distinct += u64::from(!matches!(earlier, Match::Same(_)));
    report.classes += u64::from(matches!(earlier, Match::Nothing));
    match earlier {
        Match::Same(first) => Some(format!("a duplicate of line {first}")),
        Match::Image(first) if checks.fundamental => {
            Some(format!("a duplicate of line {first}, rotated or reflected"))
        }
        _ => None,
    }
}

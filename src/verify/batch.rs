//! Judging a batch of boards on the pool while the caller's thread reads the next.

use super::rules::objection;
use super::seen::{Match, Seen, classify};
use crate::format::{Entry, Notation, Reader};
use crate::{Problem, Result};

/// Enough to be worth handing to another thread, and few enough to stay in the cache.
const BATCH_SQUARES: usize = 1 << 14;

pub(super) enum Verdict {
    Damaged(String),
    Wrong(String),
    Valid(Match),
}

/// Gives each board of `reader` and its verdict to `visit`, in order and on this thread.
pub(super) fn judge_all(
    reader: &mut Reader,
    problem: &Problem,
    seen: &mut Seen,
    mut visit: impl FnMut(&Entry, Verdict) -> Result<()>,
) -> Result<()> {
    let notation = reader.notation();
    let mut batch = Vec::new();
    let mut outcome = read(reader, &mut batch);
    while !batch.is_empty() {
        let mut next = Vec::with_capacity(batch.len());
        let mut verdicts = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| verdicts = judge(&batch, problem, notation, seen));
            if outcome.is_ok() {
                outcome = read(reader, &mut next);
            }
        });
        for (entry, verdict) in batch.iter().zip(verdicts) {
            visit(entry, verdict?)?;
        }
        batch = next;
    }
    outcome
}

fn read(reader: &mut Reader, batch: &mut Vec<Entry>) -> Result<()> {
    let mut squares = 0;
    while squares < BATCH_SQUARES
        && let Some(entry) = reader.next().transpose()?
    {
        squares += entry.board.size() + entry.blocked.len();
        batch.push(entry);
    }
    Ok(())
}

fn judge(
    batch: &[Entry],
    problem: &Problem,
    mut notation: Notation,
    seen: &mut Seen,
) -> Vec<Result<Verdict>> {
    let mut scratch = Vec::new();
    // For each board, its class or else the verdict against it.
    let mut tested = Vec::with_capacity(batch.len());
    for entry in batch {
        notation.size = entry.board.size();
        let damage = entry.damage.clone().map(Verdict::Damaged);
        let fault = damage
            .or_else(|| objection(entry, problem, &notation, &mut scratch).map(Verdict::Wrong));
        tested.push(fault.map_or_else(|| Ok(classify(&entry.board)), Err));
    }
    // In a loop of their own, the look-ups wait for memory together.
    tested.iter().flatten().for_each(|class| seen.touch(class));
    let verdicts = batch.iter().zip(tested).map(|(entry, tested)| match tested {
        Ok(class) => seen.insert(class, entry.board.size(), entry.line).map(Verdict::Valid),
        Err(fault) => Ok(fault),
    });
    verdicts.collect()
}

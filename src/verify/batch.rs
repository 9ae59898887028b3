//! Judging a batch of boards on the pool while the caller's thread reports the last and reads the
//! next.

use super::class::classify;
use super::rules::objection;
use super::seen::{Match, Seen};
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
    let mut visit_all = |(batch, verdicts): (Vec<Entry>, Vec<Result<Verdict>>)| {
        batch.iter().zip(verdicts).try_for_each(|(entry, verdict)| visit(entry, verdict?))
    };
    let (mut batch, mut judged) = Default::default();
    let mut outcome = read(reader, &mut batch);
    while !batch.is_empty() {
        let mut next = Vec::with_capacity(batch.len());
        let mut verdicts = Vec::new();
        rayon::in_place_scope(|scope| -> Result<()> {
            scope.spawn(|_| verdicts = judge(&batch, problem, notation, seen));
            visit_all(judged)?;
            if outcome.is_ok() {
                outcome = read(reader, &mut next);
            }
            Ok(())
        })?;
        judged = (batch, verdicts);
        batch = next;
    }
    visit_all(judged).and(outcome)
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
    seen.fetch(tested.iter().flatten().map(|(class, _)| class));
    let verdicts = batch.iter().zip(tested).map(|(entry, tested)| match tested {
        Ok(class) => seen.insert(class, entry.board.size(), entry.line).map(Verdict::Valid),
        Err(fault) => Ok(fault),
    });
    verdicts.collect()
}

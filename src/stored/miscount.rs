//! Knowing the stored sums that may be wrong, which are counted again and never given.

use super::document::Contents;
use crate::engine::split;
use crate::run::Schedule;
use crate::{Engine, Progress};
use std::ops::Range;

/// Whether a checkpoint has finished a task that may have been miscounted.
pub(super) fn is_in_checkpoint(contents: &Contents) -> bool {
    let doubtful = doubtful_tasks(contents);
    let schedule = Schedule::new(contents.identity.tasks, contents.shard);
    let mut finished = contents.ledger.steps().map(|step| schedule.task(step));
    !doubtful.is_empty() && finished.any(|task| doubtful.iter().any(|tasks| tasks.contains(&task)))
}

/// Whether the shard of a record has such a task.
pub(super) fn is_in_record(contents: &Contents) -> bool {
    let shard = contents.shard;
    doubtful_tasks(contents).into_iter().flatten().any(|task| task % shard.count() == shard.index())
}

fn doubtful_tasks(contents: &Contents) -> Vec<Range<u64>> {
    let Contents { version, identity, ledger, .. } = contents;
    if *version > 1 || identity.engine() != Some(Engine::Split) {
        return Vec::new();
    }
    let Some(puzzle) = identity.problem().filter(|problem| problem.is_puzzle()) else {
        return Vec::new();
    };
    let tasks = split::miscounted_tasks(&puzzle);
    // The tasks of a refuted puzzle run no join.
    let may_be_refuted = !tasks.is_empty() && ledger.tally.solutions == 0;
    if may_be_refuted && puzzle.is_refuted(&Progress::default()) { Vec::new() } else { tasks }
}

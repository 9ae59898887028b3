//! The driver of counts: tasks in any order, on every thread of the caller's pool.

use super::{Plan, Progress, Schedule, Tally};
use crate::Result;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The sum of the scheduled tasks.
pub(crate) fn sum(plan: &dyn Plan, schedule: Schedule, progress: &Progress) -> Result<Tally> {
    progress.begin(0, schedule.steps);
    let parts = share_out(0..schedule.steps, progress, |steps| {
        let mut worker = plan.worker();
        steps.fold(Tally::default(), |tally, step| tally + worker(schedule.task(step)))
    })?;
    Ok(parts.into_iter().fold(Tally::default(), |sum, part| sum + part))
}

/// Runs `work` once for each thread, with an iterator that hands each of `steps` to one of them.
/// A step counts as progress when its thread asks for the next.
pub(crate) fn share_out<T: Send>(
    steps: Range<u64>,
    progress: &Progress,
    work: impl Fn(&mut dyn Iterator<Item = u64>) -> T + Sync,
) -> Result<Vec<T>> {
    let next = AtomicU64::new(steps.start);
    let results = on_every_thread(|_| {
        let mut busy = false;
        work(&mut std::iter::from_fn(|| {
            if progress.is_cancelled() {
                return None;
            }
            progress.advance(busy.into());
            let step = next.fetch_add(1, Relaxed);
            busy = step < steps.end;
            busy.then_some(step)
        }))
    });
    progress.check().map(|()| results)
}

/// Runs `work` as many times as the pool has threads, in parallel, with a number for each.
pub(crate) fn on_every_thread<T: Send>(work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).map(work).collect()
}

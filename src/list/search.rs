//! The search behind a list, and its tasks in order.

use super::stages::WHOLE;
use crate::engine::backtrack::{Backtracker, Tree};
use crate::run::Stream;
use crate::simd::Backend;
use crate::{Batch, Options, Problem, Progress, Result};

/// A search whose solutions are wanted in order.
pub(super) struct OrderedSearch {
    backtracker: Backtracker,
    /// What comes before these first rows is left out.
    start: Vec<u8>,
}

impl OrderedSearch {
    pub fn new(tree: Tree, start: Vec<u8>, options: &Options) -> Result<Self> {
        let backend = Backend::new(options.simd)?;
        Ok(Self { backtracker: Backtracker::new(tree, backend, options.progress.clone()), start })
    }

    /// All of a problem's solutions, or the smallest of each class.
    pub fn whole(problem: &Problem, fundamental: bool, options: &Options) -> Result<Self> {
        Self::new(Tree::new(problem, fundamental), Vec::new(), options)
    }

    /// What `gather` makes of each task, in order. It runs on the workers.
    pub fn batches<T, F>(self, gather: F) -> impl Iterator<Item = T> + Send + use<T, F>
    where
        T: Send + 'static,
        F: Fn(Batch) -> T + Send + Sync + 'static,
    {
        let Self { backtracker, start } = self;
        let progress = backtracker.progress.clone();
        let tasks = backtracker.tree.list_tasks(start, progress.clone());
        let work = move |(prefix, share)| (gather(backtracker.list(&prefix)), share);
        watched(Stream::new(tasks, work), progress)
    }
}

/// The parts of a list, whose shares move `progress`. They end early if that is cancelled.
pub(super) fn watched<T: 'static>(
    mut parts: Stream<(T, f64)>,
    progress: Progress,
) -> impl Iterator<Item = T> + Send {
    progress.begin(0, WHOLE);
    let mut done = 0.0;
    std::iter::from_fn(move || {
        let next = parts.next();
        progress.check().ok()?;
        done = next.as_ref().map_or(1.0, |(_, share)| done + share);
        progress.reach((done * WHOLE as f64) as u64);
        Some(next?.0)
    })
}

//! What a counting engine gives the driver: numbered tasks whose tallies add up to the answer.

use std::ops::Add;

/// Sums over some tasks. A board has fewer than 32! < 2¹¹⁸ solutions, so none can overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solutions: u128,
    /// On an empty board, the solutions that a half turn keeps.
    pub half_turn: u128,
    /// On an empty board, the solutions that a quarter turn keeps.
    pub quarter_turn: u128,
    /// In a puzzle, the symmetry classes.
    pub classes: u128,
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            solutions: self.solutions + other.solutions,
            half_turn: self.half_turn + other.half_turn,
            quarter_turn: self.quarter_turn + other.quarter_turn,
            classes: self.classes + other.classes,
        }
    }
}

/// Runs tasks by index on one thread, and owns that thread's buffers. A tally that it returns
/// after a cancellation may be incomplete.
pub(crate) type Worker<'a> = Box<dyn FnMut(u64) -> Tally + 'a>;

/// Like a [`Worker`], but it may do just a random piece of the task. With the tally comes the
/// inverse of the chance of that piece, so that on average their product is the task's tally.
pub(crate) type Sampler<'a> = Box<dyn FnMut(u64) -> (Tally, f64) + 'a>;

/// One part of a plan's set-up.
pub(crate) type Job<'a> = Box<dyn Fn() + Send + Sync + 'a>;

/// A count cut into tasks. What each covers depends on the problem alone, because checkpoints and
/// shard records outlive the machine, the settings and the release that made them.
pub(crate) trait Plan: Sync {
    fn tasks(&self) -> u64;

    /// A hash of how the tasks divide the work, for plans whose sums are stored.
    fn fingerprint(&self) -> u32 {
        0
    }

    /// About how many bytes the tables take with this many workers.
    fn memory(&self, _threads: usize) -> u64 {
        0
    }

    /// Independent jobs that are done before the tasks, such as building shared tables.
    fn set_up(&self) -> Vec<Job<'_>> {
        Vec::new()
    }

    fn worker(&self) -> Worker<'_>;

    /// For estimates. A plan whose tasks can take more than seconds samples pieces of them.
    fn sampler(&self) -> Sampler<'_> {
        let mut worker = self.worker();
        Box::new(move |task| (worker(task), 1.0))
    }
}

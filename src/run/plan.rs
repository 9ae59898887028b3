//! What a counting engine gives the driver: numbered tasks whose tallies add up to the answer.

use super::Tally;
use crate::Result;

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

    /// Fails once a worker has caught itself in a wrong result. No tally counts from then on.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// For estimates. A plan whose tasks can take more than seconds samples pieces of them.
    fn sampler(&self) -> Sampler<'_> {
        let mut worker = self.worker();
        Box::new(move |task| (worker(task), 1.0))
    }
}

//! Starting the threads of a point, each on its own CPU if they are to be pinned.

use crate::system::processors::pin_this_thread;
use crate::system::topology::Topology;
use crate::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Threads {
    /// The CPUs in the order that threads get them, if they are pinned.
    order: Option<Vec<usize>>,
}

impl Threads {
    /// Fails if threads are to be pinned on a system that does not describe its CPUs.
    pub fn new(pin: bool, topology: Option<&Topology>) -> Result<Self> {
        if pin && topology.is_none() {
            return Err(Error::CannotPin);
        }
        Ok(Self { order: topology.filter(|_| pin).map(Topology::pinning_order) })
    }

    /// The CPU of each of so many threads, if they are pinned.
    pub fn cpus(&self, threads: usize) -> Option<Vec<usize>> {
        (0..threads).map(|thread| self.cpu(thread)).collect()
    }

    /// Threads beyond the CPUs start the order again.
    fn cpu(&self, thread: usize) -> Option<usize> {
        self.order.as_ref().map(|order| order[thread % order.len()])
    }

    /// A pool of the threads with these `numbers`, in a point that has `all`. They have all started.
    pub fn pool(&self, numbers: Range<usize>, all: usize) -> Result<ThreadPool> {
        let pool =
            ThreadPoolBuilder::new().num_threads(numbers.len()).build().map_err(|cause| {
                Error::Limit(format!("cannot start {all} threads: {cause}; ask for fewer"))
            })?;
        let pin = |thread| self.cpu(numbers.start + thread).map_or(Ok(()), pin_this_thread);
        let outcomes = pool.broadcast(|thread| pin(thread.index()));
        if outcomes.iter().any(std::io::Result::is_err) { Err(Error::CannotPin) } else { Ok(pool) }
    }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;
    use crate::system::processors::allowed;

    #[test]
    fn each_pinned_thread_may_use_only_its_cpu() {
        let topology = Topology::here();
        let pinned = Threads::new(true, topology.as_ref()).unwrap();
        let seen = pinned.pool(1..6, 6).unwrap().broadcast(|_| allowed().unwrap());
        assert_eq!(seen.concat(), pinned.cpus(6).unwrap()[1..]);

        let free = Threads::new(false, topology.as_ref()).unwrap();
        assert_eq!((free.pool(0..1, 1).unwrap().install(allowed), free.cpus(1)), (allowed(), None));
        assert!(matches!(Threads::new(true, None), Err(Error::CannotPin)));
    }
}

//! The count of a puzzle that is known to have no solution.

use crate::run::{Plan, Tally, Worker};

/// The tasks of another plan, so that stored files name the same ones, each done without a search.
pub(super) struct Refuted(pub Box<dyn Plan>);

impl Plan for Refuted {
    fn tasks(&self) -> u64 {
        self.0.tasks()
    }

    fn fingerprint(&self) -> u32 {
        self.0.fingerprint()
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|_| Tally::default())
    }
}

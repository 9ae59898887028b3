//! Which runs made a stored sum, and on what.

use super::Work;
use crate::run::Tally;
use std::hash::{BuildHasher, RandomState};

/// Stands for the runs behind a file of format version 1, of which nothing is known.
const UNNAMED: &str = "unnamed";

/// One call that counts, on this machine.
pub(crate) struct Run {
    name: String,
    machine: Work,
}

impl Run {
    pub fn new(machine: Work) -> Self {
        // The system seeds this hasher, so no two processes or machines draw the same name.
        Self { name: format!("{:016x}", RandomState::new().hash_one(())), machine }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The name of each run that added to the sums.
    pub(super) runs: Vec<String>,
    /// An entry for each kind of machine.
    pub(super) work: Vec<Work>,
}

impl History {
    /// That of a file whose format names no run. Runs on different kinds of machine are still known
    /// to differ, so each kind stands for its runs.
    pub(super) fn unnamed(work: Vec<Work>) -> Self {
        let name = |work: &Work| {
            format!("{UNNAMED}-{:08x}", crc32fast::hash(work.kind().join("\n").as_bytes()))
        };
        let mut runs: Vec<_> = work.iter().map(name).collect();
        if runs.is_empty() {
            runs.push(UNNAMED.into());
        }
        Self { runs, work }
    }

    /// This, after `run` has done the tasks of `tally`.
    pub fn after(mut self, run: &Run, tally: &Tally) -> Self {
        self.runs.push(run.name.clone());
        run.machine.after(tally).add_to(&mut self.work);
        self
    }

    /// Whether one run may have added to both sums, so that its faults would be in both.
    pub(super) fn may_share_a_run(&self, other: &Self) -> bool {
        self.runs.iter().any(|run| other.runs.contains(run))
    }

    /// Whether `work` covers every task.
    pub(super) fn has_all_work(&self) -> bool {
        !self.runs.iter().any(|run| run == UNNAMED)
    }
}

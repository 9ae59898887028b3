//! Finding the symmetry classes of a total that is already known.

use crate::engine::colour::TurnSearch;
use crate::run::{self, Plan, Schedule, Tally};
use crate::{Counts, Options, Problem, Result, Shard};

impl Counts {
    /// Adds the classes to the total of an empty board, at a small part of that total's cost.
    /// A puzzle's classes do not follow from its total, so its counts come back as they are.
    pub fn with_classes(self, options: &Options) -> Result<Self> {
        if self.puzzle || self.fundamental.is_some() {
            return Ok(self);
        }
        Problem::new(self.size)?.check_searchable()?;
        let turns = TurnSearch { size: self.size, progress: &options.progress };
        let tally = run::sum(&turns, Schedule::new(turns.tasks(), Shard::WHOLE), turns.progress)?;
        Self::new(self.size, false, true, Tally { solutions: self.total, ..tally })
    }
}

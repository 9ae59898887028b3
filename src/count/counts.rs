//! The answer to a count, and the arithmetic of symmetry classes.

use crate::run::{self, Plan, Schedule, Tally};
use crate::split::TurnSearch;
use crate::{Options, Problem, Result, Shard};

/// The answer to a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// N.
    pub size: usize,
    /// The number of solutions.
    pub total: u128,
    /// The number of symmetry classes, if they were counted.
    pub fundamental: Option<u128>,
    /// How many of those classes have 8, 4, 2 and 1 members. A puzzle has none of these.
    pub orbits: Option<[u128; 4]>,
    puzzle: bool,
}

impl Counts {
    pub(crate) fn new(size: usize, puzzle: bool, fundamental: bool, tally: Tally) -> Self {
        let Tally { solutions: total, half_turn, quarter_turn, classes } = tally;
        // Beyond N = 1 no solution is its own mirror image, so turns alone shrink a class.
        let orbits = (fundamental && !puzzle).then(|| match size {
            1 => [0, 0, 0, total],
            _ => [
                total.saturating_sub(half_turn) / 8,
                half_turn.saturating_sub(quarter_turn) / 4,
                quarter_turn / 2,
                0,
            ],
        });
        let classes = orbits.map_or(classes, |orbits| orbits.iter().sum());
        Self { size, total, fundamental: fundamental.then_some(classes), orbits, puzzle }
    }

    /// Adds the classes to the total of an empty board, at a small part of that total's cost.
    /// A puzzle's classes do not follow from its total, so its counts come back as they are.
    pub fn with_classes(self, options: &Options) -> Result<Self> {
        if self.puzzle || self.fundamental.is_some() {
            return Ok(self);
        }
        Problem::new(self.size)?.check_searchable()?;
        let turns = TurnSearch { size: self.size, progress: &options.progress };
        let tally = run::sum(&turns, Schedule::new(turns.tasks(), Shard::WHOLE), turns.progress)?;
        Ok(Self::new(self.size, false, true, Tally { solutions: self.total, ..tally }))
    }
}

//! The answer to a count, and the arithmetic of symmetry classes.

use crate::run::Tally;
use crate::{Error, Result};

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
    pub(crate) puzzle: bool,
}

impl Counts {
    /// The answer that the sum of all tasks gives. Fails if it is impossible.
    pub(crate) fn new(size: usize, puzzle: bool, fundamental: bool, tally: Tally) -> Result<Self> {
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
        let counts =
            Self { size, total, fundamental: fundamental.then_some(classes), orbits, puzzle };
        counts.check(half_turn).map(|()| counts)
    }

    /// Refuses a total that the symmetries of an empty board rule out. `half_turn` is the number of
    /// solutions that a half turn keeps, or 0 if they were not counted.
    fn check(&self, half_turn: u128) -> Result<()> {
        let is_half_turn_known = self.fundamental.is_some() || half_turn > 0;
        let reason = if self.puzzle {
            return Ok(());
        } else if self.size >= 6 && !self.total.is_multiple_of(4) {
            "is not a multiple of 4"
        } else if is_half_turn_known && self.total % 8 != half_turn % 8 {
            "differs, modulo 8, from the number of solutions that a half turn keeps"
        } else {
            return Ok(());
        };
        Err(Error::FailedCheck(format!(
            "the total for N = {} is impossible: it {reason}; count again without the old \
             checkpoints and records, on another machine if you can, and report this if it recurs",
            self.size
        )))
    }
}

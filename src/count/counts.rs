//! The answer to a count, and the arithmetic of symmetry classes.

use crate::run::Tally;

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
}

impl Counts {
    pub(super) fn new(size: usize, puzzle: bool, fundamental: bool, tally: Tally) -> Self {
        let Tally { solutions: total, half_turn, quarter_turn, classes } = tally;
        // Beyond N = 1 no solution is its own mirror image, so turns alone shrink a class.
        let orbits = (fundamental && !puzzle).then(|| match size {
            1 => [0, 0, 0, total],
            _ => [(total - half_turn) / 8, (half_turn - quarter_turn) / 4, quarter_turn / 2, 0],
        });
        let classes = orbits.map_or(classes, |orbits| orbits.iter().sum());
        Self { size, total, fundamental: fundamental.then_some(classes), orbits }
    }
}

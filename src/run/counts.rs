//! The answer to a count, and the arithmetic of symmetry classes.

use super::Tally;
use crate::{Error, Result};

/// The answer to a count.
///
/// ```
/// # use queens::{Count, Counts, Options, Problem};
/// let counts = Count::new(&Problem::new(8)?, &Options::default())?.fundamental(true).run()?;
/// let json = serde_json::to_string(&counts).unwrap();
/// assert_eq!(
///     json,
///     r#"{"size":8,"puzzle":false,"total":"92","fundamental":"12","orbits":["11","1","0","0"]}"#
/// );
/// assert_eq!(serde_json::from_str::<Counts>(&json).unwrap().total, 92);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// With serde the numbers are decimal strings, since many readers of JSON round beyond 2⁵³. What
/// was not counted is null. Numbers that contradict each other or the size are refused.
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
        let Tally { solutions: total, half_turn, quarter_turn, classes, .. } = tally;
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
        counts.check(tally).map(|_| counts)
    }

    /// Refuses a total that an empty board cannot have. Gives the identities that it could test.
    pub(crate) fn check(&self, tally: Tally) -> Result<Vec<&'static str>> {
        let Self { size, total, .. } = *self;
        let subtotals: u128 = tally.by_even_queens.entries(size).map(|(_, sum)| sum).sum();
        let invariants = [
            Invariant {
                applies: size >= 6,
                holds: total.is_multiple_of(4),
                statement: "the total is a multiple of 4",
            },
            Invariant {
                applies: self.fundamental.is_some() || tally.half_turn > 0,
                holds: total % 8 == tally.half_turn % 8,
                statement: "the total equals, modulo 8, the solutions that a half turn keeps",
            },
            Invariant {
                applies: subtotals > 0,
                holds: subtotals == total,
                statement: "the subtotals add up to the total",
            },
        ];
        let tested = invariants.iter().filter(|invariant| invariant.applies && !self.puzzle);
        let Some(broken) = tested.clone().find(|invariant| !invariant.holds) else {
            return Ok(tested.map(|invariant| invariant.statement).collect());
        };
        Err(Error::FailedCheck(format!(
            "the total for N = {size} is impossible: it is not true that {}; count again without \
             the old checkpoints and records, on another machine if you can, and report this if \
             it recurs",
            broken.statement
        )))
    }
}

/// Something that every true count of an empty board obeys, where it applies.
struct Invariant {
    applies: bool,
    holds: bool,
    statement: &'static str,
}

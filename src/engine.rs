//! The methods of counting, by name.

use std::fmt;

/// A method of counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest one for the problem, chosen from the problem alone.
    #[default]
    Auto,
    /// Backtracking, which visits every solution.
    Backtrack,
    /// The colour split, which multiplies the placements on light and on dark squares. It cannot
    /// count the classes of a puzzle.
    Split,
    /// The colour split by searches that sixteen sets of rows share: the fastest on large boards,
    /// and the one that checks itself as it runs. It takes empty boards only.
    Bundle,
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

//! The methods of counting, by name.

use std::fmt;

/// A method of counting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The faster one for the problem, chosen from the problem alone.
    #[default]
    Auto,
    /// Backtracking, which visits every solution.
    Backtrack,
    /// The colour split, which multiplies the placements on light and on dark squares. It takes
    /// empty boards only.
    Split,
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

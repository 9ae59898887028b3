//! The methods of counting, by name.

use crate::error::Capability;
use crate::{Error, Result, names};
use std::{fmt, str::FromStr};

/// A method of counting. It prints and parses as its name in lower case.
///
/// ```
/// # use queens::{Engine, Options, Problem};
/// let mut options = Options::default();
/// options.engine = "split".parse()?;
/// assert_eq!(options.engine, Engine::Split);
/// assert_eq!(Problem::new(8)?.count_with(&options)?, 92);
/// # Ok::<(), queens::Error>(())
/// ```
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
    /// The recursive backtracker of the tutorials, with a rayon task for each placement in the first
    /// column. It is the slowest, and has no checkpoints, shards, estimates or samples.
    Recursive,
}

impl Engine {
    pub(crate) fn lacks(self, capability: Capability) -> Error {
        Error::EngineLacks { engine: self.to_string(), capability }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let engines = [Self::Auto, Self::Recursive, Self::Backtrack, Self::Split, Self::Bundle];
        names::find(name, "an engine", &engines)
    }
}

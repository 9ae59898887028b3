//! The searches, and the settings that choose among them.
//!
//! | Engine | Method |
//! | --- | --- |
//! | `recursive.rs` | The backtracker of the tutorials, on rayon. Start here |
//! | `backtrack/` | Backtracking on vectors of nodes. It visits every solution, so lists use it |
//! | `split/` | The colour split by joins of tables, for counts of middle sizes and of puzzles |
//! | `bundle/` | The colour split by shared searches, for counts of large boards |
//!
//! `colour/` has what the last two share.

pub(crate) mod backtrack;
pub(crate) mod bundle;
pub(crate) mod colour;
mod name;
mod options;
pub(crate) mod recursive;
pub(crate) mod split;

pub use name::Engine;
pub use options::Options;

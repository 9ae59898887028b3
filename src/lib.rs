//! Count, list, solve and check N-Queens solutions.

mod backtrack;
mod board;
mod count;
mod error;
pub mod format;
mod list;
mod options;
mod run;
mod simd;
mod solve;

pub use board::{Board, Problem, Solution, Square};
pub use count::{Count, Counts, Engine};
pub use error::{Error, Result};
pub use list::List;
pub use options::Options;
pub use run::{Progress, Shard};
pub use simd::Simd;

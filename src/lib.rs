//! Count, list, solve and check N-Queens solutions.

mod backtrack;
pub mod bench;
mod board;
mod count;
mod error;
pub mod format;
mod list;
mod options;
mod run;
mod simd;
mod solve;
mod split;
mod stored;
pub mod verify;

pub use board::{Board, Problem, Solution, Square};
pub use count::{Count, Counts, Engine, Estimate};
pub use error::{Error, Result};
pub use list::List;
pub use options::Options;
pub use run::{Progress, Shard};
pub use simd::Simd;
pub use stored::{Checkpoint, Record, merge};

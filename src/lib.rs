//! Count, list, solve and check N-Queens solutions.

mod board;
mod error;
pub mod format;
mod options;
mod run;

pub use board::{Board, Problem, Solution, Square};
pub use error::{Error, Result};
pub use options::Options;
pub use run::Progress;

//! Count, list, solve and check N-Queens solutions, in parallel and fast.
//!
//! ```
//! use queens::Problem;
//!
//! assert_eq!(Problem::new(8)?.count()?, 92);
//!
//! let puzzle = Problem::new(8)?.place("b4".parse()?)?.place("d5".parse()?)?;
//! let solutions: Vec<_> = puzzle.solutions()?.map(|solution| solution.to_string()).collect();
//! assert_eq!(solutions, ["a6 b4 c1 d5 e8 f2 g7 h3", "a7 b4 c2 d5 e8 f1 g3 h6"]);
//!
//! assert_eq!(Problem::new(1000)?.solve().unwrap().rows().len(), 1000);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! Indices start at 0, from the bottom left. Work runs on the caller's rayon pool. The library never
//! prints, exits or handles signals.
//!
//! | To | Use |
//! | --- | --- |
//! | Count, list or solve | [`Problem`] |
//! | Parse, check, turn or print a board | [`Solution`], [`Board`] |
//! | Store a value with serde | [`Solution`], [`Problem`], [`Counts`] |
//! | Choose an engine or an instruction set, watch or cancel | [`Options`], [`Progress`] |
//! | Count classes, estimate, or run for days | [`Count`], [`Checkpoint`], [`Shard`], [`merge`], [`Evidence`] |
//! | Write, slice or sample a list, or see that it was cancelled | [`List`] |
//! | Read, write or draw boards | [`format`](mod@format) |
//! | Follow, animate or profile the textbook search | [`trace`] |
//! | Check someone's list | [`verify`] |
//! | Time a machine | [`bench`](mod@bench) |
//!
//! `default-features = false` drops the command's dependencies. The feature `png` brings back PNG
//! pictures, `gif` animations, and `gzip`, `zstd` and `parquet` those files. The last two need a C
//! compiler.

#[cfg(test)]
mod agreement;
mod backtrack;
pub mod bench;
mod board;
mod bundle;
mod count;
mod counts;
mod engine;
mod error;
pub mod format;
mod list;
#[cfg(test)]
mod lopsided;
mod machine;
mod memory;
mod names;
mod options;
mod phrase;
mod run;
mod shapes;
mod simd;
mod solve;
mod split;
mod stored;
pub mod trace;
pub mod verify;
mod whole_file;

pub use board::{Board, Problem, Solution, Square};
pub use count::{Count, Estimate};
pub use counts::Counts;
pub use engine::Engine;
pub use error::{Error, Result};
pub use list::List;
pub use options::Options;
pub use run::{Progress, Shard};
pub use simd::Simd;
pub use stored::{Checkpoint, CheckpointEvent, Evidence, Record, Work, merge};
// The command shares these with the library. They are no part of the interface.
#[doc(hidden)]
pub use {phrase::Phrase, whole_file::WholeFile};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

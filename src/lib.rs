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
//! | Write, slice or sample a list, or take it as bytes | [`List`], [`Batch`] |
//! | Read, write or draw boards | [`format`](mod@format) |
//! | Follow, animate or profile the textbook search | [`trace`] |
//! | Check someone's list | [`verify`] |
//! | Time a machine | [`bench`](mod@bench) |
//! | Tell one failure from another | [`Error`] |
//!
//! `default-features = false` drops the command's dependencies. The feature `png` brings back PNG
//! pictures, `gif` animations, and `gzip`, `zstd` and `parquet` those files. The last two need a C
//! compiler.

pub mod bench;
mod board;
mod count;
mod engine;
pub mod error;
pub mod format;
mod list;
mod names;
mod run;
mod simd;
mod solve;
mod stored;
pub mod system;
pub mod trace;
pub mod verify;

pub use board::{Batch, Board, Problem, Solution, Square};
pub use count::{Count, Estimate};
pub use engine::{Engine, Options};
pub use error::{Error, Result};
pub use list::List;
pub use run::{Counts, Progress, Shard};
pub use simd::Simd;
pub use stored::{Checkpoint, CheckpointEvent, Evidence, Record, Work, merge};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

//! Why a call gave no answer.
//!
//! A message gives the cause. Where another setting would help, the error has a variant of its own,
//! so that a caller can match on it and word the advice.

use std::path::PathBuf;
use std::{fmt, io};

/// A result whose error is this library's.
pub type Result<T> = std::result::Result<T, Error>;

/// The library's one error type.
///
/// ```
/// # use queens::{Error, Options, Problem};
/// assert!(matches!(Problem::new(33)?.count(), Err(Error::Limit(_))));
///
/// let mut options = Options::default();
/// options.memory = 1000;
/// let Err(Error::Memory { needed, .. }) = Problem::new(14)?.count_with(&options) else { panic!() };
/// options.memory = needed;
/// assert_eq!(Problem::new(14)?.count_with(&options)?, 365_596);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is well formed, but passes a limit that no setting raises.
    #[error("{0}")]
    Limit(String),
    /// The request, or the content of a file, is wrong or contradicts itself.
    #[error("{0}")]
    Invalid(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A result failed a check, so it is wrong and is withheld. The machine or a stored sum is at
    /// fault, or this library is.
    #[error("{0}")]
    FailedCheck(String),
    /// [`Progress::cancel`](crate::Progress::cancel) stopped the work.
    #[error("cancelled")]
    Cancelled,

    /// The work would pass [`Options::memory`](crate::Options::memory).
    #[error(
        "{what} would take at least {} KiB, over the memory limit of {} KiB",
        needed.div_ceil(1024),
        limit / 1024
    )]
    Memory {
        /// What takes the memory.
        what: MemoryUse,
        /// The least bytes that it takes.
        needed: u64,
        /// The bytes that it may take.
        limit: u64,
    },
    /// The engine that was asked for cannot do this work, and another can.
    #[error("the engine {engine} cannot {capability}")]
    EngineLacks {
        /// Its name.
        engine: String,
        /// The work.
        capability: Capability,
    },
    /// [`Options::task_depth`](crate::Options::task_depth) would make over 2²⁰ tasks.
    #[error("this task depth would make over a million tasks")]
    TooManyTasks {
        /// The greatest depth that makes no more.
        deepest: usize,
    },
    /// The processor lacks the instruction set that was asked for.
    #[error("this processor lacks {0}")]
    MissingSimd(String),
    /// An estimate gave up on building the shared tables. Under a lower memory limit there are none.
    #[error("the tables of this count take too long to build for an estimate")]
    SlowTables,
    /// An estimate gave up on its last tasks. They are quicker with idle cores and enough memory.
    #[error("the tasks of this count are too long to sample")]
    SlowTasks,

    /// A picture has no room for so many boards or steps.
    #[error("a picture holds at most {capacity}")]
    PictureFull {
        /// How many boards or steps it has room for.
        most: usize,
        /// The limit that was met, in words.
        capacity: String,
    },
    /// The time for which an animation would show a step is out of range.
    #[error("the delay must be from 20 to 60000 ms, not {}", .0.as_millis())]
    Delay(std::time::Duration),
    /// Attacks are to be shaded, in a format that does not draw the board.
    #[error("attacks are shaded only in a grid or a picture")]
    UndrawnAttacks,
    /// A board has two queens on a line that a list of numbers gives one number.
    #[error("{queen} shares its {line} with another queen, which a list of numbers cannot show")]
    CrowdedLine {
        /// The square of one of them.
        queen: String,
        /// `column` or `row`.
        line: &'static str,
    },

    /// A file has nothing in it that could be a board.
    #[error("no board was recognised")]
    NoBoard,
    /// Nothing in a file shows whether its numbers count from 0 or from 1.
    /// [`Reading::base`](crate::format::Reading::base) settles it.
    #[error("cannot tell the base: the rows may run from 0 to {} or from 1 to {size}", size - 1)]
    UnknownBase {
        /// The size of the boards.
        size: usize,
    },
    /// A file does not show how large its boards are. The text says why not.
    /// [`Reading::size`](crate::format::Reading::size) settles it.
    #[error("cannot tell the size of the boards: {0}")]
    UnknownSize(String),
    /// A grid has several symbols, and none of them says that it is the queen.
    #[error("cannot tell which symbol of the grid is the queen; write it as Q")]
    UnknownQueen,
    /// A file has boards of one size, and another was asked for.
    #[error("the file has N = {found}, not {asked}")]
    OtherSize {
        /// The size in the file.
        found: usize,
        /// The size that was asked for.
        asked: usize,
    },
    /// A meaning was given for the marks of a puzzle that has none. The text is its notation.
    #[error("only a grid of two symbols and no Q or 1 has marks, and this file has {0}")]
    NoMarks(String),
    /// A puzzle that is a list speaks of blocked squares.
    #[error("line {line} speaks of blocked squares, but a list can only fix queens")]
    BlockedInList {
        /// The line that does, from 1.
        line: u64,
    },

    /// A checkpoint is damaged, or is another count's. It is left as it is.
    #[error("cannot use the checkpoint {}: {reason}", path.display())]
    Checkpoint {
        /// Its file.
        path: PathBuf,
        /// What is wrong with it.
        reason: Box<Error>,
    },
    /// A stored file is of another count.
    #[error("{0}")]
    OtherCount(Mismatch),
    /// A record is of another count than most of those that it is to be merged with.
    #[error("{name} does not belong with {model}: {mismatch}")]
    StrayRecord {
        /// Its name.
        name: String,
        /// The name of one of the others.
        model: String,
        /// How it differs from them.
        mismatch: Box<Mismatch>,
        /// The shards that they lack, as in `3,17-19`.
        missing: String,
    },
    /// Some shards have no record.
    #[error("{absent} of {shards} shards have no record; missing: {missing}")]
    MissingShards {
        /// How many.
        absent: u64,
        /// The number of all shards.
        shards: u64,
        /// Which, as `sbatch --array` takes them: `3,17-19`.
        missing: String,
    },
    /// Some shards have only a record that version 0.1.0 may have miscounted.
    #[error(
        "queens 0.1.0 could miscount this puzzle, so records such as {name} are not used; run \
         their shards again with the engine split; missing: {missing}"
    )]
    MiscountedShards {
        /// The name of one such record.
        name: String,
        /// Those shards and any others that have no record, as in `3,17-19`.
        missing: String,
    },

    /// Benchmark reports cannot be compared. The text says how they differ.
    #[error("the reports are of different work: {0}")]
    DifferentBenchmarks(String),
    /// A file holds no benchmark report.
    #[error("it is neither a JSON report nor CSV with a solutions_per_second column")]
    NoBenchmark,
    /// A benchmark cannot hold its threads on their CPUs.
    #[error("this system cannot pin threads; that takes Linux, with its CPUs listed under /sys")]
    CannotPin,
}

/// What [`Error::Memory`] found no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MemoryUse {
    /// The tables of the engine `split`, which grow with the threads.
    #[error("the tables of this count")]
    JoinTables,
    /// The lists of the engine `bundle`, which grow with the threads.
    #[error("the lists of this count")]
    BundleLists,
    /// The solutions of a sample.
    #[error("this sample")]
    Sample,
    /// The whole list, which the engine `recursive` merges before it gives any of it.
    #[error("holding this whole list")]
    WholeList,
    /// The boards that a check remembers, to find duplicates.
    #[error("looking for duplicates")]
    Duplicates,
    /// One of so many copies of a count, which share the limit equally.
    #[error("each of {0} copies of the count")]
    Copies(usize),
}

/// What an engine may be unable to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Capability {
    /// To count with fixed queens or blocked squares.
    #[error("count a puzzle, but only empty boards")]
    Puzzles,
    /// To count the symmetry classes of a puzzle.
    #[error("count a puzzle's classes")]
    PuzzleClasses,
    /// To count the solutions that use each square.
    #[error("count by square")]
    BySquare,
    /// To count a shard, or with a checkpoint.
    #[error("count in shards or with a checkpoint")]
    StoredCounts,
    /// To estimate a count.
    #[error("estimate")]
    Estimates,
    /// To draw a sample of a list.
    #[error("draw a sample")]
    Samples,
}

/// The first way in which a stored count differs from the one that is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// What differs.
    pub setting: Setting,
    /// Its value in the file.
    pub found: String,
    /// The value that is wanted.
    pub wanted: String,
}

/// A part of what makes two counts the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// N.
    Size,
    /// The fixed queens, as in `b4,d5`.
    Placed,
    /// The blocked squares, likewise.
    Blocked,
    /// The name of the engine.
    Engine,
    /// Whether classes are counted: `true` or `false`.
    Classes,
    /// How the work is cut into tasks.
    Plan,
    /// The shard, as in `3/16`.
    Shard,
    /// The number of shards.
    Shards,
}

impl Setting {
    fn describe(self, value: &str) -> String {
        let value = value.escape_debug().to_string();
        match (self, value.as_str()) {
            (Self::Size, _) => format!("N = {value}"),
            (Self::Placed, "") => "no fixed queens".into(),
            (Self::Placed, _) => format!("fixed queens {value}"),
            (Self::Blocked, "") => "no blocked squares".into(),
            (Self::Blocked, _) => format!("blocked squares {value}"),
            (Self::Engine, _) => format!("engine {value}"),
            (Self::Classes, "true") => "a count with classes".into(),
            (Self::Classes, _) => "the total alone".into(),
            (Self::Plan, _) => format!("the task plan {value}"),
            (Self::Shard, _) => format!("shard {value}"),
            (Self::Shards, _) => format!("{value} shards"),
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let found = self.setting.describe(&self.found);
        let wanted = self.setting.describe(&self.wanted);
        write!(formatter, "it is for {found}, not {wanted}")
    }
}

impl Mismatch {
    /// The mismatch, if the two values differ.
    pub(crate) fn of(
        setting: Setting,
        found: impl ToString,
        wanted: impl ToString,
    ) -> Option<Self> {
        let mismatch = Self { setting, found: found.to_string(), wanted: wanted.to_string() };
        (mismatch.found != mismatch.wanted).then_some(mismatch)
    }
}

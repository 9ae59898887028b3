//! The words with which a message names one of the caller's settings.
//!
//! A message is a plain string, in which users' text may stand, so it cannot be reworded once it is
//! made. Instead each phrase is chosen as the message is written: plain words, unless the command
//! has given its flags for them.

use std::fmt;
use std::sync::OnceLock;

static WORDING: OnceLock<fn(Phrase) -> &'static str> = OnceLock::new();

/// A setting, as a part of a sentence. Those that end in `Of` or `As` go before a value.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Phrase {
    Attacks,
    Base,
    Block,
    ByColumn,
    ByRow,
    BySquare,
    Checkpoint,
    Classes,
    Complete,
    Delay,
    Engine,
    Format,
    LimitOf,
    Marks,
    MarksAs,
    Memory,
    Mode,
    Place,
    Puzzle,
    ReportWriter,
    SampleOf,
    Simd,
    Size,
    Threads,
    ThreadsOf,
}

impl Phrase {
    /// Words every later message of this process with `wording`. Only the first call counts.
    pub fn reword(wording: fn(Self) -> &'static str) {
        WORDING.get_or_init(|| wording);
    }

    fn plain(self) -> &'static str {
        match self {
            Self::Attacks => "the shading of attacks",
            Self::Base => "base",
            Self::Block => "blocked squares",
            Self::ByColumn => "if read by column",
            Self::ByRow => "if read by row",
            Self::BySquare => "by square",
            Self::Checkpoint => "the checkpoint",
            Self::Classes => "classes",
            Self::Complete => "the check for missing solutions",
            Self::Delay => "the delay",
            Self::Engine => "engine",
            Self::Format => "the format",
            Self::LimitOf => "a limit of",
            Self::Marks => "saying what the marks are",
            Self::MarksAs => "the marks as",
            Self::Memory => "the memory limit",
            Self::Mode => "mode",
            Self::Place => "fixed queens",
            Self::Puzzle => "fixed queens and blocked squares",
            Self::ReportWriter => "`Report::csv` or serde",
            Self::SampleOf => "a sample of",
            Self::Simd => "the instruction set",
            Self::Size => "the size",
            Self::Threads => "the number of threads",
            Self::ThreadsOf => "a thread count of",
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(WORDING.get().map_or(self.plain(), |wording| wording(*self)))
    }
}

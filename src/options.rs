//! Settings that change how an answer is found, and never the answer.

use crate::Progress;

/// How to run a search. No setting changes a count or a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes that tables may take: 4 GiB by default.
    pub memory: u64,
    /// Keep a clone of this to watch or cancel the work from another thread.
    pub progress: Progress,
}

impl Default for Options {
    fn default() -> Self {
        Self { memory: 4 << 30, progress: Progress::default() }
    }
}

//! Settings that change how an answer is found, and never the answer.

use super::Engine;
use crate::error::MemoryUse;
use crate::system::memory;
use crate::{Error, Progress, Result, Simd};

/// How to run a search. No setting changes a count or a list.
///
/// ```
/// # use queens::{Options, Problem, Simd};
/// let mut options = Options::default();
/// options.simd = Simd::Scalar;
/// options.memory = 64 << 20;
/// assert_eq!(Problem::new(8)?.count_with(&options)?, 92);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The method. A list heeds only [`Engine::Recursive`], and otherwise backtracks.
    pub engine: Engine,
    /// How many columns each task of [`Engine::Recursive`] starts with: 1 by default, and at most N.
    pub task_depth: usize,
    /// The instruction set.
    pub simd: Simd,
    /// The most bytes that tables or held solutions may take: by default 4 GiB, or less if the process
    /// or its cgroup has a limit that is too low for that.
    pub memory: u64,
    /// Keep a clone of this to watch or cancel the work from another thread.
    pub progress: Progress,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            task_depth: 1,
            simd: Simd::Auto,
            memory: *memory::DEFAULT,
            progress: Progress::default(),
        }
    }
}

impl Options {
    /// Fails if `needed` bytes pass the limit.
    pub(crate) fn check_memory(&self, what: MemoryUse, needed: u64) -> Result<()> {
        if needed > self.memory {
            return Err(Error::Memory { what, needed, limit: self.memory });
        }
        Ok(())
    }

    /// The same settings, under another handle.
    pub(crate) fn with_progress(&self, progress: Progress) -> Self {
        Self { progress, ..self.clone() }
    }
}

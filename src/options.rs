//! Settings that change how an answer is found, and never the answer.

use crate::{Engine, Progress, Simd, memory};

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
    /// The method of counting. Lists ignore it.
    pub engine: Engine,
    /// The instruction set.
    pub simd: Simd,
    /// The most bytes that tables or a sample may take: by default 4 GiB, or less if the process
    /// or its cgroup has a limit that is too low for that.
    pub memory: u64,
    /// Keep a clone of this to watch or cancel the work from another thread.
    pub progress: Progress,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            simd: Simd::Auto,
            memory: *memory::DEFAULT,
            progress: Progress::default(),
        }
    }
}

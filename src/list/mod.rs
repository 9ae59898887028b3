//! Listing solutions in order: all of them, a slice, or a sample.

mod errand;
mod nth_bit;
mod packed;
mod random;
mod ranks;
mod request;
mod sample;
mod search;
#[cfg(test)]
mod tests;
mod tries;
mod write;

use crate::{Options, Problem, Result, Solution};
pub use request::List;

/// Progress is counted in this many parts of the whole.
const WHOLE: u64 = 1 << 52;

impl Problem {
    /// Every solution, in ascending order. Fails if N > 32.
    ///
    /// The search runs a little ahead of the iterator on the caller's rayon pool, and stops when
    /// the iterator is dropped.
    ///
    /// ```
    /// # use queens::Problem;
    /// let first = Problem::new(8)?.solutions()?.next().unwrap();
    /// assert_eq!(first.to_string(), "a1 b5 c8 d6 e3 f7 g2 h4");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions(&self) -> Result<impl Iterator<Item = Solution> + Send + use<>> {
        self.solutions_with(&Options::default())
    }

    /// As [`solutions`](Self::solutions), with settings. A cancellation ends the iterator early:
    /// [`List::try_solutions`] tells that from the true end.
    pub fn solutions_with(
        &self,
        options: &Options,
    ) -> Result<impl Iterator<Item = Solution> + Send + use<>> {
        Ok(List::default().solutions(self, options)?.map(|(solution, _)| solution))
    }

    /// The smallest solution of each symmetry class, in ascending order, with the size of the class.
    /// In a puzzle, only the members that fit count. A cancellation ends the iterator early.
    ///
    /// ```
    /// # use queens::{Options, Problem};
    /// let classes = Problem::new(5)?.fundamental_with(&Options::default())?;
    /// assert_eq!(classes.map(|(_, orbit)| orbit).collect::<Vec<_>>(), [8, 2]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn fundamental_with(
        &self,
        options: &Options,
    ) -> Result<impl Iterator<Item = (Solution, u8)> + Send + use<>> {
        let classes = List { fundamental: true, ..List::default() }.solutions(self, options)?;
        Ok(classes.map(|(solution, orbit)| (solution, orbit.unwrap_or(1))))
    }
}

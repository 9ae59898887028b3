//! Listing solutions in order: all of them, a slice, or a sample.

mod from_classes;
mod nth_bit;
mod random;
mod ranks;
mod request;
mod sample;
mod search;
mod size;
mod stages;
#[cfg(test)]
mod tests;
mod tries;
mod write;

use crate::{Options, Problem, Result, Solution};
#[cfg(test)]
pub(crate) use ranks::tests::assert_reached;
pub use request::List;

impl Problem {
    /// Every solution, in ascending order. Fails if N > 32.
    ///
    /// The search runs a little ahead of the iterator on the caller's rayon pool, and stops when
    /// the iterator is dropped. [`List::solutions`] takes settings, and gives classes, slices and
    /// samples too.
    ///
    /// ```
    /// # use queens::Problem;
    /// let first = Problem::new(8)?.solutions()?.next().unwrap();
    /// assert_eq!(first.to_string(), "a1 b5 c8 d6 e3 f7 g2 h4");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions(&self) -> Result<impl Iterator<Item = Solution> + Send + use<>> {
        let solutions = List::default().solutions(self, &Options::default())?;
        Ok(solutions.map(|item| item.expect("nothing else can cancel this search").0))
    }
}

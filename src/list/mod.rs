//! Listing solutions in order.

mod numbers;
mod write;

use crate::backtrack::{Backtracker, Found, Tree};
use crate::run::Stream;
use crate::simd::Backend;
use crate::{Options, Problem, Progress, Result, Solution};
pub use write::List;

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

    /// As [`solutions`](Self::solutions), with settings. A cancellation ends the iterator early.
    pub fn solutions_with(
        &self,
        options: &Options,
    ) -> Result<impl Iterator<Item = Solution> + Send + use<>> {
        Ok(Search::new(self, options, false, false)?.solutions().map(|(solution, _)| solution))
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
        let classes = Search::new(self, options, true, false)?.solutions();
        Ok(classes.map(|(solution, orbit)| (solution, orbit.unwrap_or(1))))
    }
}

/// A search whose solutions are wanted in order.
struct Search {
    backtracker: Backtracker,
    by_row: bool,
}

impl Search {
    fn new(problem: &Problem, options: &Options, fundamental: bool, by_row: bool) -> Result<Self> {
        problem.check_searchable()?;
        let tree = Tree::new(problem, fundamental);
        let tree = if problem.is_refuted(&options.progress) { tree.felled() } else { tree };
        let tree = if by_row { tree.by_row() } else { tree };
        let (backend, progress) = (Backend::new(options.simd)?, options.progress.clone());
        Ok(Self { backtracker: Backtracker::new(tree, backend, progress), by_row })
    }

    /// What `gather` makes of each task, in order. It runs on the workers.
    fn batches<T, F>(self, gather: F) -> impl Iterator<Item = T> + Send + use<T, F>
    where
        T: Send + 'static,
        F: Fn(Found) -> T + Send + Sync + 'static,
    {
        let progress: Progress = self.backtracker.progress.clone();
        progress.begin(0, WHOLE);
        let tasks = self.backtracker.tree.list_tasks(progress.clone());
        let work = move |(prefix, share)| (gather(self.backtracker.list(&prefix)), share);
        let (mut stream, mut done) = (Stream::new(tasks, work), 0.0);
        std::iter::from_fn(move || {
            let next = stream.next();
            progress.check().ok()?;
            done = next.as_ref().map_or(1.0, |(_, share)| done + share);
            progress.reach((done * WHOLE as f64) as u64);
            Some(next?.0)
        })
    }

    fn solutions(self) -> impl Iterator<Item = (Solution, Option<u8>)> + Send {
        let by_row = self.by_row;
        let gather = move |found: Found| {
            found.map(|values, orbit| (solution(values, by_row), orbit)).collect::<Vec<_>>()
        };
        self.batches(gather).flatten()
    }
}

/// The solution that a search gives as `values`: rows, or with `by_row` columns from the top row.
fn solution(values: &[u8], by_row: bool) -> Solution {
    let mut rows: Vec<_> = values.iter().map(|&row| usize::from(row)).collect();
    if by_row {
        values.iter().rev().enumerate().for_each(|(row, &column)| rows[usize::from(column)] = row);
    }
    Solution::from_rows(rows)
}

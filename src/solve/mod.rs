//! One solution, or the proof that there is none.

pub(crate) mod closed_form;
mod node;
mod pigeonhole;
mod search;

use crate::{Options, Problem, Progress, Result, Solution};

/// Up to this size the answer is the one that textbook backtrackers find.
const MAX_TEXTBOOK_SIZE: usize = 24;

impl Problem {
    /// One solution, or `None` if there is none.
    ///
    /// Up to N = 24 it is the one whose columns, read from the top row down, are smallest. Above
    /// that it is any solution, the same on every run and with any number of threads.
    ///
    /// ```
    /// # use queens::Problem;
    /// let solution = Problem::new(4)?.solve().expect("there are two");
    /// assert_eq!(solution.to_string(), "a2 b4 c1 d3");
    /// assert_eq!(Problem::new(4)?.place("a1".parse()?)?.solve(), None);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solve(&self) -> Option<Solution> {
        self.solve_with(&Options::default()).expect("nothing else can cancel this search")
    }

    /// Like [`solve`](Self::solve), watched through [`Options::progress`]. It fails only if it is
    /// cancelled.
    pub fn solve_with(&self, options: &Options) -> Result<Option<Solution>> {
        let progress = &options.progress;
        progress.check()?;
        let rows = if self.size() <= MAX_TEXTBOOK_SIZE {
            first_by_row(self.allowed_rows(), progress)?
        } else if self.is_puzzle() {
            search::any(&self.allowed_rows(), progress)?
        } else {
            Some(closed_form::rows(self.size()))
        };
        // An answer completes the work, however much of the tree is left.
        progress.begin(0, 1);
        progress.advance(1);
        Ok(rows.map(Solution::unchecked))
    }

    /// Whether this is a puzzle that a second's search shows to have no solution. A search that
    /// fills the columns in order could take years to meet the same obstacle.
    pub(crate) fn is_refuted(&self, progress: &Progress) -> bool {
        self.is_puzzle() && search::refutes(&self.allowed_rows(), progress)
    }
}

/// Takes any solution and, from the top row down, moves each queen left while the rest can follow.
fn first_by_row(mut allowed: Vec<u64>, progress: &Progress) -> Result<Option<Vec<usize>>> {
    let Some(mut best) = search::any(&allowed, progress)? else { return Ok(None) };
    for row in (0..allowed.len()).rev() {
        loop {
            let column = best.iter().position(|&found| found == row).expect("each row has a queen");
            let mut further_left = allowed.clone();
            further_left[column..].iter_mut().for_each(|rows| *rows &= !(1 << row));
            match search::any(&further_left, progress)? {
                Some(better) => best = better,
                None => {
                    allowed[column] = 1 << row;
                    break;
                }
            }
        }
    }
    Ok(Some(best))
}

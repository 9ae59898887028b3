//! How many bytes a list takes, before it is made.

use super::List;
use crate::format::{Format, Writer};
use crate::solve::closed_form;
use crate::{Board, Options, Problem, Result, Solution};

/// Smaller boards have one solution at most.
const SMALLEST_SIZE: usize = 4;

impl List {
    /// About how many bytes [`write`](Self::write) would write, if a fraction of a second leaves no
    /// doubt that they are more than `room`. Only text with no limit and no sample is judged.
    ///
    /// ```
    /// # use queens::{List, Options, Problem};
    /// let bytes = |size| List::default().bytes_if_over(1000, &Problem::new(size)?, &Options::default());
    /// assert_eq!((bytes(7)?, bytes(8)?), (None, Some(1496.0)));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn bytes_if_over(
        &self,
        room: u64,
        problem: &Problem,
        options: &Options,
    ) -> Result<Option<f64>> {
        problem.check_searchable()?;
        let is_text = !self.style.format.is_picture() && self.style.format != Format::Parquet;
        let is_open_ended = self.limit.is_none() && self.sample.is_none();
        if !is_text || !is_open_ended || problem.size() < SMALLEST_SIZE {
            return Ok(None);
        }
        let first_row = self.bytes_of(1, problem.size())?;
        let later_row = self.bytes_of(2, problem.size())? - first_row;
        let fitting_rows = room.checked_sub(first_row).map_or(0, |rest| 1 + rest / later_row);
        let most = self.skip.saturating_add(fitting_rows.into());
        let length = problem.list_length_if_over(most, self.fundamental, options)?;
        let later_rows = length.map(|length| length - self.skip as f64 - 1.0);
        Ok(later_rows.map(|rows| first_row as f64 + rows * later_row as f64))
    }

    /// The bytes of a list of so many `rows`. In each notation all solutions of one size are equally
    /// long, since each has every row and every column once.
    fn bytes_of(&self, rows: usize, size: usize) -> Result<u64> {
        let board = Board::from(&Solution::unchecked(closed_form::rows(size)));
        let start = if self.fundamental { Writer::with_orbits } else { Writer::new };
        let mut bytes = Vec::new();
        let mut writer = start(&mut bytes, &Problem::new(size)?, self.style)?;
        for _ in 0..rows {
            writer.write_with_orbit(&board, Some(8))?;
        }
        writer.finish()?;
        Ok(bytes.len() as u64)
    }
}

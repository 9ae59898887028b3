//! A complete, valid placement.

use crate::Square;
use std::fmt;

/// N queens of which none attacks another. Solutions compare in the order of `queens list`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    rows: Vec<usize>,
}

impl Solution {
    /// The caller vouches that `rows` is a solution.
    pub(crate) fn from_rows(rows: Vec<usize>) -> Self {
        Self { rows }
    }

    /// The row of the queen in each column, from 0.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// The queens, from left to right.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.rows.iter().enumerate().map(|(column, &row)| Square::new(column, row))
    }
}

/// Prints the squares: `a2 b4 c1 d3`.
impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for queen in self.squares() {
            write!(formatter, "{}{queen}", if queen.column == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

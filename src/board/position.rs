//! Any arrangement of queens, right or wrong.

use crate::{Error, Problem, Result, Solution, Square};

/// Queens on a board. Unlike a [`Solution`], there may be too few or too many, and they may attack
/// each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    queens: Vec<Square>,
}

impl Board {
    /// A board of `size` columns and rows. Fails if a queen is off it.
    pub fn new(size: usize, queens: impl IntoIterator<Item = Square>) -> Result<Self> {
        Problem::new(size)?;
        let mut queens: Vec<_> = queens.into_iter().collect();
        if let Some(outside) = queens.iter().find(|queen| queen.column.max(queen.row) >= size) {
            return Err(Error::Invalid(format!("{outside} is off the {size}×{size} board")));
        }
        queens.sort_unstable();
        queens.dedup();
        Ok(Self { size, queens })
    }

    /// The number of columns, and of rows.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The queens, by column and then by row.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }
}

impl From<&Solution> for Board {
    fn from(solution: &Solution) -> Self {
        Self { size: solution.rows().len(), queens: solution.squares().collect() }
    }
}

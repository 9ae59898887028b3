//! Any arrangement of queens, right or wrong.

use crate::{Error, Problem, Result, Solution, Square};

/// Queens on a board. Unlike a [`Solution`], there may be too few or too many, and they may attack
/// each other. It prints as a grid.
///
/// ```
/// # use queens::Board;
/// let board = Board::new(3, ["a1".parse()?, "b3".parse()?])?;
/// assert_eq!(board.to_string(), "3 . Q .\n2 . . .\n1 Q . .\n  a b c");
/// assert!(!board.is_solution());
/// # Ok::<(), queens::Error>(())
/// ```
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
        // A list gives its queens column by column, and a file may have millions of lists.
        if !queens.is_sorted_by(|left, right| left.column < right.column) {
            queens.sort_unstable();
            queens.dedup();
        }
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

    /// Whether there are N queens and none attacks another. `Solution::try_from` says why not.
    pub fn is_solution(&self) -> bool {
        self.queens.len() == self.size && self.attacking_pair().is_none()
    }

    /// Refuses a board that is no solution.
    pub(super) fn check_solution(&self) -> Result<()> {
        if let Some((first, second)) = self.attacking_pair() {
            let message = format!("the queens on {first} and {second} attack each other");
            return Err(Error::Invalid(message));
        }
        if self.queens.len() != self.size {
            return Err(Error::Invalid(format!(
                "a solution has a queen in each column, and this board in {} of {}",
                self.queens.len(),
                self.size
            )));
        }
        Ok(())
    }

    /// The first queen that an earlier one attacks, after that earlier one.
    pub(crate) fn attacking_pair(&self) -> Option<(Square, Square)> {
        // For the columns, the rows and each way of diagonal, the lines that have a queen.
        let mut taken = vec![[false; 4]; 2 * self.size];
        for &queen in &self.queens {
            let Square { column, row } = queen;
            let lines = [column, row, column + row, self.size + column - row];
            for (direction, line) in lines.into_iter().enumerate() {
                if std::mem::replace(&mut taken[line][direction], true) {
                    let attacker = self.queens.iter().find(|other| other.attacks(queen))?;
                    return Some((*attacker, queen));
                }
            }
        }
        None
    }
}

impl From<&Solution> for Board {
    fn from(solution: &Solution) -> Self {
        Self { size: solution.rows().len(), queens: solution.squares().collect() }
    }
}

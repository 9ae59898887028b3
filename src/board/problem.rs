//! What is asked: a size, with fixed queens and blocked squares.

use super::{bits, low_bits};
use crate::{Error, Result, Square};

const MAX_SIZE: usize = 1_000_000;
const MAX_PUZZLE_SIZE: usize = 64;
const MAX_SEARCH_SIZE: usize = 32;

/// A board to fill with queens. With fixed queens or blocked squares it is a *puzzle*.
///
/// ```
/// # use queens::Problem;
/// let problem = Problem::new(8)?.place("b4".parse()?)?.block("a1".parse()?)?;
/// assert!(problem.is_puzzle());
/// assert!(problem.place("c5".parse()?).is_err()); // b4 attacks c5
/// # Ok::<(), queens::Error>(())
/// ```
///
/// With serde it is `{"size":8,"placed":["b4"],"blocked":["a1"]}`, and is checked as it is read.
/// Either list may be left out, and any other key is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    size: usize,
    placed: Vec<Square>,
    blocked: Vec<Square>,
}

impl Problem {
    /// The empty board of `size` columns and rows, from 1 to 1,000,000.
    pub fn new(size: usize) -> Result<Self> {
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(Error::Limit(format!("N must be from 1 to 1,000,000, not {size}")));
        }
        Ok(Self { size, placed: Vec::new(), blocked: Vec::new() })
    }

    /// Fixes a queen. Fails if the square is off the board, blocked or attacked, or if N > 64.
    pub fn place(mut self, queen: Square) -> Result<Self> {
        self.check_puzzle_square(queen)?;
        if let Some(other) = self.placed.iter().find(|other| other.attacks(queen)) {
            let message = format!("the fixed queens on {other} and {queen} attack each other");
            return Err(Error::Invalid(message));
        }
        insert(&mut self.placed, queen, &self.blocked)?;
        Ok(self)
    }

    /// Forbids a square. Fails if it is off the board or holds a fixed queen, or if N > 64.
    pub fn block(mut self, square: Square) -> Result<Self> {
        self.check_puzzle_square(square)?;
        insert(&mut self.blocked, square, &self.placed)?;
        Ok(self)
    }

    /// The number of columns, of rows and of queens.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The fixed queens, in ascending order.
    pub fn placed(&self) -> &[Square] {
        &self.placed
    }

    /// The blocked squares, in ascending order.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// Whether any queen is fixed or any square blocked.
    pub fn is_puzzle(&self) -> bool {
        !(self.placed.is_empty() && self.blocked.is_empty())
    }

    /// The board turned a quarter to the left, whose columns are this one's rows from the top.
    pub(crate) fn turned(&self) -> Self {
        let placed = turned_left(&self.placed, self.size);
        let blocked = turned_left(&self.blocked, self.size);
        Self { size: self.size, placed, blocked }
    }

    /// For each row that `column` allows, from the bottom, the problem with a queen fixed there.
    pub(crate) fn branches(&self, column: usize) -> Vec<Self> {
        let queens = bits(self.allowed_rows()[column]).map(|row| Square::new(column, row));
        queens.map(|queen| self.clone().place(queen).expect("the square is allowed")).collect()
    }

    /// Refuses a board that is too large to count or list.
    pub(crate) fn check_searchable(&self) -> Result<()> {
        if self.size > MAX_SEARCH_SIZE {
            return Err(Error::Limit(format!(
                "counting and listing take N from 1 to {MAX_SEARCH_SIZE}, not {}; \
                 `solve` finds one solution of a larger board",
                self.size
            )));
        }
        Ok(())
    }

    /// For each column, the mask of rows that are neither blocked nor attacked by a fixed queen.
    /// A placement fits the problem exactly if it stays within these. N must be at most 64.
    pub(crate) fn allowed_rows(&self) -> Vec<u64> {
        let mut allowed = vec![low_bits(self.size); self.size];
        for square in &self.blocked {
            allowed[square.column] &= !(1 << square.row);
        }
        for queen in &self.placed {
            let row = 1u64 << queen.row;
            for (column, rows) in allowed.iter_mut().enumerate() {
                *rows &= match column.abs_diff(queen.column) {
                    0 => row,
                    distance => !(row | row << distance | row >> distance),
                };
            }
        }
        allowed
    }

    fn check_puzzle_square(&self, square: Square) -> Result<()> {
        let size = self.size;
        if size > MAX_PUZZLE_SIZE {
            let message = format!("a puzzle takes N from 1 to {MAX_PUZZLE_SIZE}, not {size}");
            return Err(Error::Limit(message));
        }
        if square.column.max(square.row) >= size {
            let corner = Square::new(size - 1, size - 1);
            let message = format!("{square} is off the board, which runs from a1 to {corner}");
            return Err(Error::Invalid(message));
        }
        Ok(())
    }
}

/// Where a quarter turn to the left takes these squares, in ascending order.
fn turned_left(squares: &[Square], size: usize) -> Vec<Square> {
    let mut images: Vec<_> =
        squares.iter().map(|square| Square::new(size - 1 - square.row, square.column)).collect();
    images.sort_unstable();
    images
}

/// Adds `square` to a sorted set, unless the `opposite` set has it.
fn insert(set: &mut Vec<Square>, square: Square, opposite: &[Square]) -> Result<()> {
    if opposite.binary_search(&square).is_ok() {
        return Err(Error::Invalid(format!("the fixed queen on {square} is on a blocked square")));
    }
    if let Err(position) = set.binary_search(&square) {
        set.insert(position, square);
    }
    Ok(())
}

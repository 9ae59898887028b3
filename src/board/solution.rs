//! A complete, valid placement.

use crate::{Board, Error, Result, Square};
use std::{fmt, ops::Index, str::FromStr};

/// N queens of which none attacks another. Solutions compare in the order of a list.
///
/// ```
/// # use queens::Solution;
/// // . Q . .
/// // . . . Q
/// // Q . . .
/// // . . Q .
/// let solution: Solution = "a2 b4 c1 d3".parse()?;
/// assert_eq!(solution.rows(), [1, 3, 0, 2]);
/// assert_eq!(serde_json::to_string(&solution).unwrap(), "[1,3,0,2]");
/// # Ok::<(), queens::Error>(())
/// ```
///
/// With serde it is its [`rows`](Self::rows), from 0, and is checked as it is read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    rows: Vec<usize>,
}

impl Solution {
    /// The solution with a queen in each of these rows, from 0, column by column. Fails if a queen
    /// is off the board or attacks another, or unless there are 1 to 1,000,000 of them.
    ///
    /// ```
    /// # use queens::Solution;
    /// assert_eq!(Solution::from_rows([1, 3, 0, 2])?.to_string(), "a2 b4 c1 d3");
    /// let error = Solution::from_rows([1, 3, 2, 0]).unwrap_err();
    /// assert_eq!(error.to_string(), "the queens on b4 and c3 attack each other");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn from_rows(rows: impl Into<Vec<usize>>) -> Result<Self> {
        let candidate = Self { rows: rows.into() };
        Board::new(candidate.rows.len(), candidate.squares())?.check_solution()?;
        Ok(candidate)
    }

    /// The caller vouches that `rows` is a solution.
    pub(crate) fn unchecked(rows: Vec<usize>) -> Self {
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

    /// The solution after 0, 1, 2 and 3 quarter turns clockwise, and then each of those with left
    /// and right exchanged. A symmetric solution has equal images.
    ///
    /// ```
    /// # use queens::Solution;
    /// let [same, turned, _, _, mirrored, ..] = Solution::from_rows([0, 2, 4, 1, 3])?.images();
    /// assert_eq!(same.to_string(), "a1 b3 c5 d2 e4");
    /// assert_eq!(turned.to_string(), "a5 b2 c4 d1 e3");
    /// assert_eq!(mirrored.to_string(), "a4 b2 c5 d3 e1");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn images(&self) -> [Self; 8] {
        let quarter = self.turned_right();
        let half = quarter.turned_right();
        let three_quarters = half.turned_right();
        let turns = [self, &quarter, &half, &three_quarters];
        std::array::from_fn(|index| match index {
            0..4 => turns[index].clone(),
            _ => turns[index - 4].mirrored(),
        })
    }

    /// The [`images`](Self::images) in another order, and one at a time, since they may be large.
    pub(crate) fn into_images(self) -> impl Iterator<Item = Self> {
        let turns = std::iter::successors(Some(self), |turn| Some(turn.turned_right()));
        turns.take(4).flat_map(|turn| [turn.mirrored(), turn])
    }

    /// The smallest of the [`images`](Self::images). It stands for them all in a
    /// [`fundamental`](crate::List::fundamental) list of the empty board.
    pub fn smallest_image(&self) -> Self {
        self.images().into_iter().min().expect("there are eight")
    }

    /// How many of the [`images`](Self::images) differ: 8, 4 or 2, or 1 if N is 1.
    pub fn orbit(&self) -> u8 {
        // Each different image occurs as often as the solution itself does.
        8 / self.images().iter().filter(|&image| image == self).count() as u8
    }

    /// A quarter turn clockwise.
    fn turned_right(&self) -> Self {
        let last = self.rows.len() - 1;
        let mut rows = vec![0; self.rows.len()];
        for queen in self.squares() {
            rows[queen.row] = last - queen.column;
        }
        Self { rows }
    }

    fn mirrored(&self) -> Self {
        Self { rows: self.rows.iter().rev().copied().collect() }
    }
}

/// The row of the queen in a column, both from 0. Panics if the column is off the board.
///
/// ```
/// let solution: queens::Solution = "a2 b4 c1 d3".parse()?;
/// assert_eq!(solution[1], 3);
/// # Ok::<(), queens::Error>(())
/// ```
impl Index<usize> for Solution {
    type Output = usize;

    fn index(&self, column: usize) -> &usize {
        &self.rows[column]
    }
}

/// As [`Solution::from_rows`].
impl TryFrom<Vec<usize>> for Solution {
    type Error = Error;

    fn try_from(rows: Vec<usize>) -> Result<Self> {
        Self::from_rows(rows)
    }
}

/// Fails, with the reason, unless the board [`is_solution`](Board::is_solution).
impl TryFrom<&Board> for Solution {
    type Error = Error;

    fn try_from(board: &Board) -> Result<Self> {
        board.check_solution()?;
        Ok(Self { rows: board.queens().iter().map(|queen| queen.row).collect() })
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

/// Parses squares in any order, as in `a2 b4 c1 d3`, or the row of each column's queen, as in
/// `2,4,1,3` or `[1, 3, 0, 2]`. Rows count from 0 if there is a 0 among them. For other notations
/// there is [`Reader`](crate::format::Reader).
impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        let words: Vec<_> = list.split(',').flat_map(str::split_whitespace).collect();
        match words.first() {
            None => Err(Error::Invalid("a solution needs squares or rows, such as a1".into())),
            Some(first) if first.starts_with(char::is_alphabetic) => from_square_names(&words),
            Some(_) => from_row_numbers(&words),
        }
    }
}

fn from_square_names(words: &[&str]) -> Result<Solution> {
    let queens: Vec<Square> = words.iter().map(|word| word.parse()).collect::<Result<_>>()?;
    Solution::try_from(&Board::new(queens.len(), queens)?)
}

fn from_row_numbers(words: &[&str]) -> Result<Solution> {
    let mut rows = words.iter().map(|word| row_number(word)).collect::<Result<Vec<_>>>()?;
    if !rows.contains(&0) {
        rows.iter_mut().for_each(|row| *row -= 1);
    }
    Solution::from_rows(rows)
}

fn row_number(word: &str) -> Result<usize> {
    word.parse().map_err(|_| Error::Invalid(format!("{word:?} is not the number of a row")))
}

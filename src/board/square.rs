//! One square, and its name in chess coordinates.

use crate::{Error, Result};
use std::{fmt, str::FromStr};

/// A square, counted from 0 at the bottom left. It prints and parses in chess coordinates.
///
/// ```
/// # use queens::Square;
/// assert_eq!("b4".parse::<Square>()?, Square::new(1, 3));
/// assert_eq!(Square::new(26, 0).to_string(), "aa1");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The column, from the left.
    pub column: usize,
    /// The row, from the bottom.
    pub row: usize,
}

impl Square {
    /// The square in this column and row.
    pub const fn new(column: usize, row: usize) -> Self {
        Self { column, row }
    }

    /// Whether `other` is another square in the same row, column or diagonal.
    pub fn attacks(self, other: Square) -> bool {
        let (across, along) = (self.column.abs_diff(other.column), self.row.abs_diff(other.row));
        self != other && (across == 0 || along == 0 || across == along)
    }
}

/// The letters of a column: a, b, … z, aa, ab, …
pub(crate) fn column_name(column: usize) -> String {
    let mut name = if column < 26 { String::new() } else { column_name(column / 26 - 1) };
    name.push(char::from(b'a' + (column % 26) as u8));
    name
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", column_name(self.column), self.row as u128 + 1)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = |name: &str| {
            let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
            let column = letters.bytes().try_fold(0usize, |column, letter| {
                let value = usize::from(letter.to_ascii_lowercase() - b'a') + 1;
                column.checked_mul(26)?.checked_add(value)
            })?;
            let row: usize = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
            Some(Self::new(column.checked_sub(1)?, row.checked_sub(1)?))
        };
        parse(text.trim()).ok_or_else(|| {
            Error::Invalid(format!(
                "{text:?} is not a square: give a column letter and a row from 1, such as b4"
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for (column, name) in [(0, "a1"), (25, "z1"), (26, "aa1"), (701, "zz1"), (702, "aaa1")] {
            assert_eq!(Square::new(column, 0).to_string(), name);
            assert_eq!(name.to_uppercase().parse::<Square>().unwrap(), Square::new(column, 0));
        }
    }

    #[test]
    fn malformed_names_are_refused() {
        for name in ["", "a", "4", "a0", "4a", "a+1", "a-1", "é1", "a1b", "zzzzzzzzzzzzzzzzzzzz1"]
        {
            assert!(name.parse::<Square>().is_err(), "{name}");
        }
    }
}

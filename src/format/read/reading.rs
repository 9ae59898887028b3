//! What a caller knows of a file.

use crate::{Error, Problem, Result};

/// What is known of a file beforehand. The rest is decided from its first boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The size of the boards. A board of another size is then damaged.
    pub size: Option<usize>,
    /// Whether numbers count from 0 or from 1.
    pub base: Option<u8>,
    /// Numbers give the column of each row's queen, top row first, unless a header says otherwise.
    pub by_row: bool,
    /// Without a size or a header, solutions of several sizes each keep their own.
    pub several_sizes: bool,
    /// The file is meant to hold every solution. Not all of those start in the first row, so a 0
    /// that starts every list is an unused slot, even where it could be a queen.
    pub complete: bool,
    /// A file with no solution is read as a puzzle if it is one.
    pub or_puzzle: bool,
    /// Whether the rarer of the two symbols of a puzzle's grid is queens or blocked squares.
    pub marks_are_queens: Option<bool>,
}

impl Reading {
    /// Refuses a size or a base that no file can have.
    pub(super) fn check(&self) -> Result<()> {
        self.size.map(Problem::new).transpose()?;
        match self.base {
            Some(base @ 2..) => Err(Error::Invalid(format!("the base must be 0 or 1, not {base}"))),
            _ => Ok(()),
        }
    }

    /// Refuses a size that the file states, if another was asked for.
    pub(super) fn check_size(&self, found: usize) -> Result<()> {
        match self.size {
            Some(asked) if asked != found => Err(Error::OtherSize { found, asked }),
            _ => Ok(()),
        }
    }
}

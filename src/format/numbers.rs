//! A board as a list of numbers, and such a list as a line.

use super::Style;
use crate::{Board, Error, Result};
use std::io::{self, Write};

/// The number for each column, or with [`Style::by_row`] each row. A line with no queen has none,
/// and one with two cannot be written.
pub(super) fn of(board: &Board, style: &Style) -> Result<Vec<Option<usize>>> {
    let mut values = vec![None; board.size()];
    for queen in board.queens() {
        let (position, value, line) = match style.by_row {
            true => (board.size() - 1 - queen.row, queen.column, "row"),
            false => (queen.column, queen.row, "column"),
        };
        if values[position].replace(value + usize::from(style.base())).is_some() {
            return Err(Error::CrowdedLine { queen: queen.to_string(), line });
        }
    }
    Ok(values)
}

/// What a table calls those numbers, and the orbit after them.
pub(super) fn names(style: &Style, size: usize, orbits: bool) -> Vec<String> {
    let stem = if style.by_row { "row" } else { "q" };
    let numbered = (1..=size).map(|number| format!("{stem}{number}"));
    numbered.chain(orbits.then(|| "orbit".into())).collect()
}

/// All that one notation's lines of numbers have of their own.
pub(super) struct Punctuation {
    pub open: &'static str,
    pub between: &'static str,
    pub close: &'static str,
    /// What stands for a line with no queen.
    pub missing: &'static str,
    pub shows_orbit: bool,
}

impl Punctuation {
    pub fn append(&self, out: &mut Vec<u8>, values: &[Option<usize>]) -> io::Result<()> {
        out.extend(self.open.bytes());
        for value in values {
            match value {
                Some(value) => write!(out, "{value}")?,
                None => out.extend(self.missing.bytes()),
            }
            out.extend(self.between.bytes());
        }
        out.truncate(out.len() - self.between.len());
        out.extend(self.close.bytes());
        Ok(())
    }
}

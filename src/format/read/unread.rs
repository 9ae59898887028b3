//! Boards in forms that the reader does not know.
//!
//! Their numbers would pass for wrong lists. It is truer to say that no board was recognised, so a
//! file with no solution in it is first checked for these forms.

use super::fields::{CLOSERS, DELIMITERS, OPENERS};
use std::collections::BTreeSet;

/// The smallest board that has a solution and more than one queen.
const LEAST_ROWS: usize = 4;

/// Whether `text` has an HTML table, or a grid in which each queen has a number of its own.
pub(super) fn has_board(text: &str) -> bool {
    if text.contains("<td") || text.contains("<TD") {
        return true;
    }
    let mut queens = BTreeSet::new();
    for line in text.lines().filter(|line| line.contains(char::is_alphanumeric)) {
        match numbered_queen(line) {
            Some((queen, width)) if queens.insert(queen) => {
                if queens.len() == width {
                    return true;
                }
            }
            _ => queens.clear(),
        }
    }
    false
}

/// The one cell of a row such as `0 0 3 0` or `. Q2 . .` that differs from the rest, and the number
/// of cells.
fn numbered_queen(line: &str) -> Option<(&str, usize)> {
    let parts_cells = |symbol: char| {
        symbol == ' '
            || [&DELIMITERS[..], &OPENERS, &CLOSERS].iter().any(|set| set.contains(&symbol))
    };
    let cells: Vec<_> = line.split(parts_cells).filter(|cell| !cell.is_empty()).collect();
    if cells.len() < LEAST_ROWS {
        return None;
    }
    let empty = if cells[0] == cells[1] { cells[0] } else { cells[2] };
    let mut others = cells.iter().filter(|&&cell| cell != empty);
    let queen = others.next().filter(|cell| cell.ends_with(char::is_numeric))?;
    others.next().is_none().then_some((queen, cells.len()))
}

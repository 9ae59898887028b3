//! The test of one board. It stands on its own, so that a fault in the search cannot hide in it.

use crate::format::{Notation, counted};
use crate::{Board, Problem};

/// Why `board` does not solve `problem`, if it does not. `holders` is room to work in.
pub(super) fn objection(
    board: &Board,
    problem: &Problem,
    notation: &Notation,
    holders: &mut Vec<usize>,
) -> Option<String> {
    let (size, queens) = (board.size(), board.queens());
    if queens.len() != size {
        return Some(format!("the board has {} instead of {size}", counted(queens.len(), "queen")));
    }
    // For each column, row and diagonal, the queen that stands on it.
    holders.clear();
    holders.resize(6 * size, usize::MAX);
    for (index, &queen) in queens.iter().enumerate() {
        let (column, row) = (queen.column, queen.row);
        let lines = [
            ("column", column),
            ("row", size + row),
            ("diagonal", 2 * size + column + row),
            ("diagonal", 5 * size + column - row),
        ];
        for (kind, line) in lines {
            if let Some(&other) = queens.get(std::mem::replace(&mut holders[line], index)) {
                let (other, queen) = (notation.name(other), notation.name(queen));
                return Some(format!("{other} and {queen} share a {kind}"));
            }
        }
    }
    // From here on each column has one queen, and they are in the order of their columns.
    if let Some(fixed) = problem.placed().iter().find(|fixed| queens[fixed.column] != **fixed) {
        return Some(format!("the fixed queen on {fixed} is missing"));
    }
    let blocked = problem.blocked().iter().find(|square| queens[square.column] == **square);
    blocked.map(|queen| format!("the queen on {queen} is on a blocked square"))
}

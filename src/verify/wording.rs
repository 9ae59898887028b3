//! Speaking of a file's boards in its own notation.

use crate::format::{Kind, Notation};
use crate::{Board, Square};

/// A larger board would bury the reason that follows it.
const MAX_QUOTED_SIZE: usize = 32;

/// A queen's place in a list, from 0, and the number that stands there.
fn place_and_value(queen: Square, notation: &Notation) -> (usize, usize) {
    let base = usize::from(notation.base.unwrap_or(0));
    match notation.by_row {
        true => (notation.size - 1 - queen.row, queen.column + base),
        false => (queen.column, queen.row + base),
    }
}

/// A queen, as a reader of the file would look for it.
pub(super) fn name(queen: Square, notation: &Notation) -> String {
    let (place, value) = place_and_value(queen, notation);
    match notation.base {
        Some(_) if notation.kind == Kind::Numbers => format!("the {value} in place {}", place + 1),
        Some(_) => format!("({},{value})", place + usize::from(notation.first_place)),
        None => queen.to_string(),
    }
}

/// A board on one line: in the file's numbers if it has them, else as squares.
pub(super) fn spell(board: &Board, notation: &Notation) -> String {
    if notation.kind != Kind::Numbers {
        let names: Vec<_> = board.queens().iter().map(|&queen| name(queen, notation)).collect();
        return names.join(" ");
    }
    let mut values = vec![String::new(); notation.size];
    for (place, value) in board.queens().iter().map(|&queen| place_and_value(queen, notation)) {
        values[place] = value.to_string();
    }
    values.join(",")
}

/// The reason, after the board if that is short.
pub(super) fn quoted(reason: String, board: &Board, notation: &Notation) -> String {
    let short = (1..=MAX_QUOTED_SIZE).contains(&board.queens().len());
    if short && board.size() <= MAX_QUOTED_SIZE {
        return format!("{}: {reason}", spell(board, notation));
    }
    reason
}

//! Which queens of a board attack each other, for marking them.

use crate::{Board, Square};

/// The queens of each row, column and diagonal that has more than one, in order along it.
pub fn lines(board: &Board) -> Vec<Vec<Square>> {
    let mut lines = Vec::new();
    let mut queens = board.queens().to_vec();
    for (across, along) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let line = |queen: &Square| across * queen.column as isize + along * queen.row as isize;
        queens.sort_unstable_by_key(|queen| (line(queen), *queen));
        let groups = queens.chunk_by(|first, second| line(first) == line(second));
        lines.extend(groups.filter(|group| group.len() > 1).map(<[_]>::to_vec));
    }
    lines
}

/// The queens on any of the `lines`, in ascending order.
pub fn queens(lines: &[Vec<Square>]) -> Vec<Square> {
    let mut queens = lines.concat();
    queens.sort_unstable();
    queens.dedup();
    queens
}

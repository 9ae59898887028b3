//! What the queens of a board attack, for marking it.

use crate::{Board, Square};
use std::collections::HashSet;

/// For columns, rows and the two diagonals, weights of a square's column and row. Their weighted
/// sum is the same all along one line.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Which line of this direction a square is on.
fn line_of(square: Square, (across, along): (isize, isize)) -> isize {
    across * square.column as isize + along * square.row as isize
}

/// The queens of each row, column and diagonal that has more than one, in order along it.
pub fn lines(board: &Board) -> Vec<Vec<Square>> {
    let mut lines = Vec::new();
    let mut queens = board.queens().to_vec();
    for direction in DIRECTIONS {
        let line = |queen: &Square| line_of(*queen, direction);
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

/// The empty squares that share a line with a queen, in ascending order.
pub fn squares(board: &Board) -> Vec<Square> {
    let lines_of = |square| DIRECTIONS.map(|direction| (direction, line_of(square, direction)));
    let held: HashSet<_> = board.queens().iter().copied().flat_map(lines_of).collect();
    let empty =
        all_squares(board.size()).filter(|square| board.queens().binary_search(square).is_err());
    empty.filter(|&square| lines_of(square).iter().any(|line| held.contains(line))).collect()
}

/// Every square of a board, in ascending order.
pub fn all_squares(size: usize) -> impl Iterator<Item = Square> {
    (0..size).flat_map(move |column| (0..size).map(move |row| Square::new(column, row)))
}

//! Ones and zeros, as NumPy prints them.

use crate::Board;

/// For each row from the top, whether each of its squares holds a queen.
pub(super) fn rows_from_top(board: &Board) -> Vec<Vec<bool>> {
    let mut rows = vec![vec![false; board.size()]; board.size()];
    for queen in board.queens() {
        rows[board.size() - 1 - queen.row][queen.column] = true;
    }
    rows
}

pub(super) fn append(out: &mut Vec<u8>, board: &Board) {
    for (index, row) in rows_from_top(board).into_iter().enumerate() {
        out.extend(if index == 0 { b"[[" } else { b" [" });
        out.extend(row.into_iter().flat_map(|queen| [b'0' + u8::from(queen), b' ']));
        out.pop();
        out.extend(if index + 1 == board.size() { &b"]]\n"[..] } else { b"]\n" });
    }
}

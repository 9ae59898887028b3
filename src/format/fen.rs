//! The piece placement of Forsyth–Edwards Notation.

use super::matrix::rows_from_top;
use crate::Board;
use std::io::{self, Write};

pub(super) fn append(out: &mut Vec<u8>, board: &Board) -> io::Result<()> {
    for row in rows_from_top(board) {
        for run in row.chunk_by(|left, right| !left && !right) {
            if run[0] { out.push(b'Q') } else { write!(out, "{}", run.len())? }
        }
        out.push(b'/');
    }
    out.pop();
    out.push(b'\n');
    Ok(())
}

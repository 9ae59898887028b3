//! The names of the queens' squares.

use crate::{Board, Square};
use std::io::{self, Write};

pub(super) fn append(out: &mut Vec<u8>, board: &Board) -> io::Result<()> {
    let names: Vec<_> = board.queens().iter().map(Square::to_string).collect();
    writeln!(out, "{}", names.join(" "))
}

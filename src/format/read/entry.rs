//! A board as a caller gets it.

use super::notation::Notation;
use crate::{Board, Square};

/// One board of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The queens that could be read.
    pub board: Board,
    /// The squares that are marked as blocked, in ascending order.
    pub blocked: Vec<Square>,
    /// Why [`board`](Self::board) is not all that the text says, if it is not.
    pub damage: Option<String>,
    /// How this board is written. A file may have more than one notation.
    pub notation: Notation,
    /// The size that the line gives for the board's symmetry class, or 0 if that is no number.
    pub(crate) orbit: Option<u32>,
}

impl Entry {
    /// The size of the board's symmetry class, if its line gives one from 1 to 255, right or wrong.
    pub fn orbit(&self) -> Option<u8> {
        self.orbit?.try_into().ok().filter(|&orbit| orbit > 0)
    }
}

//! Notations say what the items of a record mean. Each turns a record into queens, or into damage.

pub mod columns;
pub mod flat;
pub mod listed;
pub mod packed;

use super::record::Record;
use std::fmt;

/// One way to read records.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub kind: Kind,
    pub read: fn(Record, &mut Vec<Record>),
}

impl Syntax {
    /// For a frame that finds the queens itself.
    pub fn drawn(kind: Kind) -> Self {
        Self { kind, read: |record, out| out.push(record) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Numbers,
    Pairs,
    Squares,
    /// With the symbol of its queens.
    Grid(char),
    /// A puzzle's grid, with a symbol that may be queens or blocked squares.
    Marks(char),
    /// Any other notation that has no numbers for queens, by its name.
    Named(&'static str),
}

/// How a file writes its boards. It prints as a phrase, such as `lists by column, from 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    /// The number of columns, and of rows.
    pub size: usize,
    /// The number of the first row or column, if the boards are written in numbers.
    pub base: Option<u8>,
    /// Whether the numbers give the column of each row's queen, top row first.
    pub by_row: bool,
    pub(super) kind: Kind,
    pub(super) numbered_header: Option<u64>,
    /// Whether the file itself says which way its lists go.
    pub(crate) is_oriented: bool,
}

impl Notation {
    /// Whether a board is a list with a number for each column or row.
    pub(crate) fn is_positional(&self) -> bool {
        self.kind == Kind::Numbers
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.kind, self.by_row) {
            (Kind::Numbers, false) => write!(formatter, "lists by column"),
            (Kind::Numbers, true) => write!(formatter, "lists by row"),
            (Kind::Pairs, false) => write!(formatter, "(column,row) pairs"),
            (Kind::Pairs, true) => write!(formatter, "(row from the top,column) pairs"),
            (Kind::Squares, _) => write!(formatter, "squares"),
            (Kind::Grid(queen), _) => write!(formatter, "grids with {queen:?} for a queen"),
            (Kind::Marks(mark), _) => write!(formatter, "a grid with {mark:?} for marks"),
            (Kind::Named(name), _) => write!(formatter, "{name}"),
        }?;
        self.base.map_or(Ok(()), |base| write!(formatter, ", from {base}"))?;
        self.numbered_header.map_or(Ok(()), |line| write!(formatter, ", line {line} a header"))
    }
}

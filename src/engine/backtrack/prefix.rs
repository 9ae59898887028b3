//! Partly filled boards.

use crate::board::low_bits;

/// For each column, the row of its queen. Those beyond the board are 0.
pub(crate) type Rows = [u8; 32];

/// What the queens in the columns so far leave to the next column, as masks of rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The rows that have no queen.
    pub open: u32,
    /// The rows attacked along rising diagonals.
    pub up: u32,
    /// The rows attacked along falling diagonals.
    pub down: u32,
}

impl Node {
    pub fn empty(size: usize) -> Self {
        Self { open: low_bits(size) as u32, up: 0, down: 0 }
    }

    /// The rows in which the next column can take a queen.
    pub fn safe(self) -> u32 {
        self.open & !(self.up | self.down)
    }

    /// A diagonal moves one row for each column, so the masks shift instead of growing.
    pub fn place(self, row: usize) -> Self {
        let bit = 1 << row;
        Self { open: self.open ^ bit, up: (self.up | bit) << 1, down: (self.down | bit) >> 1 }
    }
}

/// Queens in the first columns.
#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    pub(super) rows: Rows,
    pub(super) node: Node,
    len: u8,
}

impl Prefix {
    pub(super) fn empty(size: usize) -> Self {
        Self { rows: [0; 32], node: Node::empty(size), len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len.into()
    }

    pub(super) fn place(mut self, row: usize) -> Self {
        self.rows[self.len()] = row as u8;
        Self { node: self.node.place(row), len: self.len + 1, ..self }
    }
}

/// The rows of the columns after a prefix, five bits each, packed so that they sort as a number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Suffix(pub u128);

impl Suffix {
    pub const MAX_COLUMNS: usize = 24;
    pub const ROW_BITS: u32 = 5;

    pub fn then(self, row: usize) -> Self {
        Self(self.0 << Self::ROW_BITS | row as u128)
    }

    #[inline(always)]
    pub fn unpack(mut self, rows: &mut [u8]) {
        for row in rows.iter_mut().rev() {
            *row = self.0 as u8 % 32;
            self.0 >>= Self::ROW_BITS;
        }
    }
}

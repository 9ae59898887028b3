//! A partial placement, and the choice of where to branch from it.

use crate::board::{bits, low_bits};

const MAX_SIZE: usize = 64;
/// The free squares of a row are counted up to this. A row with so many is not branched on.
const ROW_COUNTS: usize = 5;

#[derive(Clone, Copy)]
pub struct Node {
    /// The columns and the rows that have no queen yet.
    open_columns: u64,
    open_rows: u64,
    /// The diagonals in use, by row + column and by row − column + 63, so that one shift lines
    /// each up with a column's rows.
    falling: u128,
    rising: u128,
    /// The row of the queen in each column that has one.
    pub rows: [u8; MAX_SIZE],
    /// The part of the whole tree that is below this node, if siblings are equally large.
    pub share: u64,
}

impl Node {
    pub fn empty(size: usize, share: u64) -> Self {
        let open = low_bits(size);
        Self { open_columns: open, open_rows: open, falling: 0, rising: 0, rows: [0; _], share }
    }

    pub fn is_complete(&self) -> bool {
        self.open_columns == 0
    }

    /// Adds a child for each free square of the row or column that has the fewest.
    pub fn branch(&self, allowed_rows: &[u64], children: &mut Vec<Self>) {
        // One pass over the columns counts for all rows at once: bit r of `more_than[k]` is set
        // once row r has more than k free squares.
        let mut more_than = [0; ROW_COUNTS];
        let (mut fewest, mut tightest) = (u32::MAX, 0);
        for column in bits(self.open_columns) {
            let free = self.free_rows(allowed_rows, column);
            let count = free.count_ones();
            if count <= 1 {
                // Neither a dead end nor a forced move widens the tree, so look no further.
                return children.extend(bits(free).map(|row| self.child(column, row, 1)));
            }
            (fewest, tightest) = (fewest, tightest).min((count, column));
            let mut carry = free;
            for rows in &mut more_than {
                (*rows, carry) = (*rows | carry, *rows & free);
            }
        }
        let tighter_row = (0..fewest)
            .zip(more_than)
            .find_map(|(count, rows)| Some((count, bits(self.open_rows & !rows).next()?)));
        if let Some((count, row)) = tighter_row {
            let is_free = |&column: &usize| self.free_rows(allowed_rows, column) >> row & 1 == 1;
            let columns = bits(self.open_columns).filter(is_free).take(count as usize);
            children.extend(columns.map(|column| self.child(column, row, count)));
        } else {
            let rows = bits(self.free_rows(allowed_rows, tightest));
            children.extend(rows.map(|row| self.child(tightest, row, fewest)));
        }
    }

    fn free_rows(&self, allowed_rows: &[u64], column: usize) -> u64 {
        let attacked = self.falling >> column | self.rising >> (63 - column);
        allowed_rows[column] & self.open_rows & !(attacked as u64)
    }

    /// One of as many `siblings`, with a queen on this square.
    fn child(mut self, column: usize, row: usize, siblings: u32) -> Self {
        self.open_columns &= !(1 << column);
        self.open_rows &= !(1 << row);
        self.falling |= 1 << (row + column);
        self.rising |= 1 << (row + 63 - column);
        self.rows[column] = row as u8;
        self.share /= u64::from(siblings);
        self
    }
}

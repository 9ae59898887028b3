//! The placements of a quarter: queens on given rows, and on columns of one parity.

use crate::board::{bits, low_bits};
use crate::engine::colour::LineSet;

/// The two diagonals through a square, numbered within its colour from 0 to N − 1.
#[inline(always)]
pub(super) fn diagonals(size: usize, row: usize, column: usize) -> [usize; 2] {
    [(row + column) / 2, (column + size - 1 - row) / 2]
}

/// Non-attacking queens, one on each of some rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// The falling diagonals that they hold in the low half, and the rising ones in the high half.
    pub diagonals: u64,
    /// A byte for each two rows, a *piece*: the first's column, plus the second's times the width.
    pub pieces: u64,
}

pub(super) struct Quarter {
    pub size: usize,
    pub rows: Vec<usize>,
    parity: usize,
    /// For each of those rows, the columns in which it may have its queen.
    allowed: Vec<LineSet>,
}

impl Quarter {
    pub fn new(size: usize, rows: Vec<usize>, parity: usize) -> Self {
        Self { size, allowed: vec![LineSet::MAX; rows.len()], rows, parity }
    }

    /// Only these columns of each row.
    pub fn within(self, allowed: Vec<LineSet>) -> Self {
        Self { allowed, ..self }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        (self.size + 1 - self.parity) / 2
    }

    /// Gives `take` the placements on each of `cells`, a set of columns, in turn.
    ///
    /// They are made by pairing placements on the first rows with placements on the others, which
    /// costs little more than the cells that are asked for.
    pub fn for_each_cell(
        &self,
        cells: impl Iterator<Item = LineSet>,
        mut take: impl FnMut(&[Placement]),
    ) {
        let (queens, middle) = (self.rows.len(), self.first_rows());
        let first = Part::new(self, 0..middle);
        if middle == queens {
            return cells.for_each(|cell| take(first.on(cell)));
        }
        let (second, mut found) = (Part::new(self, middle..queens), Vec::new());
        for cell in cells {
            let (mut len, mut columns) = (0, cell);
            while columns != 0 {
                for end in second.on(columns) {
                    let starts = first.on(cell ^ columns);
                    if found.len() < len + starts.len() {
                        found.resize(2 * (len + starts.len()), Placement::default());
                    }
                    // Writing every pair and keeping some avoids a branch that cannot be predicted.
                    for start in starts {
                        found[len] = start.with(end);
                        len += usize::from(start.diagonals & end.diagonals == 0);
                    }
                }
                columns = (columns - 1) & cell;
            }
            take(&found[..len]);
        }
    }

    /// The rows of the larger part. Up to four are quicker to place whole than to pair.
    pub fn first_rows(&self) -> usize {
        self.rows.len().div_ceil(2).max(4).min(self.rows.len())
    }

    fn queen(&self, position: usize, column: usize) -> Placement {
        let [falling, rising] = diagonals(self.size, self.rows[position], 2 * column + self.parity);
        let piece = if position.is_multiple_of(2) { column } else { column * self.width() };
        Placement {
            diagonals: 1 << falling | 1 << (32 + rising),
            pieces: (piece as u64) << (position / 2 * 8),
        }
    }
}

impl Placement {
    fn with(self, other: &Self) -> Self {
        Self { diagonals: self.diagonals | other.diagonals, pieces: self.pieces + other.pieces }
    }
}

/// Every placement on some of a quarter's rows, grouped by set of columns.
struct Part {
    starts: Vec<u32>,
    placements: Vec<Placement>,
}

impl Part {
    fn new(quarter: &Quarter, positions: std::ops::Range<usize>) -> Self {
        let width = quarter.width();
        let mut partial: Vec<(LineSet, Placement)> = vec![Default::default()];
        for (filled, position) in positions.enumerate() {
            let mut longer = Vec::with_capacity(partial.len() * (width - filled));
            let queens: [_; 16] =
                std::array::from_fn(|column| quarter.queen(position, column.min(width - 1)));
            // A step of one column is a step of one diagonal each way.
            let [falling, rising] = diagonals(quarter.size, quarter.rows[position], quarter.parity);
            let allowed = low_bits(width) & u64::from(quarter.allowed[position]);
            for (columns, placement) in &partial {
                let attacked =
                    placement.diagonals >> falling | placement.diagonals >> (32 + rising);
                for column in bits(allowed & !(attacked | u64::from(*columns))) {
                    longer.push((columns | 1 << column, placement.with(&queens[column % 16])));
                }
            }
            partial = longer;
        }

        let mut starts = vec![0; (1 << width) + 1];
        partial.iter().for_each(|&(columns, _)| starts[columns as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut placements = vec![Placement::default(); partial.len()];
        for (columns, placement) in partial {
            starts[columns as usize] -= 1;
            placements[starts[columns as usize] as usize] = placement;
        }
        Self { starts, placements }
    }

    fn on(&self, columns: LineSet) -> &[Placement] {
        let columns = columns as usize;
        &self.placements[self.starts[columns] as usize..self.starts[columns + 1] as usize]
    }
}

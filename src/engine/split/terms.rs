//! What the tables and the joins need to know of a layer, on an empty board or in a puzzle.

use super::quarter::Quarter;
use crate::board::bits;
use crate::engine::colour::{Colour, Layer, LineSet};
use std::ops::Range;

/// The parity of the rows that meet columns of `parity` on squares of `colour`.
pub(super) fn row_parity(colour: Colour, parity: usize) -> usize {
    parity ^ usize::from(colour == Colour::Dark)
}

/// The terms of one layer that are summed.
pub(super) trait Terms: Send + Sync {
    /// The size, and the number of queens in each quarter.
    fn layer(&self) -> &Layer;

    /// Whether a term stands for its images too, with the weights that [`Layer`] gives.
    fn is_weighted(&self) -> bool;

    /// The sets of rows of a parity that hold light queens, in order of rank.
    fn row_sets(&self, parity: usize) -> &[LineSet];

    /// The same for columns.
    fn column_sets(&self, parity: usize) -> &[LineSet];

    /// The values of `p`.
    fn leaders(&self) -> Vec<usize>;

    /// How many sets of columns of a parity go with `p`.
    fn reach(&self, p: usize, parity: usize) -> usize;

    /// `us`, less the leading values with which the larger colour cannot fit for any of `vs`.
    fn feasible(&self, p: usize, q: usize, us: Range<usize>, vs: Range<usize>) -> Range<usize>;

    /// The queens of a colour on columns of a parity that are not fixed. Tables hold only these.
    fn free_queens(&self, colour: Colour, parity: usize) -> usize;

    /// The squares that those queens may take, within the set of rows of this rank.
    fn quarter(&self, colour: Colour, parity: usize, rank: usize) -> Quarter;

    /// The columns that they take, within the set of columns of this rank.
    fn cell(&self, colour: Colour, parity: usize, rank: usize) -> LineSet;

    /// The numbers that fix every rank, for the plan's fingerprint.
    fn describe(&self) -> Vec<u32>;

    /// About how many placements a cell has, if no square is ruled out.
    fn cell_size(&self, colour: Colour, parity: usize) -> f64 {
        self.layer().placements(self.free_queens(colour, parity))
    }
}

impl Terms for Layer {
    fn layer(&self) -> &Layer {
        self
    }

    fn is_weighted(&self) -> bool {
        true
    }

    fn row_sets(&self, parity: usize) -> &[LineSet] {
        &self.sets[parity]
    }

    fn column_sets(&self, parity: usize) -> &[LineSet] {
        &self.sets[parity]
    }

    fn leaders(&self) -> Vec<usize> {
        Layer::leaders(self).collect()
    }

    fn reach(&self, p: usize, parity: usize) -> usize {
        Layer::reach(self, p, parity)
    }

    fn feasible(&self, p: usize, q: usize, us: Range<usize>, vs: Range<usize>) -> Range<usize> {
        Layer::feasible(self, p, q, us, vs)
    }

    fn free_queens(&self, colour: Colour, parity: usize) -> usize {
        self.queens(colour, parity)
    }

    fn quarter(&self, colour: Colour, parity: usize, rank: usize) -> Quarter {
        let row_parity = row_parity(colour, parity);
        let rows = self.lines(colour, row_parity, self.sets[row_parity][rank]);
        Quarter::new(self.size, bits(rows).map(|row| 2 * row + row_parity).collect(), parity)
    }

    fn cell(&self, colour: Colour, parity: usize, rank: usize) -> LineSet {
        self.lines(colour, parity, self.sets[parity][rank])
    }

    fn describe(&self) -> Vec<u32> {
        self.sets.concat()
    }
}

//! The quarters and cells of a puzzle.
//!
//! The allowed squares already keep every queen clear of the fixed ones, so the lines of those
//! are left out of the tables.

use super::puzzle_tasks::PuzzleSets;
use super::quarter::Quarter;
use super::terms::{Terms, row_parity};
use crate::board::bits;
use crate::engine::colour::{Colour, Layer, LineSet};
use crate::{Problem, Square};
use std::ops::Range;

pub(super) struct PuzzleTerms {
    sets: PuzzleSets,
    fixed: Vec<Square>,
    /// By parity, the rows and the columns that hold no fixed queen.
    free_rows: [LineSet; 2],
    free_columns: [LineSet; 2],
    /// For each row, by parity, the columns in which it may have its queen.
    allowed: Vec<[LineSet; 2]>,
}

impl PuzzleTerms {
    pub fn new(problem: &Problem, sets: PuzzleSets) -> Self {
        let mut allowed = vec![[0; 2]; problem.size()];
        for (column, rows) in problem.allowed_rows().into_iter().enumerate() {
            bits(rows).for_each(|row| allowed[row][column % 2] |= 1 << (column / 2));
        }
        let mut free_rows = [LineSet::MAX; 2];
        let mut free_columns = [LineSet::MAX; 2];
        for queen in problem.placed() {
            free_rows[queen.row % 2] ^= 1 << (queen.row / 2);
            free_columns[queen.column % 2] ^= 1 << (queen.column / 2);
        }
        Self { sets, fixed: problem.placed().to_vec(), free_rows, free_columns, allowed }
    }
}

impl Terms for PuzzleTerms {
    fn layer(&self) -> &Layer {
        &self.sets.layer
    }

    fn is_weighted(&self) -> bool {
        false
    }

    fn row_sets(&self, parity: usize) -> &[LineSet] {
        &self.sets.rows[parity]
    }

    fn column_sets(&self, parity: usize) -> &[LineSet] {
        &self.sets.columns[parity]
    }

    fn leaders(&self) -> Vec<usize> {
        (0..self.sets.rows[0].len()).collect()
    }

    fn reach(&self, _p: usize, parity: usize) -> usize {
        self.sets.columns[parity].len()
    }

    fn feasible(&self, p: usize, q: usize, us: Range<usize>, vs: Range<usize>) -> Range<usize> {
        let PuzzleSets { layer, rows, columns } = &self.sets;
        let of_rows = layer.spread(0, rows[0][p]) + layer.spread(1, rows[1][q]);
        let others = of_rows + layer.spread(1, columns[1][vs.end - 1]);
        let least = layer.least_spread().saturating_sub(others);
        let too_narrow = columns[0][us.clone()].partition_point(|&u| layer.spread(0, u) < least);
        us.start + too_narrow..us.end
    }

    fn free_queens(&self, colour: Colour, parity: usize) -> usize {
        let in_columns = self.fixed.iter().filter(|queen| queen.column % 2 == parity);
        let fixed = in_columns.filter(|queen| queen.row % 2 == row_parity(colour, parity));
        self.sets.layer.queens(colour, parity) - fixed.count()
    }

    fn quarter(&self, colour: Colour, parity: usize, rank: usize) -> Quarter {
        let row_parity = row_parity(colour, parity);
        let lines = self.layer().lines(colour, row_parity, self.sets.rows[row_parity][rank]);
        let rows = bits(lines & self.free_rows[row_parity]).map(|row| 2 * row + row_parity);
        let allowed = rows.clone().map(|row| self.allowed[row][parity]).collect();
        Quarter::new(self.layer().size, rows.collect(), parity).within(allowed)
    }

    fn cell(&self, colour: Colour, parity: usize, rank: usize) -> LineSet {
        let lines = self.layer().lines(colour, parity, self.sets.columns[parity][rank]);
        lines & self.free_columns[parity]
    }

    fn describe(&self) -> Vec<u32> {
        [self.sets.rows.concat(), self.sets.columns.concat()].concat()
    }
}

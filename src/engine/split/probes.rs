//! The side of a join that is taken one placement at a time: the quarter on even columns.

use super::pieces::NO_PIECE;
use super::quarter::{Placement, Quarter};
use super::sieve_tree::central;
use crate::engine::colour::LineSet;
use crate::simd::LANES;
use std::ops::Range;

/// Which of [`Probes::fields`] holds what. The dense join has the first alone.
pub(super) const FIRST_PIECES: usize = 0;
pub(super) const CELL: usize = 1;
pub(super) const CENTRAL_DIAGONALS: usize = 2;
pub(super) const LATER_PIECES: usize = 3;
pub(super) type Fields = [Vec<u32>; 4];

/// Fits with no placement.
const FILLER: Placement = Placement { diagonals: u64::MAX, pieces: NO_PIECE as u64 };

/// Placements in order of `u`, an array for each field.
#[derive(Clone)]
pub(super) struct Probes {
    pub rows: Vec<usize>,
    /// Those that are in use run a whole vector past the last probe; the others are empty.
    pub fields: Fields,
    first_cell: usize,
    starts: Vec<u32>,
}

impl Probes {
    /// `cells` are the sets of columns from rank `first_cell` on.
    pub fn new(
        quarter: Quarter,
        cells: impl Iterator<Item = LineSet>,
        first_cell: usize,
        sieved: bool,
    ) -> Self {
        let (mut fields, mut starts) = (Fields::default(), vec![0]);
        let mut append = |placements: &[Placement], cell: usize| {
            let each = placements.iter();
            fields[FIRST_PIECES].extend(each.clone().map(|placement| placement.pieces as u32));
            if sieved {
                fields[CELL].extend(each.clone().map(|_| cell as u32));
                fields[CENTRAL_DIAGONALS].extend(
                    each.clone().map(|placement| central(quarter.size, placement.diagonals)),
                );
            }
            if quarter.rows.len() > 8 {
                fields[LATER_PIECES].extend(each.map(|placement| (placement.pieces >> 32) as u32));
            }
            fields[FIRST_PIECES].len() as u32
        };
        quarter.for_each_cell(cells, |placements| {
            let cell = first_cell + starts.len() - 1;
            append(placements, cell);
            // The dense join takes probes two at a time.
            let fillers = if sieved { 0 } else { placements.len() % 2 };
            starts.push(append(&[FILLER][..fillers], cell));
        });
        append(&[FILLER; LANES], 0);
        fields.iter_mut().for_each(Vec::shrink_to_fit);
        Self { rows: quarter.rows, fields, first_cell, starts }
    }

    /// Where each of the cells starts, and where the last ends.
    pub fn bounds(&self, cells: &Range<usize>) -> &[u32] {
        &self.starts[cells.start - self.first_cell..=cells.end - self.first_cell]
    }
}

//! The two rows that each member adds to its bundle's core, made ready for counting.

use super::lists::Blocks;
use super::placement::Diagonals;
use crate::engine::colour::LineSet;
use crate::simd::{FIRST_RISING, Isa, LANES, LaneCounts, LaneRows, Pairs};

/// The columns that a list's placements leave open, and where their counts go.
#[derive(Clone, Copy)]
pub(super) struct Targets<'a> {
    pub open: LineSet,
    /// For each open column and each lower one, the rank of the v that the two complete.
    pub ranks: &'a [u16],
}

pub(super) struct EndingRows<P: Pairs> {
    pub picker: P::Picker,
    /// The diagonals of row 0 and column 0.
    corner: Diagonals,
    /// How far apart each lane's two rows are.
    pub distances: LaneCounts,
    /// For two columns that are d apart, entry `LANES - d` is all ones in the lanes whose two queens
    /// share no diagonal there.
    at_peace: [LaneCounts; 2 * LANES],
}

impl<P: Pairs> EndingRows<P> {
    pub fn new(pairs: P, rows: &LaneRows, corner: Diagonals) -> Self {
        let distances = LaneCounts(rows.map(|[first, second]| first.abs_diff(second).into()));
        let at_peace = std::array::from_fn(|index| {
            let apart = index.abs_diff(LANES) as u16;
            LaneCounts(distances.0.map(|distance| if distance == apart { 0 } else { u16::MAX }))
        });
        Self { picker: pairs.picker(rows), corner, distances, at_peace }
    }

    /// For each other column, all ones in the lanes whose two queens could stand there and in `column`.
    #[inline(always)]
    pub fn at_peace_with(&self, column: usize) -> &[LaneCounts] {
        &self.at_peace[LANES - column..][..LANES]
    }

    /// The planes of the first slices of `list`.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "iterators keep the slices out of registers")]
    pub fn transpose<I: Isa<Pairs = P>, const SLICES: usize>(
        &self,
        isa: I,
        list: Blocks,
    ) -> [P::Planes; SLICES] {
        let mut planes = [self.transpose_slice(isa, list, 0); SLICES];
        for slice in 1..SLICES {
            planes[slice] = self.transpose_slice(isa, list, slice);
        }
        planes
    }

    /// The planes of one slice, with the diagonals moved to where [`LaneRows`] has them.
    #[inline(always)]
    fn transpose_slice<I: Isa<Pairs = P>>(&self, isa: I, list: Blocks, slice: usize) -> P::Planes {
        let in_block = LANES / P::SLICE;
        let block = slice / in_block;
        let falling = isa.shift_right(isa.load(&list.falling[block]), self.corner.falling);
        let rising_shift = FIRST_RISING as u32 - self.corner.rising;
        let rising = isa.shift_left(isa.load(&list.rising[block]), rising_shift);
        isa.pairs().transpose(&isa.lanes(falling), &isa.lanes(rising), slice % in_block)
    }
}

//! One row's worth of growth for sorted lists, and the parts in which its children are written.

use super::lattice::Lattice;
use super::lists::{Lists, room_for_dealt};
use super::placement::RowSquares;
use crate::board::low_bits;
use crate::engine::colour::LineSet;
use crate::simd::Isa;
use std::ops::Range;

/// The lists that are written together take room for at most so many placements, to stay in the cache.
const LARGEST_PART: usize = 1 << 18;

/// The `parents` have a list for each set of `size - 1` columns, and get a queen in `row`. A set
/// names the row's columns by their order.
#[derive(Clone, Copy)]
pub(super) struct Step<'a, I: Isa> {
    pub isa: I,
    pub lattice: &'a Lattice,
    /// How many columns each set of the children has.
    pub size: usize,
    pub row: &'a RowSquares,
    pub parents: &'a Lists,
}

/// The sets that have just the columns `high`, and any of the columns `low` below those. Sets are in
/// numeric order, so these follow each other.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub high: LineSet,
    pub low: LineSet,
}

impl<I: Isa> Step<'_, I> {
    fn width(&self) -> usize {
        self.row.columns.count_ones() as usize
    }

    /// The set of all of the row's columns.
    pub fn all_columns(&self) -> LineSet {
        low_bits(self.width()) as LineSet
    }

    /// The sets of `size` of the row's columns.
    pub fn sets(&self, size: usize) -> &[LineSet] {
        self.lattice.sets(self.width(), size)
    }

    /// Where among those the sets of `part` are.
    pub fn positions(&self, size: usize, Part { high, low }: Part) -> Range<usize> {
        let sets = self.sets(size);
        sets.partition_point(|&set| set < high)..sets.partition_point(|&set| set <= high | low)
    }

    /// The children's sets in as few parts as will each fit in `room`, in order. `lengths` are those
    /// of their lists. At worst each part is one list.
    pub fn parts(&self, lengths: &[u32], room: usize) -> impl Iterator<Item = Part> + use<I> {
        let room = room.min(LARGEST_PART);
        let all_fit = |&low_columns: &usize| {
            let mut rest = lengths;
            let sets = self.sets(self.size);
            sets.chunk_by(|set, next| set >> low_columns == next >> low_columns).all(|part| {
                let (these, later) = rest.split_at(part.len());
                rest = later;
                room_for_dealt(these) <= room
            })
        };
        let low_columns = match room_for_dealt(lengths) <= room {
            true => self.width(),
            false => (0..self.width()).rfind(all_fit).unwrap_or(0),
        };
        let low = low_bits(low_columns) as LineSet;
        (0..=self.all_columns()).step_by(1 << low_columns).map(move |high| Part { high, low })
    }
}

//! The search for colours whose lists would mostly hold only a few placements.
//!
//! All placements of a row then share one list. On a board that leaves the top bits of a
//! placement's words free, its columns go there, and the test of the diagonals checks them too.
//! Only the last row's placements are sorted by their columns, one by one.

use super::endings::Endings;
use super::last_two::LastTwo;
use super::lattice::Lattice;
use super::lists::{Blocks, Lists, PADDING};
use super::placement::LARGEST_WITH_COLUMNS;
use crate::simd::{Isa, LANES, LaneCounts, Lanes};

/// The blocks of a bucket.
const BLOCKS: usize = 2;
/// The placements that those hold.
const ROOM: usize = BLOCKS * LANES;

/// The fewest queens of a colour for which this is the faster search. The more it has, the fewer of
/// its placements last to the end.
pub(super) fn fewest_queens(size: usize) -> usize {
    /// With more queens than this on the other colour, lists are long enough to stay sorted.
    const MOST_OTHERS: usize = 9;
    if size <= LARGEST_WITH_COLUMNS { size.saturating_sub(MOST_OTHERS) } else { usize::MAX }
}

/// Some placements that have the same columns, and then padding.
#[derive(Clone)]
#[repr(align(64))]
struct Bucket {
    falling: [Lanes; BLOCKS],
    rising: [Lanes; BLOCKS],
}

impl Bucket {
    const EMPTY: Self = Self { falling: [PADDING; BLOCKS], rising: [PADDING; BLOCKS] };

    #[inline(always)]
    fn first(&self, len: usize) -> Blocks<'_> {
        Blocks { falling: &self.falling, rising: &self.rising, len }
    }
}

/// A bucket for each set of columns. They are all empty between calls.
#[derive(Default)]
pub(super) struct Buckets {
    buckets: Vec<Bucket>,
    /// How many placements each holds.
    fills: Vec<u8>,
}

impl Buckets {
    pub const BYTES_PER_SET: usize = size_of::<Bucket>() + 1;

    /// Sorts the one list of `placed`, and counts each bucket when it is full or the list ends.
    #[inline(always)]
    pub fn count<I: Isa>(
        &mut self,
        isa: I,
        placed: &Lists,
        lattice: &Lattice,
        endings: &Endings,
        last_two: &mut LastTwo<I::Pairs>,
        counts: &mut [LaneCounts],
    ) {
        self.buckets.resize(endings.len(), Bucket::EMPTY);
        self.fills.resize(endings.len(), 0);
        let buckets = &mut self.buckets[..endings.len()];
        let fills = &mut self.fills[..endings.len()];
        let positions = lattice.positions();
        for placement in placed.placements() {
            let position = usize::from(positions[placement.columns() as usize]);
            let fill = usize::from(fills[position]) % ROOM;
            fills[position] = ((fill + 1) % ROOM) as u8;
            let bucket = &mut buckets[position];
            bucket.falling.as_flattened_mut()[fill] = placement.falling;
            bucket.rising.as_flattened_mut()[fill] = placement.rising;
            if fills[position] == 0 {
                if let Some(targets) = endings.targets(position, counts.len()) {
                    last_two.count::<I, ROOM>(isa, bucket.first(ROOM), targets, counts);
                }
                *bucket = Bucket::EMPTY;
            }
        }
        for (position, (bucket, fill)) in buckets.iter_mut().zip(fills).enumerate() {
            let len = usize::from(std::mem::take(fill));
            if len > 0 {
                if let Some(targets) = endings.targets(position, counts.len()) {
                    last_two.count::<I, ROOM>(isa, bucket.first(len), targets, counts);
                }
                *bucket = Bucket::EMPTY;
            }
        }
    }
}

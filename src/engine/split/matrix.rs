//! One colour's counts, with a row for each `u` and a column for each `v`.

use crate::simd::{Isa, LANES};

/// An entry is at most the product of two quarters' permutations, times a weight. Only the colour
/// with fewer queens is stored beyond six in a quarter, so that is at most 8!² × 2 < 2³².
#[derive(Default)]
pub(super) struct Matrix {
    pub entries: Vec<u32>,
    /// The length of a row, a multiple of two vectors.
    pub stride: usize,
}

impl Matrix {
    /// Makes this all zeros.
    pub fn reset(&mut self, rows: usize, columns: usize) {
        self.stride = columns.next_multiple_of(2 * LANES);
        self.entries.clear();
        self.entries.resize(rows * self.stride, 0);
    }

    /// Multiplies each row by its factor, 1 or 2, and each entry by the number of that row's two
    /// masks that are set in its column.
    pub fn weigh<'a, I: Isa>(&mut self, isa: I, rows: impl Iterator<Item = (u32, [&'a [u32]; 2])>) {
        isa.enter(
            #[inline(always)]
            || {
                for (row, (factor, [once, again])) in self.entries.chunks_mut(self.stride).zip(rows)
                {
                    let masks = once.as_chunks().0.iter().zip(again.as_chunks().0);
                    for (entries, (once, again)) in row.as_chunks_mut().0.iter_mut().zip(masks) {
                        let scaled = isa.shift_left(isa.load(entries), factor - 1);
                        *entries =
                            isa.lanes((scaled & isa.load(once)) + (scaled & isa.load(again)));
                    }
                }
            },
        )
    }

    /// The sum of the products of corresponding entries, which must be below 2²⁴.
    pub fn dot<I: Isa>(&self, isa: I, other: &Self) -> u128 {
        const SAFE_RUN: usize = 1 << 16;
        isa.enter(
            #[inline(always)]
            || {
                let mut total = 0;
                for (ours, theirs) in
                    self.entries.chunks(SAFE_RUN).zip(other.entries.chunks(SAFE_RUN))
                {
                    let mut sum = 0;
                    for (&ours, &theirs) in ours.iter().zip(theirs) {
                        sum += u64::from(ours) * u64::from(theirs);
                    }
                    total += u128::from(sum);
                }
                total
            },
        )
    }
}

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

    /// Multiplies each row by a factor and by a weight for each column.
    pub fn weigh<'a, I: Isa>(&mut self, isa: I, weights: impl Iterator<Item = (u32, &'a [u32])>) {
        isa.enter(
            #[inline(always)]
            || {
                for (row, (factor, weights)) in self.entries.chunks_mut(self.stride).zip(weights) {
                    let weights = weights.as_chunks::<LANES>().0;
                    for (entries, &weights) in
                        row.as_chunks_mut::<LANES>().0.iter_mut().zip(weights)
                    {
                        (0..LANES).for_each(|lane| entries[lane] *= factor * weights[lane]);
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

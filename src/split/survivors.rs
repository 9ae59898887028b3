//! Turning the sparse results of a sieved join into a list of pairs, without branching on them.

use super::planes::BLOCK;
use crate::simd::{Isa, LANES, Lanes};

/// The most words that can wait. The arrays have room for a whole vector past that.
pub(super) const CAPACITY: usize = 2048;

/// The words of results that still have bits set.
pub(super) struct Survivors {
    words: [u32; CAPACITY + LANES],
    /// For each word, its probe's row of the matrix times [`BLOCK`], plus its lane.
    origins: [u32; CAPACITY + LANES],
    /// The same with the slot for the lane.
    pairs: [Lanes; CAPACITY / LANES],
}

impl Default for Survivors {
    fn default() -> Self {
        Self { words: [0; _], origins: [0; _], pairs: [[0; LANES]; _] }
    }
}

#[inline(always)]
fn at(array: &mut [u32; CAPACITY + LANES], index: usize) -> &mut Lanes {
    debug_assert!(index < CAPACITY);
    array[index % CAPACITY..].first_chunk_mut().expect("a vector fits at every index")
}

impl Survivors {
    /// Adds the words that are not zero to the `len` that wait. The caller keeps that count, so
    /// that it stays in a register.
    #[inline(always)]
    pub fn push<I: Isa>(&mut self, isa: I, len: &mut usize, words: I::Vector, origins: I::Vector) {
        let kept = isa.nonzero(words);
        isa.compress(words, kept, at(&mut self.words, *len));
        isa.compress(origins, kept, at(&mut self.origins, *len));
        *len += kept.count_ones() as usize;
    }

    /// Takes one bit from each word, and gives those pairs as a row times [`BLOCK`] plus a slot.
    #[inline(always)]
    pub fn take<I: Isa>(&mut self, isa: I, len: &mut usize) -> &[u32] {
        let taken = std::mem::take(len);
        *at(&mut self.words, taken) = [0; LANES];
        for vector in 0..taken.div_ceil(LANES) {
            let words = isa.load(at(&mut self.words, vector * LANES));
            let origins = isa.load(at(&mut self.origins, vector * LANES));
            let bits = isa.lowest_bit(words);
            let slots = isa.shift_left(isa.bit_index(bits), (BLOCK / 32).ilog2());
            self.pairs[vector] = isa.lanes(origins | slots);
            self.push(isa, len, words ^ bits, origins);
        }
        &self.pairs.as_flattened()[..taken]
    }
}

//! Turning the sparse results of a sieved join into a list of pairs, without branching on them.

use super::planes::BLOCK;
use crate::simd::{Buffer, Isa, LANES};

/// The most words that can wait.
pub(super) const CAPACITY: usize = 2048;

/// The words of results that still have bits set.
#[derive(Default)]
pub(super) struct Survivors {
    words: Buffer<{ CAPACITY + LANES }>,
    /// For each word, its probe's row of the matrix times [`BLOCK`], plus its lane.
    origins: Buffer<{ CAPACITY + LANES }>,
    /// The same with the slot for the lane.
    pairs: Buffer<{ CAPACITY + LANES }>,
}

impl Survivors {
    /// Adds the words that are not zero to the `len` that wait. The caller keeps that count, so
    /// that it stays in a register.
    #[inline(always)]
    pub fn push<I: Isa>(&mut self, isa: I, len: &mut usize, words: I::Vector, origins: I::Vector) {
        let kept = isa.nonzero(words);
        isa.compress(words, kept, self.words.at(*len));
        isa.compress(origins, kept, self.origins.at(*len));
        *len += kept.count_ones() as usize;
    }

    /// Takes one bit from each word, and gives those pairs as a row times [`BLOCK`] plus a slot.
    #[inline(always)]
    pub fn take<I: Isa>(&mut self, isa: I, len: &mut usize) -> &[u32] {
        let taken = std::mem::take(len);
        *self.words.at(taken) = [0; LANES];
        for vector in 0..taken.div_ceil(LANES) {
            let words = isa.load(self.words.at(vector * LANES));
            let origins = isa.load(self.origins.at(vector * LANES));
            let bits = isa.lowest_bit(words);
            let slots = isa.shift_left(isa.bit_index(bits), (BLOCK / 32).ilog2());
            *self.pairs.at(vector * LANES) = isa.lanes(origins | slots);
            self.push(isa, len, words ^ bits, origins);
        }
        &self.pairs.0[..taken]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Backend, Kernel};

    /// Fills the buffers as far as a join may, and gives the pairs that come out.
    struct FillAndEmpty;

    impl Kernel for FillAndEmpty {
        type Output = Vec<u32>;

        fn run<I: Isa>(self, isa: I) -> Vec<u32> {
            let (mut survivors, mut len) = (Survivors::default(), 0);
            for row in 0..CAPACITY / LANES - 1 {
                let origins = std::array::from_fn(|lane| (row * BLOCK + lane) as u32);
                survivors.push(isa, &mut len, isa.splat(0b101), isa.load(&origins));
            }
            let mut pairs = Vec::new();
            while len > 0 {
                pairs.extend(survivors.take(isa, &mut len));
            }
            pairs
        }
    }

    #[test]
    fn full_buffers_lose_no_pair() {
        let mut expected = Vec::new();
        for bit in [0, 2] {
            for row in 0..CAPACITY / LANES - 1 {
                expected.extend((0..LANES).map(|lane| (row * BLOCK + bit * LANES + lane) as u32));
            }
        }
        for backend in Backend::available() {
            assert!(backend.run(FillAndEmpty) == expected, "{backend:?}");
        }
    }
}

//! The side of a join that is taken 512 placements at a time: the quarter on odd columns.

use crate::simd::{Isa, LANES, Plane};

/// The placements in a block. Slot `s` is bit `s / 16` of lane `s % 16`.
pub(super) const BLOCK: usize = 32 * LANES;

/// Blocks of placements, transposed: a block has a plane for each diagonal, with a bit for each
/// placement that holds it, and a plane of the slots that are in use.
#[derive(Clone)]
pub(super) struct Blocks {
    size: usize,
    planes: Vec<Plane>,
}

pub(super) struct Block<'a> {
    pub falling: &'a [Plane],
    pub rising: &'a [Plane],
    pub in_use: &'a Plane,
}

impl Blocks {
    pub fn with_capacity(size: usize, blocks: usize) -> Self {
        Self { size, planes: Vec::with_capacity(blocks * (2 * size + 1)) }
    }

    pub fn len(&self) -> usize {
        self.planes.len() / (2 * self.size + 1)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Block<'_> {
        let (falling, rest) = self.planes[index * (2 * self.size + 1)..].split_at(self.size);
        Block { falling, rising: &rest[..self.size], in_use: &rest[self.size] }
    }

    /// Adds a block, from each slot's diagonals.
    pub fn push<I: Isa>(&mut self, isa: I, diagonals: &[u64; BLOCK], in_use: Plane) {
        isa.enter(
            #[inline(always)]
            || {
                for half in [0, 32] {
                    let mut words = [isa.splat(0); 32];
                    for (word, slots) in words.iter_mut().zip(diagonals.as_chunks::<LANES>().0) {
                        let mut lanes = [0; LANES];
                        (0..LANES).for_each(|lane| lanes[lane] = (slots[lane] >> half) as u32);
                        *word = isa.load(&lanes);
                    }
                    transpose(isa, &mut words);
                    for &word in &words[..self.size] {
                        self.planes.push(Plane(isa.lanes(word)));
                    }
                }
                self.planes.push(in_use);
            },
        )
    }
}

/// In each lane, swaps bit `j` of word `i` with bit `i` of word `j`, by halves, quarters and so on.
#[inline(always)]
fn transpose<I: Isa>(isa: I, words: &mut [I::Vector; 32]) {
    for distance in [16, 8, 4, 2, 1] {
        let lower = isa.splat(u32::MAX / ((1 << distance) + 1));
        for pair in 0..16 {
            let low = pair + (pair & !(distance - 1));
            let high = low + distance;
            let moved = (isa.shift_right(words[low], distance as u32) ^ words[high]) & lower;
            words[high] = words[high] ^ moved;
            words[low] = words[low] ^ isa.shift_left(moved, distance as u32);
        }
    }
}

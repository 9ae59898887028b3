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

/// A block before it is transposed.
pub(super) struct Slots {
    diagonals: [[u32; BLOCK]; 2],
    pub in_use: Plane,
}

impl Slots {
    pub const EMPTY: Self = Self { diagonals: [[0; BLOCK]; 2], in_use: Plane([0; LANES]) };

    pub fn set(&mut self, slot: usize, diagonals: u64) {
        self.diagonals[0][slot] = diagonals as u32;
        self.diagonals[1][slot] = (diagonals >> 32) as u32;
    }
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

    pub fn push<I: Isa>(&mut self, isa: I, slots: &Slots) {
        isa.enter(
            #[inline(always)]
            || {
                for direction in &slots.diagonals {
                    let mut words = [isa.splat(0); 32];
                    for (word, lanes) in words.iter_mut().zip(direction.as_chunks().0) {
                        *word = isa.load(lanes);
                    }
                    transpose(isa, &mut words);
                    for &word in &words[..self.size] {
                        self.planes.push(Plane(isa.lanes(word)));
                    }
                }
                self.planes.push(slots.in_use);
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

//! Classes, kept so that an image takes a few instructions to make.
//!
//! A class is two *frames*: its smallest solution, and the transpose of that. Its eight images are
//! those two as they are, upside down, back to front, and both. Frames are grouped by their first
//! and last rows, and each is a word that holds the rank of every other row among the rest.

use crate::board::nibbles;
use crate::board::symmetry::orbit_if_smallest;

/// Some classes of a board of 4 to 17 columns.
pub(super) struct Frames {
    size: usize,
    /// By first row and then by last row.
    groups: Vec<Vec<u64>>,
}

impl Frames {
    pub fn new(size: usize) -> Self {
        Self { size, groups: vec![Vec::new(); size * size] }
    }

    /// Adds the class of a solution, if that is its smallest. No queen on an edge may be nearer to
    /// a corner than the first one is.
    #[inline]
    pub fn add(&mut self, rows: &[u8]) {
        let (mut solution, mut transpose) = ([0; 32], [0; 32]);
        for (column, &row) in rows.iter().enumerate() {
            solution[column % 32] = row;
            transpose[usize::from(row) % 32] = column as u8;
        }
        let last = self.size - 1;
        let is_as_near = |place: u8| place == rows[0] || place == last as u8 - rows[0];
        let has_rival = [solution[last], transpose[0], transpose[last]].into_iter().any(is_as_near);
        if !has_rival || orbit_if_smallest(rows, None).is_some() {
            self.push(&solution);
            self.push(&transpose);
        }
    }

    #[inline(always)]
    fn push(&mut self, rows: &[u8; 32]) {
        let (first, last) = (rows[0], rows[self.size - 1]);
        let later = *rows[1..].first_chunk().expect("there are 31");
        let ranks = nibbles::ranks(later, [first, last]);
        let frame = ranks & (0xf * nibbles::ones(self.size - 2));
        self.groups[usize::from(first) * self.size + usize::from(last)].push(frame);
    }

    /// The images that start in row `first`. Those of a symmetric solution come more than once.
    pub fn images(&self, first: u8) -> Vec<Images<'_>> {
        let size = self.size;
        let mut found = Vec::new();
        for last in (0..size as u8).filter(|&last| last != first) {
            for is_reversed in [false, true] {
                for is_flipped in [false, true] {
                    let ends = if is_reversed { [last, first] } else { [first, last] };
                    let [start, end] = ends
                        .map(usize::from)
                        .map(|row| if is_flipped { size - 1 - row } else { row });
                    let frames = &self.groups[start * size + end];
                    let last_rank = last - u8::from(last > first);
                    found.push(Images { size, frames, is_reversed, is_flipped, last_rank });
                }
            }
        }
        found.retain(|images| !images.frames.is_empty());
        found
    }
}

/// A group of frames, under one symmetry.
pub(super) struct Images<'a> {
    size: usize,
    frames: &'a [u64],
    is_reversed: bool,
    is_flipped: bool,
    /// The rank of the images' last row among the rows after their first.
    last_rank: u8,
}

impl Images<'_> {
    /// Each image as a [key](crate::board::Packed::keys).
    #[inline]
    pub fn keys(&self) -> impl Iterator<Item = u64> {
        let Self { size, frames, is_reversed, is_flipped, last_rank } = *self;
        let inner = size - 2;
        let ones = nibbles::ones(inner);
        let spare_bits = nibbles::BITS * (nibbles::COUNT - inner);
        let top_ranks = (inner as u64 - 1) * ones;
        let last = u64::from(last_rank) << (spare_bits - nibbles::BITS);
        frames.iter().map(move |&frame| {
            let frame = if is_reversed { nibbles::reversed(frame) << spare_bits } else { frame };
            let ranks = if is_flipped { top_ranks - frame } else { frame };
            ranks + (nibbles::at_least(ranks, last_rank) & ones) + last
        })
    }
}

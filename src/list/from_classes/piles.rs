//! The keys that one thread deals to the buckets of a row.
//!
//! A pile is kept in blocks of one size, so any pile of the next row can use them again.

use crate::run::Shelf;
use std::mem::{replace, take};

/// Some keys. It never grows past the room that it was made with.
pub(super) type Block = Vec<u64>;

pub(super) struct Piles<'a> {
    /// For each pile, the block that is being filled, and the earlier ones.
    open: Vec<Block>,
    full: Vec<Vec<Block>>,
    /// Blocks come from the shelf many at a time, so that threads seldom meet there.
    spare: Vec<Block>,
    shelf: &'a Shelf<Vec<Block>>,
    block_keys: usize,
}

impl<'a> Piles<'a> {
    pub fn new(count: usize, shelf: &'a Shelf<Vec<Block>>) -> Self {
        // Each thread leaves a block of each pile half empty, so more threads need smaller blocks.
        let block_keys = (256 / rayon::current_num_threads()).max(8);
        let (open, full) = (vec![Block::new(); count], vec![Vec::new(); count]);
        Self { open, full, spare: Vec::new(), shelf, block_keys }
    }

    #[inline]
    pub fn push(&mut self, pile: usize, key: u64) {
        if self.open[pile].len() == self.open[pile].capacity() {
            self.start_block(pile);
        }
        self.open[pile].push(key);
    }

    #[cold]
    fn start_block(&mut self, pile: usize) {
        if self.spare.is_empty() {
            self.spare = self.shelf.take();
        }
        let mut block = self.spare.pop().unwrap_or_else(|| Block::with_capacity(self.block_keys));
        block.clear();
        self.full[pile].push(replace(&mut self.open[pile], block));
    }

    /// Takes away the blocks of a pile. None is empty.
    pub fn remove(&mut self, pile: usize) -> impl Iterator<Item = Block> + use<> {
        let blocks = take(&mut self.full[pile]).into_iter().chain([take(&mut self.open[pile])]);
        blocks.filter(|block| !block.is_empty())
    }
}

//! How many solutions of each size a file has, and so which size a board is judged at.

use super::syntax::SMALLEST;
use std::collections::BTreeMap;

/// One board beside this many of one other size is damage.
const BOARDS_THAT_MAKE_A_STRAY: usize = 3;
/// These sizes have N − 2 solutions, so their total is a number on the board. Every other size above
/// 3 has more than N.
const SPARSE_SIZES: [usize; 2] = [4, 6];

#[derive(Clone, Debug, Default)]
pub(super) struct Sizes(BTreeMap<usize, usize>);

impl Sizes {
    pub fn add(&mut self, size: usize) {
        *self.0.entry(size).or_default() += 1;
    }

    pub fn all(&self) -> impl Iterator<Item = usize> {
        self.0.keys().copied()
    }

    pub fn has(&self, size: usize) -> bool {
        self.0.contains_key(&size)
    }

    pub fn are_several(&self) -> bool {
        self.0.len() > 1
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// Whether `number` counts all the solutions, or those of one size.
    pub fn is_total(&self, number: usize) -> bool {
        number == self.total() || self.0.values().any(|&count| count == number)
    }

    /// Whether `number` is a total that no remains of a board could pass for: it is off the board,
    /// or there is no further solution to have been lost.
    pub fn is_safe_total(&self, number: usize) -> bool {
        let is_beyond =
            |size: usize| number > size || (SPARSE_SIZES.contains(&size) && number == size - 2);
        self.is_total(number) && self.all().any(is_beyond)
    }

    pub fn is_stray(&self, size: usize) -> bool {
        self.0.len() == 2 && self.is_lone(size) && self.total() > BOARDS_THAT_MAKE_A_STRAY
    }

    /// Whether there is one solution of `size`, and all others have one larger size.
    pub fn is_odd_and_smaller(&self, size: usize) -> bool {
        self.0.len() == 2 && self.all().next() == Some(size) && self.is_lone(size)
    }

    fn is_lone(&self, size: usize) -> bool {
        self.0.get(&size) == Some(&1)
    }

    /// Two sizes that are equally common, if none is commoner.
    pub fn tie(&self) -> Option<[usize; 2]> {
        let most = self.0.values().max()?;
        let mut commonest = self.all().filter(|size| self.0[size] == *most);
        Some([commonest.next()?, commonest.next()?])
    }

    /// Whether a wrong board keeps its own size, which it does where the solutions have several.
    pub fn admits(&self, size: usize, is_whole: bool) -> bool {
        (self.has(size) && !self.is_stray(size))
            || (self.are_several() && is_whole && size >= SMALLEST)
    }
}

//! Which v each set of columns becomes when the last two queens are added.

use super::ending_rows::Targets;
use super::lattice::{Lattice, pairs_of};
use crate::engine::colour::{Colour, Layer, LineSet};

/// For one colour of a layer, the sets of odd columns that are two queens short.
pub(super) struct Endings {
    /// For each set, the columns that it leaves open.
    open: Vec<LineSet>,
    /// For each set, its [`Targets::ranks`].
    ranks: Vec<u16>,
    pairs_per_set: usize,
    /// For each set, the least of its ranks.
    least: Vec<u16>,
}

impl Endings {
    /// There are none if the colour has fewer than two queens on odd columns.
    pub fn new(layer: &Layer, colour: Colour, lattice: &Lattice) -> Option<Self> {
        let sets = lattice.sets(layer.size / 2, layer.queens(colour, 1).checked_sub(2)?);
        let all_columns = layer.all_lines(1);
        let mut rank_of = vec![0; all_columns as usize + 1];
        for (rank, &light) in layer.sets[1].iter().enumerate() {
            rank_of[layer.lines(colour, 1, light) as usize] = rank as u16;
        }
        let mut ranks = Vec::new();
        for &set in sets {
            ranks.extend(pairs_of(all_columns ^ set).map(|pair| rank_of[(set | pair) as usize]));
        }
        let pairs_per_set = ranks.len() / sets.len();
        let least = ranks.chunks(pairs_per_set).flat_map(|ranks| ranks.iter().min());
        let open = sets.iter().map(|set| all_columns ^ set).collect();
        Some(Self { open, least: least.copied().collect(), ranks, pairs_per_set })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.open[..]) + size_of_val(&self.ranks[..]) + size_of_val(&self.least[..])
    }

    /// The targets of the set at `position` in the lattice, if any ranks below `reach`.
    #[inline(always)]
    pub fn targets(&self, position: usize, reach: usize) -> Option<Targets<'_>> {
        let ranks = &self.ranks[position * self.pairs_per_set..][..self.pairs_per_set];
        let wanted = usize::from(self.least[position]) < reach;
        wanted.then_some(Targets { open: self.open[position], ranks })
    }
}

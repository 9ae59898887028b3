//! The sets of lines that the sum runs over, and the weights that symmetry gives its terms.
//! Checkpoints depend on the order of these sets.
//!
//! The joins rank sets by their spread, and take `p` as the leader. Bundles rank them in their own
//! way, and exchange rows and columns, so that `u` leads.
//!
//! - **N even.** With q and v reversed, a term is unchanged by (p, q, u, v) → (q, p, v, u) and
//!   → (u, v, p, q). So p is taken to rank highest. The weight 4 is halved if q ties with p, and
//!   again if u or v does, which adds up right over each orbit with no fractions. A mirror swaps the
//!   colours, so only layers up to N/4 queens are summed, twice. In the layer of exactly N/4, a set
//!   and its complement share a rank, and p is the smaller of its pair.
//! - **N odd.** p and u are each the smaller of a set and its reverse, with weight 2 unless the two
//!   are equal, and u ranks at most p, with weight 2 unless it is p. q and v run over everything.

use crate::board::{bits, low_bits};
use std::ops::Range;

/// A square is light if its row and column, counted from 0, add up to an even number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    Light,
    Dark,
}

/// Some lines of one parity: bit `i` stands for line `2i + parity`.
pub(crate) type LineSet = u32;

/// Sorts by `key`, and sets with the same key as numbers.
pub(crate) fn sort_sets(sets: &mut [LineSet], key: &dyn Fn(LineSet) -> u64) {
    sets.sort_by_cached_key(|&set| (key(set), set));
}

/// The terms that have the same number of queens on even rows and even columns.
pub(crate) struct Layer {
    pub size: usize,
    /// The queens on even rows and even columns.
    queens: usize,
    /// By parity, the sets of lines that hold light queens, in order of rank.
    pub sets: [Vec<LineSet>; 2],
    /// By parity and rank, the spread of the lines that the larger colour gets.
    pub spreads: [Vec<u32>; 2],
}

impl Layer {
    /// The layers that symmetry leaves and that can hold a solution.
    pub fn all(size: usize) -> Vec<Self> {
        let queens = if size.is_multiple_of(2) { 0..=size / 4 } else { 1..=size.div_ceil(2) };
        let can_fit = |layer: &Self| {
            let widest = layer.spreads.iter().map(|spreads| spreads.iter().max().unwrap_or(&0));
            2 * widest.sum::<u32>() >= layer.least_spread()
        };
        queens.map(|queens| Self::new(size, queens)).filter(can_fit).collect()
    }

    /// A layer with no sets.
    pub fn unranked(size: usize, queens: usize) -> Self {
        Self { size, queens, sets: Default::default(), spreads: Default::default() }
    }

    fn new(size: usize, queens: usize) -> Self {
        let mut layer = Self::unranked(size, queens);
        let ranked = |parity: usize, members: usize| {
            let all = 0..=layer.all_lines(parity);
            let mut sets: Vec<_> = all.filter(|set| set.count_ones() as usize == members).collect();
            sort_sets(&mut sets, &|set| {
                let twin = if layer.is_balanced() { layer.all_lines(0) ^ set } else { set };
                let spread = layer.spread(parity, set).max(layer.spread(parity, twin));
                u64::from(spread) << LineSet::BITS | u64::from(set.min(twin))
            });
            sets
        };
        let mut even = ranked(0, queens);
        if size % 2 == 1 {
            even.retain(|&set| set <= layer.reversed(set));
            layer.sets[1] = ranked(1, queens - 1);
        }
        layer.with_even_sets(even)
    }

    /// The same terms, with the sets of even lines in this order. On an even board the odd ones
    /// follow suit, and in a balanced layer each set must stand beside its complement.
    pub fn with_even_sets(mut self, even: Vec<LineSet>) -> Self {
        if self.size.is_multiple_of(2) {
            self.sets[1] = even.iter().map(|&set| self.reversed(set)).collect();
        }
        self.sets[0] = even;
        self.spreads = [0, 1]
            .map(|parity| self.sets[parity].iter().map(|&set| self.spread(parity, set)).collect());
        self
    }

    /// The queens of a colour on columns of a parity.
    pub fn queens(&self, colour: Colour, parity: usize) -> usize {
        match colour {
            Colour::Light => self.queens - parity * (self.size % 2),
            Colour::Dark => self.size.div_ceil(2) - self.queens,
        }
    }

    pub fn queens_of(&self, colour: Colour) -> usize {
        self.queens(colour, 0) + self.queens(colour, 1)
    }

    /// The colour with fewer queens, then the one with more.
    pub fn colours(&self) -> [Colour; 2] {
        match self.queens_of(Colour::Light) <= self.queens_of(Colour::Dark) {
            true => [Colour::Light, Colour::Dark],
            false => [Colour::Dark, Colour::Light],
        }
    }

    /// The lines of a colour, given those of the light queens.
    pub fn lines(&self, colour: Colour, parity: usize, light: LineSet) -> LineSet {
        if colour == Colour::Light { light } else { self.all_lines(parity) ^ light }
    }

    /// The values of `p` that symmetry leaves.
    pub fn leaders(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.sets[0].len()).step_by(1 + usize::from(self.is_balanced()))
    }

    /// How many sets of a parity go with `p`. Symmetry accounts for the rest.
    pub fn reach(&self, p: usize, parity: usize) -> usize {
        match parity == 1 && self.size % 2 == 1 {
            true => self.sets[1].len(),
            false => p + 1 + usize::from(self.is_balanced()),
        }
    }

    /// Whether a set within reach ranks level with `p`.
    pub fn ties(&self, p: usize, parity: usize, rank: usize) -> bool {
        rank >= p && (parity == 0 || self.size.is_multiple_of(2))
    }

    /// A term stands for `row_weight(p, q) × images(u)` terms, and twice that unless `u` or `v`
    /// ties with `p`.
    pub fn row_weight(&self, p: usize, q: usize) -> u32 {
        match self.size % 2 {
            0 if self.ties(p, 1, q) => 2,
            0 => 4,
            _ => self.images(p),
        }
    }

    /// How many sets of even lines the one of this rank stands for.
    pub fn images(&self, rank: usize) -> u32 {
        let set = self.sets[0][rank];
        1 + u32::from(self.size % 2 == 1 && set != self.reversed(set))
    }

    /// `us`, less the leading values with which the larger colour cannot fit for any of `vs`.
    pub fn feasible(&self, p: usize, q: usize, us: Range<usize>, vs: Range<usize>) -> Range<usize> {
        let [even, odd] = &self.spreads;
        let others = even[p] + odd[q] + odd[vs].iter().max().unwrap_or(&0);
        let least = self.least_spread().saturating_sub(others);
        us.clone().find(|&u| even[u] >= least).unwrap_or(us.end)..us.end
    }

    /// The sum of squared distances from the centre, in half squares, of the larger colour's lines.
    pub fn spread(&self, parity: usize, light: LineSet) -> u32 {
        let lines = bits(self.lines(self.colours()[1], parity, light));
        lines.map(|line| (4 * line + 2 * parity).abs_diff(self.size - 1).pow(2) as u32).sum()
    }

    /// K queens of one colour need K diagonals each way, two apart. Even the K most central ones
    /// force the spreads of their rows and their columns to add up to this.
    pub fn least_spread(&self) -> u32 {
        let queens = self.queens_of(self.colours()[1]) as u32;
        4 * (queens.pow(3) - queens) / 3
    }

    /// Whether a mirror, which swaps the colours of an even board, maps this layer to itself.
    pub fn is_balanced(&self) -> bool {
        4 * self.queens == self.size
    }

    pub fn all_lines(&self, parity: usize) -> LineSet {
        low_bits((self.size + 1 - parity) / 2) as LineSet
    }

    /// The mirror image of a set of even lines. On an even board, those are odd lines.
    pub fn reversed(&self, set: LineSet) -> LineSet {
        set.reverse_bits() >> (LineSet::BITS as usize - self.size.div_ceil(2))
    }

    /// About how many placements a quarter has for one set of rows and one of columns.
    pub fn cell_size(&self, colour: Colour, parity: usize) -> f64 {
        self.placements(self.queens(colour, parity))
    }

    /// The permutations of so many queens, thinned by the chance that two share a diagonal.
    pub fn placements(&self, queens: usize) -> f64 {
        let apart = 1.0 - 4.0 / (3.0 * self.size.div_ceil(2) as f64 + 2.0);
        let (mut placements, mut all_apart) = (1.0, 1.0);
        for queens in 1..=queens {
            placements *= queens as f64 * all_apart;
            all_apart *= apart;
        }
        f64::max(placements, 1.0)
    }
}

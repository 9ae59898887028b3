//! A tile: the terms of one u, a bundle of p, a bundle of q, and every v.
//!
//! A light search for each p fills `light[p][v][q]`, and a dark search for each q fills
//! `dark[q][v][p]`. The tile's sum is their weighted products.

use super::cover::{Bundle, Member, bundled_colour};
use crate::board::bits;
use crate::engine::colour::{Colour, Layer, LineSet, reference};

#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub layer: &'a Layer,
    pub u: usize,
    /// The bundle of p, then that of q.
    pub bundles: [&'a Bundle; 2],
}

/// One term of a tile.
#[derive(Clone, Copy)]
pub(super) struct Term {
    /// The places of p and of q in their bundles.
    pub members: [usize; 2],
    pub v: usize,
}

/// The parity of the rows that a colour has on the even columns, which one search holds fixed.
pub(super) fn fixed_parity(colour: Colour) -> usize {
    usize::from(colour == Colour::Dark)
}

impl Tile<'_> {
    /// How many values of v there are.
    pub fn reach(&self) -> usize {
        self.layer.reach(self.u, 1)
    }

    /// By parity, the least spread with which a member can have a term that is not zero.
    pub fn least_spreads(&self) -> [u32; 2] {
        let spreads = &self.layer.spreads;
        let widest_v = spreads[1][..self.reach()].iter().max().unwrap_or(&0);
        let of_rows = self.layer.least_spread().saturating_sub(spreads[0][self.u] + widest_v);
        [1, 0].map(|other| {
            let members = self.bundles[other].members.iter();
            let widest = members.map(|member| spreads[other][member.rank]).max();
            of_rows.saturating_sub(widest.unwrap_or(0))
        })
    }

    /// How many terms one of the tile stands for, by symmetry.
    pub fn weight(&self, term: Term) -> u32 {
        let Self { layer, u, .. } = *self;
        let [p, q] = [0, 1].map(|parity| self.member(term, parity).rank);
        let tied = layer.ties(u, 0, p) || layer.ties(u, 1, q);
        layer.row_weight(u, term.v) * layer.images(p) * if tied { 1 } else { 2 }
    }

    /// The rows of a parity that a member gives to a colour.
    pub fn rows(&self, colour: Colour, parity: usize, member: Member) -> LineSet {
        let same = colour == bundled_colour(parity);
        if same { member.rows } else { self.layer.all_lines(parity) ^ member.rows }
    }

    /// A colour's rows and columns in a term, as masks over the whole board.
    pub fn lines(&self, colour: Colour, term: Term) -> [u64; 2] {
        let layer = self.layer;
        let rows = [0, 1].map(|parity| self.rows(colour, parity, self.member(term, parity)));
        let even_columns = layer.lines(colour, 0, layer.sets[0][self.u]);
        let odd_columns = layer.lines(colour, 1, layer.sets[1][term.v]);
        [interleaved(rows), interleaved([even_columns, odd_columns])]
    }

    /// A colour's count in a term, by the plain reference, unless that gives up.
    pub fn plain_count(
        &self,
        colour: Colour,
        term: Term,
        gives_up: &dyn Fn() -> bool,
    ) -> Option<u128> {
        let [rows, columns] = self.lines(colour, term);
        reference::one_colour(self.layer.size, fixed_parity(colour), rows, columns, gives_up)
    }

    fn member(&self, term: Term, parity: usize) -> Member {
        self.bundles[parity].members[term.members[parity]]
    }
}

fn interleaved([even, odd]: [LineSet; 2]) -> u64 {
    let spaced = |set: LineSet| bits(set).map(|line| 1 << (2 * line)).sum::<u64>();
    spaced(even) | spaced(odd) << 1
}

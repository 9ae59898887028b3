//! The light and dark counts of a tile, and the sum of their products.

use super::cover::{Bundle, MEMBERS};
use super::endings::Endings;
use super::last_two::LastTwo;
use super::lattice::Lattice;
use super::placement::{Diagonals, RowSquares};
use super::search::{Buffers, ColourSearch};
use super::tile::{Term, Tile, fixed_parity};
use crate::Progress;
use crate::board::bits;
use crate::engine::colour::{Colour, LineSet};
use crate::simd::{Isa, Kernel, LANES, LaneCounts, LaneRows};
use std::ops::Range;

pub(super) const COLOURS: [Colour; 2] = [Colour::Light, Colour::Dark];
/// A counter stops here, and then says only that the plain reference must count its term.
const TOO_MANY: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct TileCounts {
    reach: usize,
    /// By the parity of the fixed rows: for each member that is fixed and each v, a counter for
    /// each member of the other bundle.
    counters: [Vec<LaneCounts>; 2],
    /// Likewise, the members that the spread bound leaves. The counters of the others are zero.
    searched: [Vec<usize>; 2],
}

impl TileCounts {
    pub const BYTES_PER_V: usize = 2 * MEMBERS * size_of::<LaneCounts>();

    /// Makes ready for `tile`, unless the spread bound leaves nothing of it.
    pub fn reset(&mut self, tile: &Tile) -> bool {
        self.reach = tile.reach();
        for (parity, least) in tile.least_spreads().into_iter().enumerate() {
            let members = &tile.bundles[parity].members;
            let fits = |&index: &usize| tile.layer.spreads[parity][members[index].rank] >= least;
            self.searched[parity] = (0..members.len()).filter(fits).collect();
            if self.searched[parity].is_empty() {
                return false;
            }
            self.counters[parity].clear();
            self.counters[parity].reserve_exact(MEMBERS * self.reach);
            self.counters[parity].resize(members.len() * self.reach, LaneCounts::default());
        }
        true
    }

    /// A colour's count in a term, unless the spread bound spared its search.
    pub fn get(&self, tile: &Tile, colour: Colour, term: Term) -> Option<u128> {
        let parity = fixed_parity(colour);
        let fixed = term.members[parity];
        if !self.searched[parity].contains(&fixed) {
            return None;
        }
        match self.of_member(parity, fixed)[term.v].0[term.members[1 - parity]] {
            TOO_MANY => tile.plain_count(colour, term, &|| false),
            count => Some(count.into()),
        }
    }

    /// The solutions that the tile stands for.
    pub fn sum(&self, tile: &Tile, progress: &Progress) -> u128 {
        let none_too_many = !self.counters.iter().any(|counters| counters.iter().any(has_too_many));
        // Only the last values of v can tie with u, and so weigh less.
        let first_tied =
            (0..self.reach).rfind(|&v| !tile.layer.ties(tile.u, 1, v)).map_or(0, |v| v + 1);
        let mut sum = 0;
        for &p in &self.searched[0] {
            for &q in &self.searched[1] {
                for vs in [0..first_tied, first_tied..self.reach] {
                    let weight = tile.weight(Term { members: [p, q], v: vs.start });
                    let products = match none_too_many {
                        true => self.products([p, q], vs).into(),
                        false => self.wide_products(tile, [p, q], vs, progress),
                    };
                    sum += u128::from(weight) * products;
                }
            }
        }
        sum
    }

    /// Fewer than 2¹⁶ products, each below 2³², cannot overflow.
    fn products(&self, [p, q]: [usize; 2], vs: Range<usize>) -> u64 {
        let light = self.of_member(0, p)[vs.clone()].iter().map(|lanes| lanes.0[q % LANES]);
        let dark = self.of_member(1, q)[vs].iter().map(|lanes| lanes.0[p % LANES]);
        light.zip(dark).map(|(light, dark)| u64::from(light) * u64::from(dark)).sum()
    }

    /// The same, where some counter has stopped and its term must be counted again.
    fn wide_products(
        &self,
        tile: &Tile,
        members: [usize; 2],
        vs: Range<usize>,
        progress: &Progress,
    ) -> u128 {
        let terms = vs.take_while(|_| !progress.is_cancelled()).map(|v| Term { members, v });
        let factors =
            terms.map(|term| COLOURS.map(|colour| self.get(tile, colour, term).unwrap_or(0)));
        factors.map(|[light, dark]| light * dark).sum()
    }

    fn of_member(&self, parity: usize, member: usize) -> &[LaneCounts] {
        &self.counters[parity][member * self.reach..][..self.reach]
    }

    #[cfg(test)]
    pub fn counters_mut(&mut self) -> &mut [Vec<LaneCounts>; 2] {
        &mut self.counters
    }
}

/// With no early exit, this compiles to one vector comparison.
fn has_too_many(counters: &LaneCounts) -> bool {
    counters.0.iter().fold(false, |found, &count| found | (count == TOO_MANY))
}

/// Adds one colour's searches to a tile's counts.
pub(super) struct CountColour<'a> {
    pub tile: Tile<'a>,
    pub colour: Colour,
    /// Whether the placements share one list, which is sorted only after the core's last row.
    pub unsorted: bool,
    pub lattice: &'a Lattice,
    /// Missing if the colour has fewer than two queens on odd columns, as on tiny boards.
    pub endings: Option<&'a Endings>,
    pub buffers: &'a mut Buffers,
    pub counts: &'a mut TileCounts,
    pub progress: &'a Progress,
}

impl Kernel for CountColour<'_> {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let Self { tile, colour, unsorted, lattice, endings, buffers, counts, progress } = self;
        let parity = fixed_parity(colour);
        let Some(endings) = endings else {
            return counts.counters[parity].fill(LaneCounts([TOO_MANY; LANES]));
        };
        let size = tile.layer.size;
        let bundle = tile.bundles[1 - parity];
        let core = central_first(size, 1 - parity, bundle.core).into_iter();
        let core = core.map(|row| RowSquares::new(size, row, 1, tile.layer.all_lines(1))).collect();
        let corner = Diagonals::of(size, 1 - parity, 1);
        let last_two = LastTwo::new(isa.pairs(), &lane_rows(bundle), corner);
        let mut search = ColourSearch {
            isa,
            size,
            unsorted,
            lattice,
            endings,
            core,
            last_two,
            buffers,
            progress,
        };

        let columns = tile.layer.lines(colour, 0, tile.layer.sets[0][tile.u]);
        for &member in &counts.searched[parity] {
            let rows = tile.rows(colour, parity, tile.bundles[parity].members[member]);
            let counters = &mut counts.counters[parity][member * counts.reach..][..counts.reach];
            search.run(&central_first(size, parity, rows), columns, counters);
        }
    }
}

/// Central rows have the fewest safe squares, so placing them first keeps the lists short.
fn central_first(size: usize, parity: usize, rows: LineSet) -> Vec<usize> {
    let mut rows: Vec<_> = bits(rows).map(|row| 2 * row + parity).collect();
    rows.sort_by_key(|row| (2 * row).abs_diff(size - 1));
    rows
}

/// Each member's two rows beyond the core. Spare lanes repeat the members, and nothing reads them.
fn lane_rows(bundle: &Bundle) -> LaneRows {
    let mut rows = [[0; 2]; LANES];
    for (rows, member) in rows.iter_mut().zip(bundle.members.iter().cycle()) {
        let pair = member.rows ^ bundle.core;
        *rows = [pair.trailing_zeros() as u8, pair.ilog2() as u8];
    }
    rows
}

//! Summing a region, tile by tile: fill one colour's matrix, and multiply by the other's.

use super::matrix::Matrix;
use super::pieces::{MAX_PIECES, PieceTable};
use super::probes::Probes;
use super::region::Region;
use super::sieve::{PairSink, SieveScratch};
use super::tables::{Packed, Tables};
use super::terms::Terms;
use crate::Progress;
use crate::engine::colour::Colour;
use crate::simd::{Isa, Kernel, Plane};
use std::ops::Range;

/// The most values of `u` and of `v` in a tile. They affect speed and memory, never the sum.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileShape {
    pub us: usize,
    pub vs: usize,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Scratch {
    pieces: Vec<PieceTable>,
    sieve: Box<SieveScratch>,
    matrices: [Matrix; 2],
    masks: [Vec<u32>; 3],
}

/// The weighted sum of a region's terms.
pub(super) struct RegionSum<'a> {
    pub tables: &'a Tables,
    pub region: Region,
    pub shape: TileShape,
    pub scratch: &'a mut Scratch,
    pub progress: &'a Progress,
}

impl Kernel for RegionSum<'_> {
    type Output = u128;

    fn run<I: Isa>(self, isa: I) -> u128 {
        let Self { tables, region: Region { p, qs, us, vs, .. }, shape, scratch, progress } = self;
        let terms = &*tables.terms;
        let layer = terms.layer();
        let mut sum = 0;
        scratch.pieces.resize_with(MAX_PIECES, || [Plane::default(); _]);
        for vs in even_parts(vs, shape.vs) {
            let mut dark = None;
            for q in qs.clone() {
                let mut light = None;
                for us in even_parts(terms.feasible(p, q, us.clone(), vs.clone()), shape.us) {
                    if progress.is_cancelled() {
                        return 0;
                    }
                    let light =
                        light.get_or_insert_with(|| tables.packed(Colour::Light, q, vs.clone()));
                    let dark =
                        dark.get_or_insert_with(|| tables.packed(Colour::Dark, p, vs.clone()));
                    let light_probes = tables.probes(Colour::Light, p, us.clone());
                    let dark_probes = tables.probes(Colour::Dark, q, us.clone());
                    let sides = [(&*light_probes, &**light), (&*dark_probes, &**dark)];
                    let tile = JoinedTile { terms, p, us, vs: vs.clone() };
                    let sides = layer.colours().map(|colour| sides[colour as usize]);
                    let weight = if terms.is_weighted() { layer.row_weight(p, q) } else { 1 };
                    sum += u128::from(weight) * tile.sum(isa, sides, scratch);
                }
            }
        }
        sum
    }
}

/// `range` in equal parts of at most `longest`.
fn even_parts(range: Range<usize>, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let parts = range.len().div_ceil(longest);
    let bound = move |part| range.start + range.len() * part / parts;
    (0..parts).map(move |part| bound(part)..bound(part + 1))
}

struct JoinedTile<'a> {
    terms: &'a dyn Terms,
    p: usize,
    us: Range<usize>,
    vs: Range<usize>,
}

impl JoinedTile<'_> {
    /// `colours` has the colour with fewer queens first.
    fn sum<I: Isa>(&self, isa: I, colours: [(&Probes, &Packed); 2], scratch: &mut Scratch) -> u128 {
        let Scratch { pieces, sieve, matrices: [first, second], masks } = scratch;
        let us = &self.us;
        // A shared sieve finds pairs in all of its cells. Those beyond the tile get no weight.
        let columns = colours.iter().fold(self.vs.len(), |columns, (_, packed)| match packed {
            Packed::Sieved(tree) => columns.max(tree.cell_count),
            Packed::Dense(_) => columns,
        });
        first.reset(us.len(), columns);
        match colours[0] {
            (probes, Packed::Dense(dense)) => dense.join(isa, probes, us, pieces, first),
            (probes, Packed::Sieved(tree)) => {
                tree.join(isa, probes, us, pieces, sieve, PairSink::CountInto(first));
            }
        }
        if self.terms.is_weighted() {
            self.weigh(isa, first, masks);
        }
        match colours[1] {
            (probes, Packed::Dense(dense)) => {
                second.reset(us.len(), columns);
                dense.join(isa, probes, us, pieces, second);
                first.dot(isa, second)
            }
            (probes, Packed::Sieved(tree)) => {
                tree.join(isa, probes, us, pieces, sieve, PairSink::SumFrom(first))
            }
        }
    }

    fn weigh<I: Isa>(&self, isa: I, matrix: &mut Matrix, masks: &mut [Vec<u32>; 3]) {
        let Self { terms, p, .. } = *self;
        let layer = terms.layer();
        let untied = self.vs.clone().filter(|&v| !layer.ties(p, 1, v)).count();
        for (mask, columns) in masks.iter_mut().zip([self.vs.len(), untied, 0]) {
            mask.clear();
            mask.resize(columns, u32::MAX);
            mask.resize(matrix.stride, 0);
        }
        let [all, untied, none] = masks.each_ref().map(Vec::as_slice);
        let row = |u| (layer.images(u), [all, if layer.ties(p, 0, u) { none } else { untied }]);
        matrix.weigh(isa, self.us.clone().map(row));
    }
}

//! The sieved join, for colours with many queens, where few pairs of placements fit.
//!
//! A probe skips every block whose placements all hold one of its diagonals, and the pairs that
//! do fit are picked out one by one.

use super::matrix::Matrix;
use super::pieces::{self, PieceTable, fitting, piece_count};
use super::planes::BLOCK;
use super::probes::{CELL, CENTRAL_DIAGONALS, FIRST_PIECES, Fields, LATER_PIECES, Probes};
use super::sieve_tree::{SieveTree, Step};
use super::survivors::{CAPACITY, Survivors};
use crate::board::bits;
use crate::simd::{Isa, LANES, Lanes};
use std::ops::Range;

/// The probes that are tested before those that fit anything are looked at: one for each bit.
const BATCH: usize = 64;

/// Some probes. Each field in use runs a whole vector past `len`.
#[derive(Clone, Copy)]
struct View<'a> {
    fields: [&'a [u32]; 4],
    len: usize,
}

/// What a join does with the pairs that fit. The matrix has a row for each `u` from the join's first,
/// and a column for each `v` from the tree's first cell.
pub(super) enum PairSink<'a> {
    /// Each pair adds one to its entry.
    CountInto(&'a mut Matrix),
    /// The entries of the pairs are added up.
    SumFrom(&'a Matrix),
}

impl PairSink<'_> {
    /// Each pair is a row times [`BLOCK`], plus a slot of the block that has these `cells`.
    #[inline]
    fn take(&mut self, pairs: &[u32], cells: &[u16; BLOCK]) -> u64 {
        let index = |pair: u32, stride: usize| {
            pair as usize / BLOCK * stride + usize::from(cells[pair as usize % BLOCK])
        };
        let mut sum = 0;
        match self {
            Self::CountInto(Matrix { entries, stride }) => {
                let (entries, stride) = (&mut entries[..], *stride);
                for &pair in pairs {
                    entries[index(pair, stride)] += 1;
                }
            }
            Self::SumFrom(Matrix { entries, stride }) => {
                for &pair in pairs {
                    sum += u64::from(entries[index(pair, *stride)]);
                }
            }
        }
        sum
    }
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct SieveScratch {
    levels: [Level; 32],
    survivors: Survivors,
}

/// The probes that pass the filters down to one level of the tree.
#[derive(Default)]
struct Level {
    fields: Fields,
    len: usize,
}

impl SieveTree {
    /// Gives the fitting pairs to `matrix`, and returns the sum of what it answers.
    pub fn join<I: Isa>(
        &self,
        isa: I,
        probes: &Probes,
        us: &Range<usize>,
        tables: &mut [PieceTable],
        SieveScratch { levels, survivors }: &mut SieveScratch,
        mut matrix: PairSink,
    ) -> u128 {
        let bounds = probes.bounds(us);
        let (start, end) = (bounds[0] as usize, bounds[us.len()] as usize);
        let fields = probes.fields.each_ref().map(|field| field.get(start..).unwrap_or_default());
        let all = View { fields, len: end - start };
        let mut sum = 0;
        for &step in &self.steps {
            let (Step::Filter { level, .. } | Step::Meet { level, .. }) = step;
            let (above, below) = levels.split_at_mut(level);
            let view = above.last().map_or(all, |level| View {
                fields: level.fields.each_ref().map(|field| &field[..]),
                len: level.len,
            });
            match step {
                Step::Filter { diagonal, .. } if fields[LATER_PIECES].is_empty() => {
                    filter::<I, 3>(isa, view, diagonal, &mut below[0]);
                }
                Step::Filter { diagonal, .. } => filter::<I, 4>(isa, view, diagonal, &mut below[0]),
                Step::Meet { .. } if view.len == 0 => {}
                Step::Meet { block, .. } => {
                    pieces::fill(isa, tables, self.blocks.get(block), &probes.rows);
                    let meet = match piece_count(&probes.rows) {
                        1 => meet::<I, 1>,
                        2 => meet::<I, 2>,
                        3 => meet::<I, 3>,
                        4 => meet::<I, 4>,
                        5 => meet::<I, 5>,
                        6 => meet::<I, 6>,
                        7 => meet::<I, 7>,
                        8 => meet::<I, 8>,
                        pieces => unreachable!("no probe has {pieces} pieces"),
                    };
                    sum += meet(
                        isa,
                        tables,
                        view,
                        us.start,
                        &self.cells[block],
                        survivors,
                        &mut matrix,
                    );
                }
            }
        }
        sum
    }
}

fn filter<I: Isa, const FIELDS: usize>(isa: I, probes: View, diagonal: u32, out: &mut Level) {
    let room = probes.len + LANES;
    for field in out.fields[..FIELDS].iter_mut().filter(|field| field.len() < room) {
        field.resize(room, 0);
    }
    let vectors = probes.len.div_ceil(LANES);
    let sources: [&[Lanes]; FIELDS] =
        std::array::from_fn(|field| &probes.fields[field].as_chunks().0[..vectors]);
    let mut fields = out.fields.iter_mut();
    let targets: [&mut [u32]; FIELDS] =
        std::array::from_fn(|_| &mut fields.next().expect("there are four fields")[..room]);
    out.len = isa.enter(
        #[inline(always)]
        move || {
            let (mut kept, mut passes) = (0, 0);
            for (index, held) in sources[CENTRAL_DIAGONALS].iter().enumerate() {
                passes = !isa.nonzero(isa.load(held) & isa.splat(diagonal));
                for field in 0..FIELDS {
                    let target = targets[field][kept..].first_chunk_mut().expect("there is room");
                    isa.compress(isa.load(&sources[field][index]), passes, target);
                }
                kept += passes.count_ones() as usize;
            }
            // The last vector may run past the probes.
            let beyond = u32::from(passes) >> (probes.len + LANES - vectors * LANES);
            kept - beyond.count_ones() as usize
        },
    );
}

/// The inner loop: probes against one block. It has no branch that depends on whether a pair fits.
fn meet<I: Isa, const PIECES: usize>(
    isa: I,
    tables: &[PieceTable],
    probes: View,
    first_cell: usize,
    cells: &[u16; BLOCK],
    survivors: &mut Survivors,
    matrix: &mut PairSink,
) -> u128 {
    let tables: &[PieceTable; PIECES] = tables.first_chunk().expect("every piece has a table");
    let field = |index: usize| probes.fields[index][..probes.len].chunks(BATCH);
    let later = field(if PIECES > 4 { LATER_PIECES } else { FIRST_PIECES });
    isa.enter(
        #[inline(always)]
        move || {
            let (mut waiting, mut total) = (0, 0);
            let lane_numbers = isa.load(&std::array::from_fn(|lane| lane as u32));
            let mut unmet = probes.len;
            for ((first, later), probe_cells) in field(FIRST_PIECES).zip(later).zip(field(CELL)) {
                let pieces = |probe: usize| match PIECES {
                    ..=4 => u64::from(first[probe]),
                    _ => u64::from(first[probe]) | u64::from(later[probe]) << 32,
                };
                let mut hits = 0u64;
                for probe in (0..first.len()).rev() {
                    hits = 2 * hits + u64::from(isa.any(fitting(isa, tables, pieces(probe))));
                }
                for hit in bits(hits) {
                    let row = isa.splat((probe_cells[hit] - first_cell as u32) * BLOCK as u32);
                    survivors.push(
                        isa,
                        &mut waiting,
                        fitting(isa, tables, pieces(hit)),
                        row | lane_numbers,
                    );
                }
                unmet -= first.len();
                while waiting > if unmet == 0 { 0 } else { CAPACITY - BATCH * LANES - 1 } {
                    total += u128::from(matrix.take(survivors.take(isa, &mut waiting), cells));
                }
            }
            total
        },
    )
}

//! The sieved join, for colours with many queens, where few pairs of placements fit.
//!
//! A probe skips every block whose placements all hold one of its diagonals, and the pairs that
//! do fit are picked out one by one.

use super::pieces::{self, PieceTable, fitting, piece_count};
use super::planes::BLOCK;
use super::probes::{CELL, CENTRAL_DIAGONALS, FIRST_PIECES, Fields, LATER_PIECES, Probes};
use super::sieve_tree::{SieveTree, Step};
use crate::simd::{Isa, LANES, Lanes, Plane};
use std::ops::Range;

/// The probes whose results wait in the first-level cache to be picked out.
const BATCH: usize = 64;

/// Some probes. Each field in use runs a whole vector past `len`.
#[derive(Clone, Copy)]
struct View<'a> {
    fields: [&'a [u32]; 4],
    len: usize,
}

/// The probes that pass the filters down to one level of the tree.
#[derive(Default)]
pub(super) struct Level {
    fields: Fields,
    len: usize,
}

impl SieveTree {
    /// Folds `found(state, u − us.start, v)` over the fitting pairs, with `v` from the tree's first
    /// cell. The state starts from zero for each batch of at most 2¹⁵ pairs, and is summed.
    pub fn join<I: Isa>(
        &self,
        isa: I,
        probes: &Probes,
        us: &Range<usize>,
        (tables, levels): (&mut [PieceTable], &mut [Level]),
        found: &mut impl FnMut(usize, usize) -> u32,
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
                        ..=3 => meet::<I, _, 3>,
                        4 => meet::<I, _, 4>,
                        5 => meet::<I, _, 5>,
                        6 => meet::<I, _, 6>,
                        7 => meet::<I, _, 7>,
                        _ => meet::<I, _, 8>,
                    };
                    sum += meet(isa, tables, view, us.start, &self.cells[block], found);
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
            for index in 0..vectors {
                let held = isa.load(&sources[CENTRAL_DIAGONALS][index]);
                passes = !isa.nonzero(held & isa.splat(diagonal));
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
fn meet<I: Isa, F: FnMut(usize, usize) -> u32, const PIECES: usize>(
    isa: I,
    tables: &[PieceTable],
    probes: View,
    first_cell: usize,
    cells: &[u16; BLOCK],
    found: &mut F,
) -> u128 {
    let tables: &[PieceTable; PIECES] = tables.first_chunk().expect("every piece has a table");
    let field = |index: usize| probes.fields[index][..probes.len].chunks(BATCH);
    let later = field(if PIECES > 4 { LATER_PIECES } else { FIRST_PIECES });
    isa.enter(
        #[inline(always)]
        move || {
            let (mut hits, mut hit_cells) = ([Plane::default(); BATCH], [0; BATCH]);
            let mut words = [0; (BATCH + 1) * LANES];
            let mut total = 0;
            for ((first, later), probe_cells) in field(FIRST_PIECES).zip(later).zip(field(CELL)) {
                let mut hit_count = 0;
                for ((&first, &later), &cell) in first.iter().zip(later).zip(probe_cells) {
                    let later = if PIECES > 4 { u64::from(later) << 32 } else { 0 };
                    let fitting = fitting(isa, tables, u64::from(first) | later);
                    hits[hit_count % BATCH].0 = isa.lanes(fitting);
                    hit_cells[hit_count % BATCH] = cell;
                    hit_count += usize::from(isa.any(fitting));
                }

                let (mut word_count, mut numbers) =
                    (0, isa.load(&std::array::from_fn(|lane| lane as u32)));
                for hit in &hits[..hit_count] {
                    let lanes = isa.nonzero(isa.load(&hit.0));
                    let out = words[word_count % (BATCH * LANES)..].first_chunk_mut();
                    isa.compress(numbers, lanes, out.expect("there is room"));
                    word_count += lanes.count_ones() as usize;
                    numbers = numbers + isa.splat(LANES as u32);
                }

                let mut sum = 0;
                for &word in &words[..word_count] {
                    let (hit, lane) = (word as usize / LANES % BATCH, word as usize % LANES);
                    let (u, mut bits) = (hit_cells[hit] as usize - first_cell, hits[hit].0[lane]);
                    loop {
                        let slot = bits.trailing_zeros() as usize % 32 * LANES + lane;
                        sum += u64::from(found(u, cells[slot].into()));
                        bits &= bits - 1;
                        if bits == 0 {
                            break;
                        }
                    }
                }
                total += u128::from(sum);
            }
            total
        },
    )
}

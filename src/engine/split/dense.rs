//! The dense join, for colours with few queens, where many pairs of placements fit.
//!
//! Each 16-bit half of a lane holds placements of one cell, so counting its bits counts by cell.

use super::matrix::Matrix;
use super::pieces::{self, PieceTable, fitting, piece_count};
use super::planes::{BLOCK, Blocks, Slots};
use super::probes::{FIRST_PIECES, Probes};
use super::quarter::Quarter;
use crate::engine::colour::LineSet;
use crate::simd::{Isa, LANES};
use std::ops::Range;

/// The cells that lie side by side in a block.
const GROUP: usize = 2 * LANES;
/// The placements of one cell in a block.
const DEPTH: usize = BLOCK / GROUP;
/// With no more queens in a probe, a pass counts at most 6! × 32 < 2¹⁶ pairs for each cell.
pub(super) const MAX_QUEENS: usize = 6;

#[derive(Clone)]
pub(super) struct Dense {
    blocks: Blocks,
    /// The blocks of each group of cells: as many as its largest cell needs.
    groups: Vec<Range<usize>>,
}

impl Dense {
    pub fn new<I: Isa>(isa: I, quarter: &Quarter, cells: &[LineSet]) -> Self {
        let mut blocks = Blocks::with_capacity(quarter.size, cells.len().div_ceil(GROUP));
        let (mut groups, mut group, mut seen) = (Vec::new(), Vec::new(), 0);
        quarter.for_each_cell(cells.iter().copied(), |placements| {
            let (lane, first_bit) = (seen % LANES, seen % GROUP / LANES * DEPTH);
            for (index, placements) in placements.chunks(DEPTH).enumerate() {
                if index == group.len() {
                    group.push(Slots::EMPTY);
                }
                let slots = &mut group[index];
                slots.in_use.0[lane] |= ((1 << placements.len()) - 1) << first_bit;
                for (bit, placement) in (first_bit..).zip(placements) {
                    slots.set(bit * LANES + lane, placement.diagonals);
                }
            }
            seen += 1;
            if seen % GROUP == 0 || seen == cells.len() {
                groups.push(blocks.len()..blocks.len() + group.len());
                group.iter().for_each(|slots| blocks.push(isa, slots));
                group.clear();
            }
        });
        Self { blocks, groups }
    }

    /// Adds to `counts` the fitting pairs of each cell of `us` with each of its columns' cells.
    pub fn join<I: Isa>(
        &self,
        isa: I,
        probes: &Probes,
        us: &Range<usize>,
        tables: &mut [PieceTable],
        counts: &mut Matrix,
    ) {
        let (pieces, stride) = (piece_count(&probes.rows), counts.stride);
        for (blocks, column) in self.groups.iter().zip((0..stride).step_by(GROUP)) {
            for first in blocks.clone().step_by(2) {
                let count = (blocks.end - first).min(2);
                for (block, tables) in (first..first + count).zip(tables.chunks_mut(pieces)) {
                    pieces::fill(isa, tables, self.blocks.get(block), &probes.rows);
                }
                let pass = match (pieces, count) {
                    (1, 1) => pass::<I, 1, 1>,
                    (1, 2) => pass::<I, 1, 2>,
                    (2, 1) => pass::<I, 2, 1>,
                    (2, 2) => pass::<I, 2, 2>,
                    (3, 1) => pass::<I, 3, 1>,
                    (3, 2) => pass::<I, 3, 2>,
                    _ => unreachable!("a probe of {pieces} pieces is sieved"),
                };
                pass(isa, tables, probes, us, &mut counts.entries[column..], stride);
            }
        }
    }
}

/// The inner loop: every probe against one or two blocks.
fn pass<I: Isa, const PIECES: usize, const BLOCKS: usize>(
    isa: I,
    tables: &[PieceTable],
    probes: &Probes,
    us: &Range<usize>,
    counts: &mut [u32],
    stride: usize,
) {
    let tables: &[[PieceTable; PIECES]; BLOCKS] =
        tables.as_chunks().0.first_chunk().expect("there are tables for two blocks");
    let (codes, bounds) = (&probes.fields[FIRST_PIECES][..], probes.bounds(us));
    isa.enter(
        #[inline(always)]
        move || {
            for (cell, row) in bounds.windows(2).zip(counts.chunks_mut(stride)) {
                // Planes are added in binary, so that only the top carries need their bits counted.
                let [mut ones, mut twos, mut sum] = [isa.splat(0); 3];
                for &[a, b] in codes[cell[0] as usize..cell[1] as usize].as_chunks().0 {
                    let (a, b, first, last) = (a.into(), b.into(), &tables[0], &tables[BLOCKS - 1]);
                    let mut carry =
                        isa.carry_save(&mut ones, fitting(isa, first, a), fitting(isa, first, b));
                    if BLOCKS == 2 {
                        let other =
                            isa.carry_save(&mut ones, fitting(isa, last, a), fitting(isa, last, b));
                        carry = isa.carry_save(&mut twos, carry, other);
                    }
                    sum = sum + isa.count_bits(carry);
                }
                if BLOCKS == 2 {
                    sum = sum + sum + isa.count_bits(twos);
                }
                sum = sum + sum + isa.count_bits(ones);
                let halves = [sum & isa.splat(0xffff), isa.shift_right(sum, 16)];
                for (entries, half) in row[..GROUP].as_chunks_mut().0.iter_mut().zip(halves) {
                    *entries = isa.lanes(isa.load(entries) + half);
                }
            }
        },
    )
}

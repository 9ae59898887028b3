//! For one block, which of its placements leave each piece of a probe unattacked.

use super::planes::Block;
use super::quarter::diagonals;
use crate::simd::{Isa, Plane};

/// A piece that fits with nothing. It would be two queens in one column.
pub(super) const NO_PIECE: u8 = u8::MAX;
/// The sixteen rows that a quarter can have.
pub(super) const MAX_PIECES: usize = 8;

/// A plane for each value of a piece. The spare ones hold the planes of its first row while the
/// table is filled, and put the tables on different cache sets.
pub(super) type PieceTable = [Plane; 256 + 21];

/// The number of pieces in a probe on `rows`. One with no queens still looks up the slots in use.
pub(super) fn piece_count(rows: &[usize]) -> usize {
    rows.len().div_ceil(2).max(1)
}

/// Fills a table for each piece of the probes on `rows`.
pub(super) fn fill<I: Isa>(isa: I, tables: &mut [PieceTable], block: Block, rows: &[usize]) {
    let size = block.falling.len();
    let width = size.div_ceil(2);
    tables[0][0] = *block.in_use;
    isa.enter(
        #[inline(always)]
        move || {
            let in_use = isa.load(&block.in_use.0);
            for (table, rows) in tables.iter_mut().zip(rows.chunks(2)) {
                let through = |row: usize| {
                    // A step of two columns is a step of one diagonal each way.
                    let [falling, rising] = diagonals(size, row, 0);
                    block.falling[falling..][..width].iter().zip(&block.rising[rising..])
                };
                let (entries, spare) = table.split_at_mut(256);
                let singles = if rows.len() == 1 { &mut entries[..] } else { &mut spare[..] };
                for (entry, (falling, rising)) in singles.iter_mut().zip(through(rows[0])) {
                    entry.0 = isa.lanes(in_use & !(isa.load(&falling.0) | isa.load(&rising.0)));
                }
                if let [_, second] = *rows {
                    for (entries, (falling, rising)) in
                        entries.chunks_mut(width).zip(through(second))
                    {
                        let attacked = isa.load(&falling.0) | isa.load(&rising.0);
                        for (entry, first) in entries.iter_mut().zip(&*spare) {
                            entry.0 = isa.lanes(isa.load(&first.0) & !attacked);
                        }
                    }
                }
                table[usize::from(NO_PIECE)] = Plane::default();
            }
        },
    )
}

/// The placements of the block that share no diagonal with a probe.
#[inline(always)]
pub(super) fn fitting<I: Isa, const PIECES: usize>(
    isa: I,
    tables: &[PieceTable; PIECES],
    pieces: u64,
) -> I::Vector {
    let mut fitting = isa.splat(!0);
    for (index, table) in tables.iter().enumerate() {
        fitting = fitting & isa.load(&table[usize::from((pieces >> (8 * index)) as u8)].0);
    }
    fitting
}

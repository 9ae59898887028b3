//! Parquet: the columns of the CSV, as signed integers.
//!
//! The `parquet` crate writes the headers and the footer, and decodes values. The pages are encoded
//! here, since its general encoders take longer than the search.

#[cfg(not(feature = "parquet"))]
mod absent;
#[cfg(feature = "parquet")]
mod chunk;
#[cfg(feature = "parquet")]
mod column;
mod guard;
#[cfg(feature = "parquet")]
mod layout;
#[cfg(feature = "parquet")]
mod pages;
#[cfg(feature = "parquet")]
mod read;
#[cfg(feature = "parquet")]
mod seal;
#[cfg(feature = "parquet")]
mod write;

use crate::Batch;
use crate::board::{Packed, Part, nibbles};
#[cfg(not(feature = "parquet"))]
pub(crate) use absent::{Table, as_csv};
pub use guard::is_catching_panics;
#[cfg(feature = "parquet")]
pub(crate) use {read::as_csv, write::Table};

pub(super) const MAGIC: &[u8] = b"PAR1";

/// One value of a table.
pub(crate) type Cell = u16;

/// The cell of a line with no queen.
pub(super) const NULL: Cell = Cell::MAX;

/// Solutions as the columns of a table, with any orbits last.
pub(crate) fn columns(part: &Part, base: u8) -> Vec<Vec<Cell>> {
    match part {
        Part::Batch(batch) => batch_columns(batch, base),
        Part::Packed(packed) => packed_columns(packed, base),
    }
}

fn batch_columns(batch: &Batch, base: u8) -> Vec<Vec<Cell>> {
    let solutions = batch.values().chunks_exact(batch.size());
    let column = |index: usize| solutions.clone().map(move |rows| Cell::from(rows[index] + base));
    let mut columns: Vec<Vec<_>> = (0..batch.size()).map(|index| column(index).collect()).collect();
    if !batch.orbits().is_empty() {
        columns.push(batch.orbits().iter().map(|&orbit| orbit.into()).collect());
    }
    columns
}

fn packed_columns(packed: &Packed, base: u8) -> Vec<Vec<Cell>> {
    let mut columns = vec![vec![Cell::from(packed.first + base); packed.keys.len()]];
    // A cell holds four nibbles, and a vector holds many cells.
    let per_cell = Cell::BITS as usize / nibbles::BITS;
    let mut quarters: Vec<Cell> = Vec::new();
    for index in 0..packed.size - 1 {
        let shift = nibbles::BITS * (nibbles::COUNT - 1 - index);
        if index % per_cell == 0 {
            let start = shift / Cell::BITS as usize * Cell::BITS as usize;
            quarters = packed.keys.iter().map(|key| (key >> start) as Cell).collect();
        }
        let shift = shift % Cell::BITS as usize;
        let row = |quarter: &Cell| Cell::from(packed.row((quarter >> shift) as u8) + base);
        columns.push(quarters.iter().map(row).collect());
    }
    columns
}

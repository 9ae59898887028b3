//! The colour split in its plainest form, which the tests and the spot checks hold the fast ones to:
//!
//! ```text
//! Q(N) = Σ over row sets R and column sets C of light(R, C) × dark(not R, not C)
//! ```
//!
//! It shares no code with the tables, the joins or the bundles.

use crate::board::bits;

/// The number of solutions, by the identity itself.
#[cfg(test)]
pub fn total(size: usize) -> u128 {
    let sets = || 0..1 << size;
    sets().flat_map(|rows| sets().map(move |columns| term(size, rows, columns))).sum()
}

/// The solutions whose queens on light squares use exactly these rows and columns.
#[cfg(test)]
pub fn term(size: usize, rows: u64, columns: u64) -> u128 {
    let board = (1 << size) - 1;
    let count = |colour, rows, columns| one_colour(size, colour, rows, columns, &|| false).unwrap();
    match count(0, rows, columns) {
        0 => 0,
        light => light * count(1, board ^ rows, board ^ columns),
    }
}

/// The ways to fill these rows and columns on squares whose row + column has the parity `colour`.
/// That can take seconds, so it asks now and then whether to give up, and then gives `None`.
pub fn one_colour(
    size: usize,
    colour: usize,
    rows: u64,
    columns: u64,
    gives_up: &dyn Fn() -> bool,
) -> Option<u128> {
    let mut rows: Vec<_> = bits(rows).collect();
    // Any order gives the same count. Central rows have the fewest choices, so they go first.
    rows.sort_by_key(|row| (2 * row).abs_diff(size - 1));
    let free = Free { columns, sums: u64::MAX, differences: u64::MAX };
    fill(colour, &rows, free, gives_up).map(u128::from)
}

/// A search with so many rows left is long enough to ask first.
const LONG_SEARCH: usize = 16;

/// The lines that hold no queen. A square's diagonals are row + column and 32 + column − row.
#[derive(Clone, Copy)]
struct Free {
    columns: u64,
    sums: u64,
    differences: u64,
}

fn fill(colour: usize, rows: &[usize], free: Free, gives_up: &dyn Fn() -> bool) -> Option<u64> {
    let Some((&row, later_rows)) = rows.split_first() else {
        return Some((free.columns == 0).into());
    };
    if rows.len() >= LONG_SEARCH && gives_up() {
        return None;
    }
    let of_colour = 0x5555_5555 << ((row + colour) % 2);
    let mut count = 0;
    for column in bits(of_colour & free.columns & free.sums >> row & free.differences >> (32 - row))
    {
        let rest = Free {
            columns: free.columns ^ 1 << column,
            sums: free.sums ^ 1 << (row + column),
            differences: free.differences ^ 1 << (32 + column - row),
        };
        count += fill(colour, later_rows, rest, gives_up)?;
    }
    Some(count)
}

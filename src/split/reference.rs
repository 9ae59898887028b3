//! The colour split in its plainest form, which the tests hold the fast one to:
//!
//! ```text
//! Q(N) = Σ over row sets R and column sets C of light(R, C) × dark(not R, not C)
//! ```
//!
//! It shares no code with the tables or the joins.

/// The number of solutions, by the identity itself.
pub fn total(size: usize) -> u128 {
    let sets = || 0..1 << size;
    sets().flat_map(|rows| sets().map(move |columns| term(size, rows, columns))).sum()
}

/// The solutions whose queens on light squares use exactly these rows and columns.
pub fn term(size: usize, rows: u64, columns: u64) -> u128 {
    let board = (1 << size) - 1;
    match one_colour(0, rows, columns) {
        0 => 0,
        light => light * one_colour(1, board ^ rows, board ^ columns),
    }
}

/// The ways to fill these rows and columns on squares whose row + column has the parity `colour`.
/// Those squares are two quarters, one on the even rows and one on the odd.
fn one_colour(colour: usize, rows: u64, columns: u64) -> u128 {
    let lines =
        |set: u64, parity| (parity..32).step_by(2).filter(|line| set >> line & 1 == 1).collect();
    let [first, second] = [0, 1].map(|parity| {
        let (rows, mut columns): (Vec<_>, Vec<_>) =
            (lines(rows, parity), lines(columns, parity ^ colour));
        let mut placements = Vec::new();
        if rows.len() == columns.len() {
            place(&rows, &mut columns, 0, &mut placements);
        }
        placements
    });
    first.iter().map(|a| second.iter().filter(|&b| a & b == 0).count() as u128).sum()
}

/// Adds the diagonals of each way to give `rows` one of `columns` each, avoiding those `held`.
fn place(rows: &[usize], columns: &mut [usize], held: u64, placements: &mut Vec<u64>) {
    let Some((row, later_rows)) = rows.split_first() else { return placements.push(held) };
    for choice in 0..columns.len() {
        columns.swap(0, choice);
        // The diagonals of one colour are two apart, so each direction has at most 32.
        let diagonals = 1 << ((row + columns[0]) / 2) | 1 << (32 + (32 + row - columns[0]) / 2);
        if held & diagonals == 0 {
            place(later_rows, &mut columns[1..], held | diagonals, placements);
        }
        columns.swap(0, choice);
    }
}

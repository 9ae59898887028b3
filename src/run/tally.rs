//! What tasks give, and how it adds up.

use std::iter::Sum;
use std::ops::Add;
use std::time::Duration;

/// Sums over some tasks. A board has fewer than 32! < 2¹¹⁸ solutions, so none can overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solutions: u128,
    /// On an empty board, the solutions that a half turn keeps.
    pub half_turn: u128,
    /// On an empty board, the solutions that a quarter turn keeps.
    pub quarter_turn: u128,
    /// In a puzzle, the symmetry classes.
    pub classes: u128,
    /// Only the bundle engine fills in this and the next.
    pub by_even_queens: Subtotals,
    pub spot_checks: u64,
    /// What the tasks took, on all threads together. The driver fills it in.
    pub time: Duration,
}

impl Tally {
    /// Notes a symmetry class of `orbit` members, but not those members as solutions.
    pub fn add_class(&mut self, orbit: u8, is_puzzle: bool) {
        if is_puzzle {
            self.classes += 1;
        } else {
            self.half_turn += u128::from(if orbit <= 4 { orbit } else { 0 });
            self.quarter_turn += u128::from(if orbit <= 2 { orbit } else { 0 });
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            solutions: self.solutions + other.solutions,
            half_turn: self.half_turn + other.half_turn,
            quarter_turn: self.quarter_turn + other.quarter_turn,
            classes: self.classes + other.classes,
            by_even_queens: self.by_even_queens + other.by_even_queens,
            spot_checks: self.spot_checks + other.spot_checks,
            time: self.time + other.time,
        }
    }
}

/// Solutions by their number of queens on even squares. Rows and columns each add up to the same
/// sum, so an even number stand on odd squares: the number has the parity of N, and half of it
/// is enough for an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Subtotals([u128; 17]);

impl Subtotals {
    /// So many solutions, each with `even_queens`, which is at most 32.
    pub fn of(even_queens: usize, solutions: u128) -> Self {
        let mut subtotals = Self::default();
        subtotals.0[even_queens / 2] = solutions;
        subtotals
    }

    /// Each number of queens that has solutions on a board of this size, with how many.
    pub fn entries(self, size: usize) -> impl Iterator<Item = (usize, u128)> {
        (size % 2..).step_by(2).zip(self.0).filter(|&(_, solutions)| solutions > 0)
    }
}

impl Add for Subtotals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

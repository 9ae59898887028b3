//! Refuting a puzzle by counting: k columns, or k rows, need k lines of each other direction.
//!
//! A search would try every order of the k − 1 lines that there are. A matching finds such a
//! shortage, wherever there is one, in microseconds.

use crate::board::bits;

/// The most diagonals that run one way.
const MAX_LINES: usize = 127;

/// Whether some columns or rows have their free squares on too few rows or diagonals.
pub fn refutes(allowed_rows: &[u64]) -> bool {
    let mut allowed_columns = vec![0; allowed_rows.len()];
    for (column, &rows) in allowed_rows.iter().enumerate() {
        bits(rows).for_each(|row| allowed_columns[row] |= 1 << column);
    }
    !(have_own_lines(allowed_rows.iter().map(|&rows| rows.into()))
        && have_own_diagonals(allowed_rows)
        && have_own_diagonals(&allowed_columns))
}

/// Shifting each column's squares by its index, one way or the other, lines up the diagonals.
fn have_own_diagonals(squares: &[u64]) -> bool {
    let diagonals = |(index, &free): (usize, &u64)| u128::from(free) << index;
    have_own_lines(squares.iter().enumerate().map(diagonals))
        && have_own_lines(squares.iter().rev().enumerate().map(diagonals))
}

/// Whether each queen can have a line to itself, given the mask of lines that are open to each.
fn have_own_lines(choices: impl Iterator<Item = u128>) -> bool {
    let mut matching = Matching { choices: choices.collect(), holders: [None; MAX_LINES] };
    (0..matching.choices.len()).all(|queen| matching.seat(queen, &mut 0))
}

struct Matching {
    choices: Vec<u128>,
    /// The queen that holds each line.
    holders: [Option<usize>; MAX_LINES],
}

impl Matching {
    /// Gives `queen` a line that is not yet `tried`, moving its holder on if need be.
    fn seat(&mut self, queen: usize, tried: &mut u128) -> bool {
        while self.choices[queen] & !*tried != 0 {
            let line = (self.choices[queen] & !*tried).trailing_zeros() as usize;
            *tried |= 1 << line;
            if self.holders[line].is_none_or(|holder| self.seat(holder, tried)) {
                self.holders[line] = Some(queen);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matching_exists_unless_some_queens_have_too_few_lines() {
        let mut random = fastrand::Rng::with_seed(9);
        let mut matched = 0;
        for _ in 0..2000 {
            let choices = [(); 7].map(|()| random.u128(..256) & random.u128(..256));
            let has_enough = |queens: u64| {
                let lines = bits(queens).fold(0, |lines, queen| lines | choices[queen]);
                lines.count_ones() >= queens.count_ones()
            };
            let expected = (0..1 << 7).all(has_enough);
            assert_eq!(have_own_lines(choices.into_iter()), expected, "{choices:?}");
            matched += usize::from(expected);
        }
        assert!((200..1800).contains(&matched));
    }
}

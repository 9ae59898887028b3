//! The test of one board. It stands on its own, so that a fault in the search cannot hide in it.

use super::wording::name;
use crate::format::{Entry, Notation, counted};
use crate::{Board, Problem, Square};

/// Why the entry does not solve `problem`, if it does not. `holders` is room to work in.
pub(super) fn objection(
    entry: &Entry,
    problem: &Problem,
    notation: &Notation,
    holders: &mut Vec<usize>,
) -> Option<String> {
    attack(&entry.board, notation, holders)
        .or_else(|| missed_puzzle(entry.board.queens(), problem, notation))
        .or_else(|| wrong_orbit(entry.board.queens(), entry.orbit?, problem))
}

fn attack(board: &Board, notation: &Notation, holders: &mut Vec<usize>) -> Option<String> {
    let (size, queens) = (board.size(), board.queens());
    if queens.len() != size {
        return Some(format!("the board has {} instead of {size}", counted(queens.len(), "queen")));
    }
    if size <= 32 && are_at_peace(queens) {
        return None;
    }
    // For each column, row and diagonal, the queen that stands on it.
    holders.clear();
    holders.resize(6 * size, usize::MAX);
    for (index, &queen) in queens.iter().enumerate() {
        let (column, row) = (queen.column, queen.row);
        let lines = [
            ("column", column),
            ("row", size + row),
            ("diagonal", 2 * size + column + row),
            ("diagonal", 5 * size + column - row),
        ];
        for (kind, line) in lines {
            if let Some(&other) = queens.get(std::mem::replace(&mut holders[line], index)) {
                let (other, queen) = (name(other, notation), name(queen, notation));
                return Some(format!("{other} and {queen} share a {kind}"));
            }
        }
    }
    None
}

/// A shortcut for the sound boards of up to 32 columns, of which files have millions.
fn are_at_peace(queens: &[Square]) -> bool {
    let (mut taken, mut shared) = ([0u64; 4], 0);
    for &Square { column, row } in queens {
        for (taken, line) in taken.iter_mut().zip([column, row, column + row, 31 + column - row]) {
            shared |= *taken & 1 << line;
            *taken |= 1 << line;
        }
    }
    shared == 0
}

/// `queens` are a solution of the empty board, in the order of their columns.
fn misfit(queens: &[Square], problem: &Problem) -> Option<String> {
    let is_taken = |square: &&Square| queens.get(square.column) == Some(*square);
    if let Some(fixed) = problem.placed().iter().find(|fixed| !is_taken(fixed)) {
        return Some(format!("the fixed queen on {fixed} is missing"));
    }
    let blocked = problem.blocked().iter().find(is_taken);
    blocked.map(|queen| format!("the queen on {queen} is on a blocked square"))
}

fn missed_puzzle(queens: &[Square], problem: &Problem, notation: &Notation) -> Option<String> {
    let reason = misfit(queens, problem)?;
    // A list by row is the same list by column, a quarter turn on.
    let (other_way, advice) = match notation.by_row {
        true => (turned(&turned(&turned(queens))), "if read by column"),
        false => (turned(queens), "if read by row"),
    };
    let may_turn = notation.base.is_some() && !notation.is_oriented;
    if may_turn && misfit(&other_way, problem).is_none() {
        return Some(format!("{reason}; the board would fit {advice}"));
    }
    Some(reason)
}

/// A list of a puzzle's classes counts only the images that fit it, so either count is right.
fn wrong_orbit(queens: &[Square], orbit: i32, problem: &Problem) -> Option<String> {
    let mirrored = queens.iter().map(|it| Square::new(it.column, queens.len() - 1 - it.row));
    let mut images = vec![queens.to_vec(), mirrored.collect()];
    for earlier in 0..6 {
        images.push(turned(&images[earlier]));
    }
    images.sort_unstable();
    images.dedup();
    let fitting = images.iter().filter(|image| misfit(image, problem).is_none()).count();
    match orbit {
        _ if [fitting, images.len()].contains(&(orbit as usize)) => None,
        ..=0 => Some(format!("the orbit is {fitting}, but the line gives none")),
        _ => Some(format!("the orbit is {fitting}, not {orbit}")),
    }
}

/// A solution, a quarter turn clockwise.
fn turned(queens: &[Square]) -> Vec<Square> {
    let mut image = queens.to_vec();
    for queen in queens {
        image[queen.row] = Square::new(queen.row, queens.len() - 1 - queen.column);
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::{Itertools, iproduct};

    #[test]
    fn the_shortcut_knows_every_attack() {
        let squares = iproduct!(0..32, 0..32).map(|(column, row)| Square::new(column, row));
        for (first, second) in squares.tuple_combinations() {
            assert_eq!(are_at_peace(&[first, second]), !first.attacks(second), "{first} {second}");
        }
    }
}

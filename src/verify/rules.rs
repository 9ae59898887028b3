//! The test of one board. It shares no code with the search, so a fault there cannot hide in it.

use super::report::Fault;
use super::wording::{name, quoted};
use crate::format::{Entry, Notation, counted};
use crate::{Board, Problem, Solution, Square};

/// The solution of `problem` that `entry` is, or else its fault.
pub(super) fn solution(entry: &Entry, problem: &Problem) -> Result<Solution, Fault> {
    let Entry { line, board, notation, .. } = entry;
    let fault = |reason| Fault { line: *line, reason, fits_other_way: false };
    let wrong = |reason| fault(quoted(reason, board, notation));
    if let Some(damage) = &entry.damage {
        return Err(fault(damage.clone()));
    }
    if let Some(reason) = attack(board, notation) {
        return Err(wrong(reason));
    }
    let solution = Solution::unchecked(board.queens().iter().map(|queen| queen.row).collect());
    if let Some(reason) = misfit(&solution, problem) {
        if !fits_other_way(&solution, problem, notation) {
            return Err(wrong(reason));
        }
        let way = if notation.by_row { "column" } else { "row" };
        let reason = format!("{reason}; the board would fit if read by {way}");
        return Err(Fault { fits_other_way: true, ..wrong(reason) });
    }
    match entry.orbit.and_then(|orbit| wrong_orbit(&solution, orbit as usize, problem)) {
        Some(reason) => Err(wrong(reason)),
        None => Ok(solution),
    }
}

/// Why a board is no solution, leaving any puzzle aside.
fn attack(board: &Board, notation: &Notation) -> Option<String> {
    let (size, queens) = (board.size(), board.queens().len());
    if queens != size {
        return Some(format!("the board has {} instead of {size}", counted(queens, "queen")));
    }
    let (first, second) = board.attacking_pair()?;
    let shared = match (first.column == second.column, first.row == second.row) {
        (true, _) => "column",
        (_, true) => "row",
        _ => "diagonal",
    };
    Some(format!("{} and {} share a {shared}", name(first, notation), name(second, notation)))
}

fn misfit(solution: &Solution, problem: &Problem) -> Option<String> {
    let is_taken = |square: &&Square| solution.rows().get(square.column) == Some(&square.row);
    if let Some(fixed) = problem.placed().iter().find(|fixed| !is_taken(fixed)) {
        return Some(format!("the fixed queen on {fixed} is missing"));
    }
    let blocked = problem.blocked().iter().find(is_taken);
    blocked.map(|queen| format!("the queen on {queen} is on a blocked square"))
}

/// Reading a list by row in place of by column turns its board by a quarter.
fn fits_other_way(solution: &Solution, problem: &Problem, notation: &Notation) -> bool {
    if notation.base.is_none() || notation.is_oriented {
        return false;
    }
    let [_, turned_right, _, turned_left, ..] = solution.images();
    misfit(if notation.by_row { &turned_left } else { &turned_right }, problem).is_none()
}

/// A list of a puzzle's classes counts only the images that fit it, so either count is right.
fn wrong_orbit(solution: &Solution, orbit: usize, problem: &Problem) -> Option<String> {
    let mut images = solution.images().to_vec();
    images.sort_unstable();
    images.dedup();
    let fitting = images.iter().filter(|image| misfit(image, problem).is_none()).count();
    match orbit {
        _ if orbit == fitting || orbit == images.len() => None,
        0 => Some(format!("the orbit is {fitting}, but the line gives none")),
        _ => Some(format!("the orbit is {fitting}, not {orbit}")),
    }
}

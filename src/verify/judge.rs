//! The verdict on each board of a parcel, which depends on no other board.

use super::class::Member;
use super::report::Fault;
use super::rules;
use crate::board::peace;
use crate::format::{Boards, Item, Parcel};
use crate::{Problem, Result, Square};

pub(super) enum Judgement {
    Valid(Member),
    Invalid(Box<Fault>),
}

/// Boards, and a verdict on each.
pub(super) struct Judged {
    pub boards: Boards,
    pub verdicts: Vec<Judgement>,
}

impl Judged {
    pub fn new(parcel: Parcel, problem: &Problem) -> Result<Self> {
        let boards = parcel.open()?;
        let verdict = |index| match boards.item(index) {
            Item::Full { rows, .. } if solves(rows, problem) => {
                Judgement::Valid(Member::of(rows.iter().map(|&row| row as usize)))
            }
            _ => by_the_rules(&boards, index, problem),
        };
        let verdicts = (0..boards.len()).map(verdict).collect();
        Ok(Self { boards, verdicts })
    }
}

/// A shortcut for the sound boards, which need no reason.
fn solves(rows: &[u32], problem: &Problem) -> bool {
    let is_taken = |square: &Square| rows.get(square.column) == Some(&(square.row as u32));
    peace::are_rows_of_a_solution(rows)
        && problem.placed().iter().all(is_taken)
        && !problem.blocked().iter().any(is_taken)
}

fn by_the_rules(boards: &Boards, index: usize, problem: &Problem) -> Judgement {
    match rules::solution(&boards.entry(index), problem) {
        Ok(solution) => Judgement::Valid(Member::of(solution.rows().iter().copied())),
        Err(fault) => Judgement::Invalid(Box::new(fault)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Reader, Reading};

    #[test]
    fn the_shortcut_agrees_with_the_rules() {
        let list =
            |code: u32| format!("{:?}\n", [0, 1, 2, 3, 4].map(|place| code / 5u32.pow(place) % 5));
        let lists: String = (0..5u32.pow(5)).map(list).collect();
        let boards = Reader::new(lists.as_bytes(), Reading::default()).unwrap().take_unread();
        let empty = Problem::new(5).unwrap();
        let corner = Square::new(0, 0);
        let problems =
            [(empty.clone().place(corner), 2), (empty.clone().block(corner), 8), (Ok(empty), 10)];
        for (problem, solutions) in problems {
            let (problem, mut valid) = (problem.unwrap(), 0);
            for index in 0..boards.len() {
                let Item::Full { rows, .. } = boards.item(index) else { panic!("board {index}") };
                let is_valid =
                    matches!(by_the_rules(&boards, index, &problem), Judgement::Valid(_));
                assert_eq!(solves(rows, &problem), is_valid, "{rows:?}");
                valid += usize::from(is_valid);
            }
            assert_eq!(valid, solutions);
        }
    }
}

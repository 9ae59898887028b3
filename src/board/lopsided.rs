//! Seeded puzzles for tests, whose fixed queens crowd into one part of the board. They give the
//! engines' thresholds sizes that no empty board does, and many fixed queens make any N cheap.

use crate::board::Forecast;
use crate::{Problem, Square};
use fastrand::Rng;

/// Where the fixed queens are taken from first.
#[derive(Clone, Copy)]
enum Crowd {
    Evenly,
    Quarter { column: usize, row: usize },
    Colour(usize),
    Columns(usize),
    Rows(usize),
    Edge { column: usize },
    Corner(Square),
}

impl Crowd {
    fn draw(size: usize, random: &mut Rng) -> Self {
        let [column, row] = [random.usize(..2), random.usize(..2)];
        let corner = Square::new(column * (size - 1), row * (size - 1));
        let crowds = [
            Self::Evenly,
            Self::Quarter { column, row },
            Self::Colour(row),
            Self::Columns(column),
            Self::Rows(row),
            Self::Edge { column: corner.column },
            Self::Corner(corner),
        ];
        crowds[random.usize(..crowds.len())]
    }

    fn distance(self, queen: Square) -> usize {
        match self {
            Self::Evenly => 0,
            Self::Quarter { column, row } => {
                ((queen.column + column) % 2) | ((queen.row + row) % 2)
            }
            Self::Colour(colour) => (queen.column + queen.row + colour) % 2,
            Self::Columns(parity) => (queen.column + parity) % 2,
            Self::Rows(parity) => (queen.row + parity) % 2,
            Self::Edge { column } => queen.column.abs_diff(column),
            Self::Corner(corner) => {
                queen.column.abs_diff(corner.column) + queen.row.abs_diff(corner.row)
            }
        }
    }
}

/// A puzzle that has a solution, with as few fixed queens as keep its forecast within `most_nodes`.
pub(crate) fn puzzle(size: usize, most_nodes: f64, random: &mut Rng) -> Problem {
    let mut queens = any_solution(size, random);
    let mut problem = Problem::new(size).unwrap();
    let blocked = [0, 0, 3, 2 * size][random.usize(..4)];
    for _ in 0..blocked {
        let square = Square::new(random.usize(..size), random.usize(..size));
        if !queens.contains(&square) {
            problem = problem.block(square).unwrap();
        }
    }
    let crowd = Crowd::draw(size, random);
    random.shuffle(&mut queens);
    queens.sort_by_key(|&queen| crowd.distance(queen));
    for queen in queens {
        problem = problem.place(queen).unwrap();
        if Forecast::of(&problem).nodes <= most_nodes {
            break;
        }
    }
    problem
}

/// Swaps the rows of two queens whenever that adds no attack, until there is none.
fn any_solution(size: usize, random: &mut Rng) -> Vec<Square> {
    let mut queens: Vec<_> = (0..size).map(|line| Square::new(line, line)).collect();
    let swap = |queens: &mut [Square], [first, second]: [usize; 2]| {
        (queens[first].row, queens[second].row) = (queens[second].row, queens[first].row);
    };
    let attacks_on = |queens: &[Square], index: usize| {
        queens.iter().filter(|other| other.attacks(queens[index])).count()
    };
    while (0..size).any(|index| attacks_on(&queens, index) > 0) {
        let pair = [random.usize(..size), random.usize(..size)];
        let before = attacks_on(&queens, pair[0]) + attacks_on(&queens, pair[1]);
        swap(&mut queens, pair);
        let after = attacks_on(&queens, pair[0]) + attacks_on(&queens, pair[1]);
        // An occasional step back leaves a dead end.
        if after > before && random.u16(..500) > 0 {
            swap(&mut queens, pair);
        }
    }
    queens
}

//! The symmetry class of a valid board, as a key to look it up by.

use crate::{Board, Square};
use std::{array::from_fn, sync::LazyLock};

pub(super) const MAX_PACKED_SIZE: usize = 25;
/// That many packed rows, each of them 1.
const PACKED_ONES: u128 = (1 << (5 * MAX_PACKED_SIZE)) / 31;
/// Each row at each place from the end, because a load is quicker than a shift of 128 bits.
static PACKED_AT: LazyLock<[[u128; 32]; MAX_PACKED_SIZE]> =
    LazyLock::new(|| from_fn(|place| from_fn(|row| (row as u128) << (5 * place))));

/// The rows of a class's smallest member: five bits each while they fit, to save an allocation. The
/// greatest row gives the size, so boards of two sizes never pack alike.
#[derive(PartialEq, Eq)]
pub(super) enum Class {
    Packed([u64; 2]),
    Long(Box<[u32]>),
}

impl Class {
    /// Short enough for the processor to overlap many look-ups.
    pub fn hash(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        match self {
            Self::Packed(words) => words.iter().copied().fold(0, mix),
            Self::Long(rows) => rows.iter().copied().map(u64::from).fold(0, mix),
        }
    }
}

/// The class of a solution, and the first symmetry that turns it into the smallest member.
pub(super) fn classify(board: &Board) -> (Class, usize) {
    if board.size() > MAX_PACKED_SIZE {
        return classify_long(board);
    }
    // Each image is the rows or the columns, read from either end and counted from either edge.
    let last = board.size() - 1;
    let (at, mut lists) = (&*PACKED_AT, [0; 4]);
    for &Square { column, row } in board.queens() {
        lists[0] |= at[last - column][row];
        lists[1] |= at[column][row];
        lists[2] |= at[last - row][column];
        lists[3] |= at[row][column];
    }
    let all_last = (PACKED_ONES >> (5 * (MAX_PACKED_SIZE - 1 - last))) * last as u128;
    let images: [u128; 8] = from_fn(|symmetry| {
        let list = lists[symmetry / 4 * 2 + symmetry % 2];
        if symmetry & 2 == 0 { list } else { all_last - list }
    });
    let smallest = images.into_iter().fold(u128::MAX, u128::min);
    let symmetry = images.iter().position(|&image| image == smallest).unwrap_or(0);
    (Class::Packed([smallest as u64, (smallest >> 64) as u64]), symmetry)
}

fn classify_long(board: &Board) -> (Class, usize) {
    let (size, queens) = (board.size(), board.queens());
    let mut columns = vec![0; size];
    for queen in queens {
        columns[queen.row] = queen.column;
    }
    let columns = &columns;
    let image = |symmetry: usize| {
        let flip =
            move |bit: usize, at: usize| if symmetry & bit == 0 { at } else { size - 1 - at };
        (0..size).map(move |column| {
            let at = flip(1, column);
            flip(2, if symmetry & 4 == 0 { queens[at].row } else { columns[at] }) as u32
        })
    };
    let smallest =
        (1..8).fold(0, |best, next| if image(next).lt(image(best)) { next } else { best });
    (Class::Long(image(smallest).collect()), smallest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn packed_classes_are_the_long_ones() {
        let all = (1..=8).flat_map(|size| Problem::new(size).unwrap().solutions().unwrap());
        for solution in all.chain(Problem::new(MAX_PACKED_SIZE).unwrap().solve()) {
            let board = Board::from(&solution);
            let (Class::Long(rows), symmetry) = classify_long(&board) else { unreachable!() };
            let packed = rows.iter().fold(0, |packed, &row| packed << 5 | u128::from(row));
            let expected = Class::Packed([packed as u64, (packed >> 64) as u64]);
            assert!(classify(&board) == (expected, symmetry), "{solution}");
        }
    }
}

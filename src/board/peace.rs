//! The test of a full board by bit masks, for files with millions of them.

use crate::{Board, Square};

/// The diagonals of a larger board do not fit in a `u64`.
const MAX_MASKED_SIZE: usize = 32;

/// Whether `queens`, which all stand on a board of `size`, are a solution of it.
#[inline]
pub(crate) fn is_solution(size: usize, queens: impl ExactSizeIterator<Item = Square>) -> bool {
    if queens.len() != size {
        return false;
    }
    if size > MAX_MASKED_SIZE {
        return Board::new(size, queens).is_ok_and(|board| board.is_solution());
    }
    let mut taken = [0u64; 4];
    let mut shared = 0;
    for Square { column, row } in queens {
        let lines = [column, row, column + row, MAX_MASKED_SIZE + column - row];
        for (taken, line) in taken.iter_mut().zip(lines) {
            shared |= *taken & 1 << line;
            *taken |= 1 << line;
        }
    }
    shared == 0
}

/// Like [`is_solution`] for the row of each column's queen.
#[inline]
pub(crate) fn are_rows_of_a_solution(rows: &[u32]) -> bool {
    if rows.len() > MAX_MASKED_SIZE {
        let queens =
            rows.iter().enumerate().map(|(column, &row)| Square::new(column, row as usize));
        return is_solution(rows.len(), queens);
    }
    // The squares of the next column that earlier queens attack, in each of three directions.
    let (mut level, mut rising, mut falling, mut shared) = (0u32, 0, 0, 0);
    for &row in rows {
        let queen = 1 << row;
        shared |= (level | rising | falling) & queen;
        level |= queen;
        rising = (rising | queen) << 1;
        falling = (falling | queen) >> 1;
    }
    shared == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn the_masks_agree_with_the_board_wherever_a_queen_is_moved() {
        for size in [1, 4, 5, MAX_MASKED_SIZE, MAX_MASKED_SIZE + 1] {
            let solution = Problem::new(size).unwrap().solve().unwrap();
            for (moved, place) in
                (0..size).flat_map(|moved| (0..size * size).map(move |place| (moved, place)))
            {
                let mut queens: Vec<_> = solution.squares().collect();
                queens[moved] = Square::new(place / size, place % size);
                let plain = Board::new(size, queens.clone()).unwrap().is_solution();
                assert_eq!(is_solution(size, queens.iter().copied()), plain, "{queens:?}");
                if queens[moved].column == moved {
                    let rows: Vec<_> = queens.iter().map(|queen| queen.row as u32).collect();
                    assert_eq!(are_rows_of_a_solution(&rows), plain, "{rows:?}");
                }
            }
            assert!(!is_solution(size, solution.squares().skip(1).collect::<Vec<_>>().into_iter()));
        }
    }
}

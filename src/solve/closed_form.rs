//! A solution of the empty board, with no search.

/// The row of each column's queen, for a `size` of 4 or more.
///
/// Counting from 1, the even rows and then the odd ones make two staircases of knight's moves.
/// They share a diagonal only if N mod 6 is 2 or 3, and then moving a few rows parts them.
pub fn rows(size: usize) -> Vec<usize> {
    let mut even: Vec<_> = (2..=size).step_by(2).collect();
    let mut odd: Vec<_> = (1..=size).step_by(2).collect();
    match size % 6 {
        2 => {
            // 3, 1, 7, 9, …, 5
            odd.swap(0, 1);
            odd[2..].rotate_left(1);
        }
        3 => {
            // 4, 6, …, 2 and 5, 7, …, 1, 3
            even.rotate_left(1);
            odd.rotate_left(2);
        }
        _ => {}
    }
    even.into_iter().chain(odd).map(|row| row - 1).collect()
}

//! The eight symmetries of the board, applied to solutions of up to 32 columns.

use std::cmp::Ordering;

/// A reflection or rotation: an optional transposition, then optional reversals.
#[derive(Clone, Copy)]
struct Symmetry(u8);

impl Symmetry {
    /// The row in `column` of the image of a solution, given with its inverse permutation.
    #[inline(always)]
    fn row(self, rows: &[u8], columns: &[u8], column: usize) -> u8 {
        let last = rows.len() - 1;
        let source = if self.0 & 4 == 0 { rows } else { columns };
        let row = source[if self.0 & 2 == 0 { column } else { last - column }];
        if self.0 & 1 == 0 { row } else { last as u8 - row }
    }
}

/// The size of a solution's symmetry class if the solution is its smallest member, else `None`.
///
/// With `allowed`, the mask of rows for each column, only images within the masks are members.
#[inline]
pub(crate) fn orbit_if_smallest(rows: &[u8], allowed: Option<&[u32]>) -> Option<u8> {
    let mut columns = [0; 32];
    for (column, &row) in rows.iter().enumerate() {
        columns[usize::from(row) % 32] = column as u8;
    }
    // Each member of the class is the image under as many symmetries as keep the solution itself.
    let (mut fitting, mut keeping) = (1, 1);
    for symmetry in (1..8).map(Symmetry) {
        let image = (0..rows.len()).map(|column| symmetry.row(rows, &columns, column));
        let fits = |masks: &[u32]| image.clone().zip(masks).all(|(row, mask)| mask >> row & 1 == 1);
        if allowed.is_none_or(fits) {
            fitting += 1;
            match image.cmp(rows.iter().copied()) {
                Ordering::Less => return None,
                Ordering::Equal => keeping += 1,
                Ordering::Greater => {}
            }
        }
    }
    Some(fitting / keeping)
}

//! Turning a task's packed solutions into bytes.

use super::prefix::{Rows, Suffix};
use crate::Batch;

/// Rows are stored a whole word at a time, and what runs over is then overwritten.
const WORD: usize = 8;
const WORD_BITS: u32 = WORD as u32 * Suffix::ROW_BITS;
/// What a solution and its overrun may take.
const ROOM: usize = size_of::<Rows>() + WORD;

/// The solutions of a board of `size` that start with `prefix` and end in each of `suffixes`.
pub(super) fn unpack(size: usize, prefix: &[u8], suffixes: &[Suffix]) -> Batch {
    let filled = prefix.len();
    let columns = size - filled;
    let mut start = Rows::default();
    start[..filled].copy_from_slice(prefix);
    let mut values = vec![0; suffixes.len() * size + ROOM];
    for (index, suffix) in suffixes.iter().enumerate() {
        let room = &mut values[index * size..][..ROOM];
        room[..start.len()].copy_from_slice(&start);
        let mut rest = suffix.0.wrapping_shl(u128::BITS - columns as u32 * Suffix::ROW_BITS);
        for word in room[filled..].chunks_exact_mut(WORD).take(columns.div_ceil(WORD)) {
            word.copy_from_slice(&spread((rest >> (u128::BITS - WORD_BITS)) as u64));
            rest <<= WORD_BITS;
        }
    }
    values.truncate(suffixes.len() * size);
    Batch::of_values(size, values)
}

/// Eight rows of five bits, as a byte each.
fn spread(rows: u64) -> [u8; WORD] {
    let fours = (rows << 12 & 0x000f_ffff_0000_0000) | (rows & 0x0000_0000_000f_ffff);
    let twos = (fours << 6 & 0x03ff_0000_03ff_0000) | (fours & 0x0000_03ff_0000_03ff);
    let ones = (twos << 3 & 0x1f00_1f00_1f00_1f00) | (twos & 0x001f_001f_001f_001f);
    ones.to_be_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_unpacks_to_what_was_packed() {
        let mut random = fastrand::Rng::with_seed(4);
        for size in 1..=32usize {
            for filled in size.saturating_sub(Suffix::MAX_COLUMNS)..=size {
                let mut rows: Vec<_> = (0..size).map(|_| random.u8(..32)).collect();
                let mut suffixes = Vec::new();
                let mut expected = Vec::new();
                for _ in 0..5 {
                    rows[filled..].fill_with(|| random.u8(..32));
                    let later = rows[filled..].iter();
                    suffixes
                        .push(later.fold(Suffix::default(), |rest, &row| rest.then(row.into())));
                    expected.extend_from_slice(&rows);
                }
                assert_eq!(unpack(size, &rows[..filled], &suffixes).values(), expected);
            }
        }
    }
}

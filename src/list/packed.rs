//! A list as bare bytes, for a caller that fills an array.

use super::request::List;
use crate::backtrack::{Found, Rows, Suffix};
use crate::{Options, Problem, Result};

/// Rows are stored a whole word at a time, and what runs over is then overwritten.
const WORD: usize = 8;
const WORD_BITS: u32 = WORD as u32 * Suffix::ROW_BITS;
/// What a solution and its overrun may take.
const ROOM: usize = size_of::<Rows>() + WORD;

impl List {
    /// The numbers of the list from 0, a byte each, in pieces that hold whole solutions. It fails
    /// and ends as [`solutions`](Self::solutions) does.
    // The Python module needs this for its speed. It is no part of the interface.
    #[doc(hidden)]
    pub fn packed(
        &self,
        problem: &Problem,
        options: &Options,
    ) -> Result<impl Iterator<Item = Result<Vec<u8>>> + Send + use<>> {
        let size = problem.size();
        let batches = self.batches(problem, options, |found| pack(&found))?;
        Ok(options.progress.ending_in_cancellation(batches.map(move |(mut bytes, chosen)| {
            bytes.truncate(chosen.end * size);
            bytes.drain(..chosen.start * size);
            bytes
        })))
    }
}

/// One task's solutions, end to end, with some spare bytes after them.
fn pack(found: &Found) -> Vec<u8> {
    let filled = found.prefix().len();
    let columns = found.size - filled;
    let mut prefix = Rows::default();
    prefix[..filled].copy_from_slice(found.prefix());
    let mut bytes = vec![0; found.suffixes.len() * found.size + ROOM];
    for (index, suffix) in found.suffixes.iter().enumerate() {
        let room = &mut bytes[index * found.size..][..ROOM];
        room[..prefix.len()].copy_from_slice(&prefix);
        let mut rest = suffix.0.wrapping_shl(u128::BITS - columns as u32 * Suffix::ROW_BITS);
        for word in room[filled..].chunks_exact_mut(WORD).take(columns.div_ceil(WORD)) {
            word.copy_from_slice(&spread((rest >> (u128::BITS - WORD_BITS)) as u64));
            rest <<= WORD_BITS;
        }
    }
    bytes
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
    fn every_size_packs_as_it_unpacks() {
        let mut random = fastrand::Rng::with_seed(4);
        for size in 1..=32 {
            let mut rows = Rows::default();
            let mut solutions = Vec::new();
            for _ in 0..20 {
                // Those that differ only after the eighth column share a prefix.
                let first = if solutions.is_empty() { 0 } else { WORD.min(size) };
                rows[first..size].fill_with(|| random.u8(..32));
                solutions.push((rows, None));
            }
            for found in Found::groups(size, &solutions) {
                let unpacked: Vec<_> = found.map(|rows, _| rows.to_vec()).collect();
                let plain = unpacked.concat();
                assert_eq!(pack(&found)[..plain.len()], plain, "N = {size}");
            }
        }
    }
}

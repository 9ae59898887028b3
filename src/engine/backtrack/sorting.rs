//! Sorting a task's solutions, which by comparisons alone takes half as long as finding them.

use super::prefix::Suffix;
use crate::run::radix::{self, DIGIT_BITS};

/// Two columns make a digit.
const DIGITS: u32 = 3;
/// With fewer solutions, clearing the counters costs more than the comparisons.
const FEWEST: usize = 200;

/// Sorts suffixes of so many `columns`: by radix on the first six, which leave few ties.
pub(super) fn sort(suffixes: &mut Vec<Suffix>, columns: usize) {
    let spare_bits = (columns as u32 * Suffix::ROW_BITS).checked_sub(DIGITS * DIGIT_BITS);
    let Some(spare_bits) = spare_bits.filter(|_| suffixes.len() >= FEWEST) else {
        return suffixes.sort_unstable();
    };
    // Each key is those six columns, above the place of its suffix.
    let places = suffixes.iter().zip(0..);
    let mut keys: Vec<_> =
        places.map(|(suffix, place)| ((suffix.0 >> spare_bits) as u64) << 32 | place).collect();
    radix::sort(&mut keys, &mut Vec::new(), 32, DIGITS);
    *suffixes = keys.iter().map(|&key| suffixes[key as u32 as usize]).collect();
    let mut start = 0;
    for tied in keys.chunk_by(|left, right| left >> 32 == right >> 32) {
        suffixes[start..][..tied.len()].sort_unstable();
        start += tied.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_comparisons() {
        let mut random = fastrand::Rng::with_seed(1);
        for columns in 0..=Suffix::MAX_COLUMNS {
            for (length, rows) in [(FEWEST - 1, 32), (FEWEST, 32), (1000, 32), (1000, 2)] {
                let mut suffixes = vec![Suffix::default(); length];
                for suffix in &mut suffixes {
                    (0..columns).for_each(|_| *suffix = suffix.then(random.usize(..rows)));
                }
                let mut expected = suffixes.clone();
                expected.sort();
                sort(&mut suffixes, columns);
                assert!(suffixes == expected, "{length} of {columns} columns");
            }
        }
    }
}

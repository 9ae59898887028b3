//! Reusing the first half of an empty board's list, upside down, as its second half.

use super::prefix::{Prefix, Suffix};
use crate::run::lock;
use std::collections::HashMap;
use std::sync::Mutex;

/// The most solutions to keep, in 10 MiB: half of those of N = 15. Beyond it, tasks search again.
const CAPACITY: usize = 10 << 17;
/// Solutions are kept as 64 bits, which hold the tasks of boards up to N = 17.
const MOST_COLUMNS: usize = (u64::BITS / Suffix::ROW_BITS) as usize;

/// The sorted solutions below some prefixes, kept until their mirror images are asked for.
#[derive(Default)]
pub(super) struct Mirrors(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    below: HashMap<[u8; 32], Vec<u64>>,
    used: usize,
}

impl Mirrors {
    /// The sorted solutions below `prefix`, from its mirror image if that is kept, or else `search`.
    pub fn sorted(
        &self,
        size: usize,
        prefix: &Prefix,
        search: impl FnOnce() -> Vec<Suffix>,
    ) -> Vec<Suffix> {
        let mut image = prefix.rows;
        image[..prefix.len()].iter_mut().for_each(|row| *row = size as u8 - 1 - *row);
        if let Some(kept) = lock(&self.0).below.remove(&image) {
            // Taking each row from the top one turns a solution over, and reverses the order.
            let top_row =
                (prefix.len()..size).fold(Suffix::default(), |rows, _| rows.then(size - 1));
            return kept
                .into_iter()
                .rev()
                .map(|rows| Suffix(top_row.0 - u128::from(rows)))
                .collect();
        }
        let found = search();
        // An entry itself takes about as much room as sixteen solutions.
        let room = found.len() + 16;
        let mut kept = lock(&self.0);
        if prefix.rows < image
            && size - prefix.len() <= MOST_COLUMNS
            && kept.used + room <= CAPACITY
        {
            kept.used += room;
            kept.below.insert(prefix.rows, found.iter().map(|suffix| suffix.0 as u64).collect());
        }
        found
    }
}

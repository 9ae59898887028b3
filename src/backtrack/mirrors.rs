//! Reusing the first half of an empty board's list, upside down, as its second half.

use super::{Prefix, Suffix};
use crate::run::lock;
use std::collections::HashMap;
use std::sync::Mutex;

/// The most solutions to keep, in 20 MiB: half of those of N = 15. Beyond it, tasks search again.
const CAPACITY: usize = 20 << 16;

/// The sorted solutions below some prefixes, kept until their mirror images are asked for.
#[derive(Default)]
pub(super) struct Mirrors(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    below: HashMap<[u8; 32], Vec<Suffix>>,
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
            let top_row =
                (prefix.len()..size).fold(Suffix::default(), |rows, _| rows.then(size - 1));
            return kept.into_iter().rev().map(|suffix| Suffix(top_row.0 - suffix.0)).collect();
        }
        let found = search();
        // An entry itself takes about as much room as eight solutions.
        let (mut kept, room) = (lock(&self.0), found.len() + 8);
        if prefix.rows < image && kept.used + room <= CAPACITY {
            kept.used += room;
            kept.below.insert(prefix.rows, found.clone());
        }
        found
    }
}

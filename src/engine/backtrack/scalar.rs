//! The search of a subtree where there are no vectors, or too few columns to fill them. It takes
//! the masks that symmetry leaves, and packs its solutions as the batched search does.

use super::prefix::{Node, Suffix};
use super::subtree::Subtree;
use crate::board::bits;

/// Subtrees with this many columns are large enough to look for a cancellation first.
const CANCELLATION_DEPTH: usize = 10;

pub(super) fn search(mut search: Subtree) -> u128 {
    let (start, allowed) = (search.start, search.allowed);
    fill(&mut search, start, allowed, Suffix::default())
}

/// Tries each safe row of the first empty column, and fills the rest in the same way.
fn fill(search: &mut Subtree, node: Node, allowed: &[u32], path: Suffix) -> u128 {
    let Some((rows, later)) = allowed.split_first() else {
        if let Some(sink) = &mut search.sink {
            sink(&[path]);
        }
        return 1;
    };
    if later.len() >= CANCELLATION_DEPTH && search.progress.is_cancelled() {
        return 0;
    }
    bits(node.safe() & rows).map(|row| fill(search, node.place(row), later, path.then(row))).sum()
}

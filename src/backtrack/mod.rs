//! Backtracking, which visits every solution: for lists, and for counts of puzzles.

mod batched;
mod plan;
mod prefix;
mod recursive;
mod tree;

use crate::board::symmetry::orbit_if_smallest;
use crate::simd::Backend;
use crate::{Progress, Simd};
pub(crate) use plan::BacktrackPlan;
pub(crate) use prefix::Prefix;
use prefix::Suffix;
pub(crate) use tree::Tree;

/// For each column, a mask of rows.
type Masks = [u32; 32];

/// Searches the subtrees of one [`Tree`].
#[derive(Clone)]
pub(crate) struct Backtracker {
    pub tree: Tree,
    pub backend: Backend,
    /// Once this is cancelled, searches end early and their results are incomplete.
    pub progress: Progress,
}

impl Backtracker {
    /// The number of leaves below `prefix`.
    pub fn count(&self, prefix: &Prefix) -> u128 {
        self.search(prefix, None)
    }

    /// Gives `visit` each solution below `prefix`, in any order, with the size of its symmetry
    /// class if the tree is of fundamental solutions.
    pub fn visit(&self, prefix: &Prefix, visit: &mut impl FnMut(&[u8], Option<u8>)) {
        if self.tree.size - prefix.len() > Suffix::MAX_COLUMNS {
            return self.tree.children(prefix).for_each(|child| self.visit(&child, visit));
        }
        self.search(prefix, Some(&mut |suffixes| self.report(prefix, suffixes, visit)));
    }

    /// As [`visit`](Self::visit), but in ascending order, for a prefix from [`Tree::list_tasks`].
    pub fn visit_in_order(&self, prefix: &Prefix, visit: &mut impl FnMut(&[u8], Option<u8>)) {
        let mut suffixes = Vec::new();
        self.search(prefix, Some(&mut |found| suffixes.extend_from_slice(found)));
        suffixes.sort_unstable();
        self.report(prefix, &suffixes, visit);
    }

    fn report(&self, prefix: &Prefix, found: &[Suffix], visit: &mut impl FnMut(&[u8], Option<u8>)) {
        let (mut rows, size) = (prefix.rows, self.tree.size);
        for suffix in found {
            suffix.unpack(&mut rows[prefix.len()..size]);
            if !self.tree.fundamental {
                visit(&rows[..size], None);
            } else if let Some(orbit) = orbit_if_smallest(&rows[..size], self.tree.puzzle_masks()) {
                visit(&rows[..size], Some(orbit));
            }
        }
    }

    fn search(&self, prefix: &Prefix, sink: Option<Sink>) -> u128 {
        let masks = self.tree.masks_below(prefix);
        let allowed = &masks[prefix.len()..self.tree.size];
        let search = Search { start: prefix.node, allowed, progress: &self.progress, sink };
        if self.backend.simd() == Simd::Scalar || allowed.len() < 2 {
            recursive::search(search)
        } else {
            self.backend.run(search)
        }
    }
}

/// Takes solutions, a few at a time.
type Sink<'a> = &'a mut dyn FnMut(&[Suffix]);

/// One subtree to search. A search returns its number of leaves.
struct Search<'a, 'sink> {
    start: prefix::Node,
    /// The allowed rows of each column that is still empty.
    allowed: &'a [u32],
    progress: &'a Progress,
    sink: Option<Sink<'sink>>,
}

//! Counting, visiting or listing the solutions below a prefix.

use super::prefix::{Prefix, Suffix};
use super::subtree::{Sink, Subtree};
use super::tree::Tree;
use super::{scalar, sorting, unpacking};
use crate::board::symmetry::orbit_if_smallest;
use crate::simd::Backend;
use crate::{Batch, Progress, Simd};

/// Searches the subtrees of one [`Tree`].
pub(crate) struct Backtracker {
    pub tree: Tree,
    backend: Backend,
    /// Once this is cancelled, searches end early and their results are incomplete.
    pub progress: Progress,
}

impl Backtracker {
    pub fn new(tree: Tree, backend: Backend, progress: Progress) -> Self {
        Self { tree, backend, progress }
    }

    /// The number of leaves below `prefix`.
    pub fn count(&self, prefix: &Prefix) -> u128 {
        self.search(prefix, None)
    }

    /// Gives `visit` the rows of each leaf below `prefix`, in any order.
    pub fn visit(&self, prefix: &Prefix, visit: &mut impl FnMut(&[u8])) {
        let (mut rows, size) = (prefix.rows, self.tree.size);
        if size - prefix.len() > Suffix::MAX_COLUMNS {
            return self.tree.children(prefix).for_each(|child| self.visit(&child, visit));
        }
        let mut unpack = |suffixes: &[Suffix]| {
            for suffix in suffixes {
                suffix.unpack(&mut rows[prefix.len()..size]);
                visit(&rows[..size]);
            }
        };
        self.search(prefix, Some(&mut unpack));
    }

    /// The solutions below a prefix from [`Tree::list_tasks`].
    pub fn list(&self, prefix: &Prefix) -> Batch {
        let tree = &self.tree;
        let mut suffixes = Vec::new();
        self.search(prefix, Some(&mut |found| suffixes.extend_from_slice(found)));
        sorting::sort(&mut suffixes, tree.size - prefix.len());
        let leaves = unpacking::unpack(tree.size, &prefix.rows[..prefix.len()], &suffixes);
        if !tree.fundamental {
            return leaves;
        }
        let mut classes = Batch::new(tree.size);
        for (rows, _) in leaves.iter() {
            if let Some(orbit) = orbit_if_smallest(rows, tree.puzzle_masks()) {
                classes.push(rows, Some(orbit));
            }
        }
        classes
    }

    fn search(&self, prefix: &Prefix, sink: Option<Sink>) -> u128 {
        let masks = self.tree.masks_below(prefix);
        let allowed = &masks[prefix.len()..self.tree.size];
        let search = Subtree { start: prefix.node, allowed, progress: &self.progress, sink };
        if self.backend.simd() == Simd::Scalar || allowed.len() < 2 {
            scalar::search(search)
        } else {
            self.backend.run(search)
        }
    }
}

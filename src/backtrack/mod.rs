//! Backtracking, which visits every solution: for lists, and for the counts that suit no other way.

mod batched;
mod mirrors;
mod plan;
mod prefix;
mod recursive;
mod sorting;
mod tree;

use crate::board::symmetry::orbit_if_smallest;
use crate::simd::Backend;
use crate::{Progress, Simd};
use mirrors::Mirrors;
pub(crate) use plan::BacktrackPlan;
pub(crate) use prefix::Node;
pub(crate) use prefix::Prefix;
pub(crate) use prefix::Suffix;
pub(crate) use tree::Tree;

/// For each column, a mask of rows.
type Masks = [u32; 32];

/// For each column, the row of its queen. Those beyond the board are 0.
pub(crate) type Rows = [u8; 32];

/// Searches the subtrees of one [`Tree`].
pub(crate) struct Backtracker {
    pub tree: Tree,
    backend: Backend,
    /// Once this is cancelled, searches end early and their results are incomplete.
    pub progress: Progress,
    mirrors: Mirrors,
}

/// The solutions below one prefix, in ascending order.
pub(crate) struct Found {
    pub size: usize,
    prefix: Prefix,
    pub suffixes: Vec<Suffix>,
    /// If they are fundamental solutions, the size of each one's class.
    pub orbits: Vec<u8>,
}

impl Found {
    /// Solutions in ascending order, with their orbits if they have any, in as many groups as
    /// their prefixes need.
    pub fn groups(size: usize, solutions: &[(Rows, Option<u8>)]) -> Vec<Self> {
        const LARGEST_GROUP: usize = 1 << 12;
        let shared = size.saturating_sub(Suffix::MAX_COLUMNS);
        let runs = solutions.chunk_by(|(a, _), (b, _)| a[..shared] == b[..shared]);
        let groups = runs.flat_map(|run| run.chunks(LARGEST_GROUP)).map(|group| {
            let first_rows = group[0].0[..shared].iter();
            let suffixes = group.iter().map(|(rows, _)| Suffix::of(&rows[shared..size]));
            Self {
                size,
                prefix: first_rows.fold(Prefix::empty(size), |it, &row| it.place(row.into())),
                suffixes: suffixes.collect(),
                orbits: group.iter().filter_map(|&(_, orbit)| orbit).collect(),
            }
        });
        groups.collect()
    }

    /// The rows of one solution, with its orbit.
    pub fn get(&self, index: usize) -> (Rows, Option<u8>) {
        let mut rows = self.prefix.rows;
        self.suffixes[index].unpack(&mut rows[self.prefix.len()..self.size]);
        (rows, self.orbits.get(index).copied())
    }

    pub fn prefix(&self) -> &[u8] {
        &self.prefix.rows[..self.prefix.len()]
    }

    /// Each solution's rows, with its orbit.
    pub fn map<T>(&self, mut make: impl FnMut(&[u8], Option<u8>) -> T) -> impl Iterator<Item = T> {
        let mut rows = self.prefix.rows;
        self.suffixes.iter().enumerate().map(move |(index, suffix)| {
            suffix.unpack(&mut rows[self.prefix.len()..self.size]);
            make(&rows[..self.size], self.orbits.get(index).copied())
        })
    }
}

impl Backtracker {
    pub fn new(tree: Tree, backend: Backend, progress: Progress) -> Self {
        Self { tree, backend, progress, mirrors: Mirrors::default() }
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
    pub fn list(&self, prefix: &Prefix) -> Found {
        let (tree, mut rows) = (&self.tree, prefix.rows);
        let search = || {
            let mut suffixes = Vec::new();
            self.search(prefix, Some(&mut |found| suffixes.extend_from_slice(found)));
            sorting::sort(&mut suffixes, tree.size - prefix.len());
            suffixes
        };
        let symmetric = !tree.fundamental && tree.puzzle_masks().is_none();
        let mut suffixes =
            if symmetric { self.mirrors.sorted(tree.size, prefix, search) } else { search() };
        let mut orbits = Vec::new();
        if tree.fundamental {
            suffixes.retain(|suffix| {
                suffix.unpack(&mut rows[prefix.len()..tree.size]);
                let orbit = orbit_if_smallest(&rows[..tree.size], tree.puzzle_masks());
                orbits.extend(orbit);
                orbit.is_some()
            });
        }
        Found { size: tree.size, prefix: *prefix, suffixes, orbits }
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

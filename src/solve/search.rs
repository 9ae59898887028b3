//! A complete search that branches on the most constrained row or column.
//!
//! One depth-first walk can spend hours under an early mistake while solutions abound elsewhere.
//! So many walks take turns, each in its own part of the tree. That escapes as restarts would, but
//! repeats nothing. Turns are counted in nodes, so threads cannot change which solution is first.

use super::node::Node;
use crate::{Progress, Result};
use rayon::prelude::*;

const MAX_WALKS: usize = 256;
const NODES_PER_TURN: usize = 2000;
const WHOLE_TREE: u64 = 1 << 62;

/// Any solution within the `allowed_rows` of each column, as the row of each column's queen.
pub fn any(allowed_rows: &[u64], progress: &Progress) -> Result<Option<Vec<usize>>> {
    let size = allowed_rows.len();
    let mut walks = vec![Walk { pending: vec![Node::empty(size, WHOLE_TREE)] }];
    let mut share_left = WHOLE_TREE;
    progress.begin(0, WHOLE_TREE);
    while !walks.is_empty() {
        progress.check()?;
        let found = walks.par_iter_mut().find_map_first(|walk| walk.take_turn(allowed_rows));
        if let Some(found) = found {
            return Ok(Some(found.rows[..size].iter().map(|&row| row.into()).collect()));
        }
        walks.retain(|walk| !walk.pending.is_empty());
        let room = MAX_WALKS - walks.len();
        let new: Vec<_> = walks.iter_mut().filter_map(Walk::split).take(room).collect();
        walks.extend(new);
        let left = walks.iter().flat_map(|walk| &walk.pending).map(|node| node.share).sum();
        progress.advance(share_left - left);
        share_left = left;
    }
    Ok(None)
}

/// A depth-first search that can pause.
struct Walk {
    /// The nodes still to visit, shallowest first.
    pending: Vec<Node>,
}

impl Walk {
    /// Visits a fixed number of nodes, and stops at a solution.
    fn take_turn(&mut self, allowed_rows: &[u64]) -> Option<Node> {
        for _ in 0..NODES_PER_TURN {
            let node = self.pending.pop()?;
            if node.is_complete() {
                return Some(node);
            }
            node.branch(allowed_rows, &mut self.pending);
        }
        None
    }

    /// Hands the largest unvisited subtree to a new walk.
    fn split(&mut self) -> Option<Self> {
        (self.pending.len() > 1).then(|| Self { pending: vec![self.pending.remove(0)] })
    }
}

//! A complete search that branches on the most constrained row or column.
//!
//! One depth-first walk can spend hours under an early mistake while solutions abound elsewhere.
//! So many walks take turns, each in its own part of the tree. That escapes as restarts would, but
//! repeats nothing. Turns are counted in nodes, so threads cannot change which solution is first.

use super::node::Node;
use super::pigeonhole;
use crate::{Progress, Result};
use rayon::prelude::*;

const MAX_WALKS: usize = 256;
const NODES_PER_TURN: usize = 2000;
/// At most ten million nodes.
const SHORT_SEARCH_ROUNDS: usize = 26;
const WHOLE_TREE: u64 = 1 << 62;

/// Any solution within the `allowed_rows` of each column, as the row of each column's queen.
pub fn any(allowed_rows: &[u64], progress: &Progress) -> Result<Option<Vec<usize>>> {
    let mut walks = first_walks(allowed_rows);
    progress.begin(0, WHOLE_TREE);
    while !walks.is_empty() {
        progress.check()?;
        if let Some(found) = take_turns(&mut walks, allowed_rows) {
            let rows = &found.rows[..allowed_rows.len()];
            return Ok(Some(rows.iter().map(|&row| row.into()).collect()));
        }
        let left: u64 = walks.iter().flat_map(|walk| &walk.pending).map(|node| node.share).sum();
        progress.reach(WHOLE_TREE - left);
    }
    Ok(None)
}

/// Whether a short search proves that there is no solution. It gives up if it is cancelled.
pub fn refutes(allowed_rows: &[u64], progress: &Progress) -> bool {
    let mut walks = first_walks(allowed_rows);
    for _ in 0..SHORT_SEARCH_ROUNDS {
        if walks.is_empty() {
            break;
        }
        if progress.is_cancelled() || take_turns(&mut walks, allowed_rows).is_some() {
            return false;
        }
    }
    walks.is_empty()
}

/// One walk over the whole tree, or none if counting the lines shows that it is in vain.
fn first_walks(allowed_rows: &[u64]) -> Vec<Walk> {
    if pigeonhole::refutes(allowed_rows) {
        return Vec::new();
    }
    vec![Walk { pending: vec![Node::empty(allowed_rows.len(), WHOLE_TREE)] }]
}

/// One round: a turn for each walk. Unless one finds a solution, those that go on then multiply.
fn take_turns(walks: &mut Vec<Walk>, allowed_rows: &[u64]) -> Option<Node> {
    let found = walks.par_iter_mut().find_map_first(|walk| walk.take_turn(allowed_rows));
    if found.is_none() {
        walks.retain(|walk| !walk.pending.is_empty());
        let room = MAX_WALKS - walks.len();
        let new: Vec<_> = walks.iter_mut().filter_map(Walk::split).take(room).collect();
        walks.extend(new);
    }
    found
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

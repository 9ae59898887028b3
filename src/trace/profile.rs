//! How wide the whole tree is at each depth.
//!
//! The batched search drops a placement that it sees to be hopeless a few columns ahead. Those
//! count here, so this search is a plain one.

use super::order::SearchOrder;
use crate::board::bits;
use crate::engine::backtrack::Node;
use crate::format::Format;
use crate::format::picture::{depth_chart, wording::grouped};
use crate::run::{self, Schedule};
use crate::{Progress, Result, Shard};

/// Enough subtrees to fill a large machine, and for progress to move smoothly.
const WANTED_TASKS: usize = 1 << 13;
/// Subtrees with this many lines are large enough to look for a cancellation first.
const CANCELLATION_DEPTH: usize = 10;

/// The number of safe placements at each depth, from [`Trace::profile`](super::Trace::profile).
///
/// ```
/// # use queens::{Options, Problem, trace::Trace};
/// let profile = Trace::default().profile(&Problem::new(4)?, &Options::default())?;
/// assert_eq!(profile.placements(), [4, 6, 4, 2]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profile {
    order: SearchOrder,
    placements: Vec<u128>,
}

/// The root of a subtree, and how many subtrees of that shape it stands for.
#[derive(Clone, Copy)]
struct Branch {
    node: Node,
    copies: u64,
}

impl Profile {
    /// The placements of one queen, of two, and so on. The last is the number of solutions.
    pub fn placements(&self) -> &[u128] {
        &self.placements
    }

    /// A bar for each depth, in [`Format::Svg`] or [`Format::Png`].
    pub fn chart(&self, format: Format) -> Result<Vec<u8>> {
        let (board, direction) = (self.order.board_name(), self.order.direction());
        let total = grouped(self.placements.iter().sum());
        let subtitle = format!("{board}, {direction}: {total} in all");
        depth_chart("Safe placements at each depth", &subtitle, &self.placements, format)
    }

    pub(super) fn count(order: SearchOrder, progress: &Progress) -> Result<Self> {
        let mut branches = first_branches(&order);
        let mut placements = vec![weight(&branches)];
        while branches.len() < WANTED_TASKS && placements.len() < order.size() {
            branches = children(&order, &branches, placements.len());
            placements.push(weight(&branches));
        }
        placements.extend(count_below(&branches, &order.allowed[placements.len()..], progress)?);
        Ok(Self { order, placements })
    }
}

/// The first line's placements. On an empty board, those in its first half stand for their mirror
/// images too.
fn first_branches(order: &SearchOrder) -> Vec<Branch> {
    let empty = Node::empty(order.size());
    let branches = bits(order.choices(empty, 0)).filter_map(|choice| {
        let image = if order.problem.is_puzzle() { choice } else { order.size() - 1 - choice };
        let copies = if choice == image { 1 } else { 2 };
        (choice <= image).then(|| Branch { node: empty.place(choice), copies })
    });
    branches.collect()
}

fn children(order: &SearchOrder, branches: &[Branch], line: usize) -> Vec<Branch> {
    let mut children = Vec::new();
    for &Branch { node, copies } in branches {
        let choices = bits(order.choices(node, line));
        children.extend(choices.map(|choice| Branch { node: node.place(choice), copies }));
    }
    children
}

fn weight(branches: &[Branch]) -> u128 {
    branches.iter().map(|branch| u128::from(branch.copies)).sum()
}

/// For each of the lines that are left, its placements below all the `branches`.
fn count_below(branches: &[Branch], allowed: &[u32], progress: &Progress) -> Result<Vec<u128>> {
    let schedule = Schedule::new(branches.len() as u64, Shard::WHOLE);
    progress.begin(0, schedule.steps);
    let parts = run::share_out(schedule.steps, progress, |steps| {
        // One thread would take centuries to overflow these.
        let mut counts = [0u64; 32];
        for step in steps {
            tally(branches[schedule.task(step) as usize], allowed, &mut counts, progress);
        }
        counts
    })?;
    let sum = |line: usize| parts.iter().map(|counts| u128::from(counts[line])).sum();
    Ok((0..allowed.len()).map(sum).collect())
}

fn tally(branch: Branch, allowed: &[u32], counts: &mut [u64], progress: &Progress) {
    let ([choices, later @ ..], [count, deeper @ ..]) = (allowed, counts) else { return };
    if later.len() >= CANCELLATION_DEPTH && progress.is_cancelled() {
        return;
    }
    let next_choices = later.first().copied().unwrap_or(0);
    for choice in bits(branch.node.safe() & choices) {
        *count += branch.copies;
        let node = branch.node.place(choice);
        if node.safe() & next_choices != 0 {
            tally(Branch { node, ..branch }, later, deeper, progress);
        }
    }
}

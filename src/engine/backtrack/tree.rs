//! The search tree of a problem, and the ways of cutting it into tasks.

use super::prefix::{Prefix, Suffix};
use crate::board::{bits, low_bits};
use crate::{Problem, Progress};
use std::collections::VecDeque;

/// For each column, a mask of rows.
type Masks = [u32; 32];

/// Which placements are searched. Fixed queens, blocked squares and symmetry are all just masks.
#[derive(Clone)]
pub(crate) struct Tree {
    pub(super) size: usize,
    /// Whether only the smallest solution of each symmetry class is wanted.
    pub(super) fundamental: bool,
    allowed: Masks,
    puzzle: bool,
}

impl Tree {
    /// The size must be at most 32.
    pub fn new(problem: &Problem, fundamental: bool) -> Self {
        let (size, rows) = (problem.size(), problem.allowed_rows());
        let mut allowed = [0; 32];
        // With a row or a column that can take no queen there are no tasks, as stored files record.
        if !rows.contains(&0) && rows.iter().fold(0, |all, rows| all | rows) == low_bits(size) {
            allowed.iter_mut().zip(rows).for_each(|(mask, rows)| *mask = rows as u32);
        }
        Self { size, fundamental, allowed, puzzle: problem.is_puzzle() }
    }

    /// The same board with no square allowed, for a list that is known to have no rows.
    pub fn without_squares(self) -> Self {
        Self { allowed: [0; 32], ..self }
    }

    pub(super) fn puzzle_masks(&self) -> Option<&[u32]> {
        self.puzzle.then_some(&self.allowed[..self.size])
    }

    /// The allowed rows, less those that no smallest solution starting with `prefix` can use.
    pub(super) fn masks_below(&self, prefix: &Prefix) -> Masks {
        let (mut masks, last) = (self.allowed, self.size - 1);
        if !self.fundamental || self.puzzle {
            return masks;
        }
        match prefix.rows[..prefix.len()] {
            [] => masks[0] &= low_bits(last / 2 + 1) as u32,
            [0] => {}
            // Only the reflection in the long diagonal also starts in the corner.
            [0, second, ..] => masks[2..=second.into()].iter_mut().for_each(|rows| *rows &= !2),
            // Each queen on an edge starts some image, so none is nearer a corner than the first.
            [first, ..] => {
                let inner = usize::from(first)..=last - usize::from(first);
                for column in (0..=last).filter(|column| !inner.contains(column)) {
                    masks[column] &= !(1 | 1 << last);
                    masks[last] &= !(1 << column);
                }
            }
        }
        masks
    }

    pub(super) fn children(&self, prefix: &Prefix) -> impl Iterator<Item = Prefix> + use<> {
        let prefix = *prefix;
        let rows = prefix.node.safe() & self.masks_below(&prefix)[prefix.len()];
        bits(rows).map(move |row| prefix.place(row))
    }

    /// The number of columns from `first` on that offer a choice.
    fn choices_from(&self, first: usize) -> usize {
        self.allowed[first..].iter().filter(|rows| rows.count_ones() > 1).count()
    }

    /// Whether the columns after `prefix` offer more choices than 16 columns of 16 open rows, which
    /// take some milliseconds to search.
    pub(super) fn is_large_below(&self, prefix: &Prefix) -> bool {
        let columns = &self.allowed[prefix.len()..self.size];
        let choices = columns.iter().map(|rows| f64::from((rows & prefix.node.open).count_ones()));
        choices.map(|rows| rows.max(1.0)).product::<f64>() > 16f64.powi(16)
    }

    /// The first column's placements, split again breadth first until they can fill a large
    /// machine, or there are `enough`. Checkpoints and shard records refer to these by index.
    pub(super) fn count_tasks(&self, enough: usize) -> Vec<Prefix> {
        const SMALLEST_SUBTREE: usize = 9;
        let wanted = enough.min(1 << (self.choices_from(0).clamp(16, 24) - 4));
        let mut tasks: VecDeque<_> = self.children(&Prefix::empty(self.size)).collect();
        while tasks.len() < wanted
            && let Some(task) = tasks.front().copied()
            && self.choices_from(task.len()) > SMALLEST_SUBTREE
        {
            tasks.pop_front();
            tasks.extend(self.children(&task));
        }
        tasks.into()
    }

    /// The columns that a list's tasks fix. Their subtrees are small at every size, so that a list
    /// starts at once and needs little memory.
    pub fn list_depth(&self) -> usize {
        let choices = 12 + self.size.saturating_sub(14) / 4;
        let is_small = |&columns: &usize| {
            self.choices_from(columns) <= choices && self.size - columns <= Suffix::MAX_COLUMNS
        };
        (1..self.size).find(is_small).unwrap_or(self.size)
    }

    /// The prefixes of so many `columns` that begin with the rows `start`, in ascending order.
    pub fn prefixes(&self, start: &[u8], columns: usize) -> Vec<Prefix> {
        let mut prefixes = vec![Prefix::empty(self.size)];
        for column in 0..columns {
            prefixes = prefixes.iter().flat_map(|prefix| self.children(prefix)).collect();
            prefixes.retain(|child| start.get(column).is_none_or(|&row| child.rows[column] == row));
        }
        prefixes
    }

    /// Prefixes in ascending order, each with its rough share of the work, less those that come
    /// before the rows `start`, which are no more than [`list_depth`](Self::list_depth).
    pub fn list_tasks(
        &self,
        start: Vec<u8>,
        progress: Progress,
    ) -> impl Iterator<Item = (Prefix, f64)> + use<> {
        let columns = self.list_depth();
        let (tree, mut stack) = (self.clone(), vec![(Prefix::empty(self.size), 1.0)]);
        std::iter::from_fn(move || {
            while !progress.is_cancelled() {
                let (prefix, share) = stack.pop()?;
                if prefix.len() == columns {
                    return Some((prefix, share));
                }
                let first = stack.len();
                let start = &start[..start.len().min(prefix.len() + 1)];
                let wanted = tree.children(&prefix).filter(|child| child.rows[..] >= *start);
                stack.extend(wanted.map(|child| (child, share)));
                let children = &mut stack[first..];
                children.reverse();
                let siblings = children.len() as f64;
                children.iter_mut().for_each(|(_, share)| *share /= siblings);
                // The share of a dead end passes to the next prefix, so that shares add up to 1.
                if let (0.0, Some((_, next))) = (siblings, stack.last_mut()) {
                    *next += share;
                }
            }
            None
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored files refer to the tasks, so one split more would mix two plans.
    #[test]
    fn splitting_stops_as_soon_as_there_are_enough_tasks() {
        let tree = Tree::new(&Problem::new(14).unwrap(), false);
        // The queen in the corner leaves twelve rows of the second column.
        let tasks = [14, 15, 25].map(|enough| tree.count_tasks(enough).len());
        assert_eq!(tasks, [14, 13 + 12, 13 + 12]);
    }
}

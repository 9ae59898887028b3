//! Reaching solutions by their places in the list. Each subtree is a puzzle with its first columns
//! fixed, so it can be counted, and passed over whole.

use super::search::OrderedSearch;
use super::stages::{Span, Stages};
use crate::board::Forecast;
use crate::{Batch, Options, Problem, Result};

/// Listing so many rows is quicker than counting towards one of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShortWalk(pub u128);

impl Default for ShortWalk {
    fn default() -> Self {
        Self(2000)
    }
}

/// A place in a list.
#[derive(Default)]
pub(super) struct Start {
    /// The first rows of a subtree.
    pub rows: Vec<u8>,
    /// How many solutions further on, from the start of that.
    pub skip: u128,
}

/// The place after `skip` solutions, by a subtree of at most `depth` columns. It is `None` if the
/// counts show that to be past the end.
pub(super) fn seek(
    problem: &Problem,
    skip: u128,
    depth: usize,
    ShortWalk(short_walk): ShortWalk,
    options: &Options,
) -> Result<Option<Start>> {
    if skip <= short_walk {
        return Ok(Some(Start { rows: Vec::new(), skip }));
    }
    let stages = &Stages::begin(options)?;
    Seeker { stages, depth, short_walk, skip, left: skip }.descend(problem, 0)
}

struct Seeker<'a> {
    stages: &'a Stages<'a>,
    depth: usize,
    short_walk: u128,
    skip: u128,
    /// The solutions that are still to be passed.
    left: u128,
}

impl Seeker<'_> {
    /// Finds the place in a subtree whose first `filled` columns are fixed, or passes over it.
    fn descend(&mut self, subtree: &Problem, filled: usize) -> Result<Option<Start>> {
        // A subtree that seems to hold the place is not counted: that might take years, for a place
        // near its start.
        let forecast = Forecast::of(subtree).solutions;
        if self.left > self.short_walk && forecast <= self.left as f64 {
            let start = (self.skip - self.left) as f64 / self.skip as f64;
            let span = Span { start, length: forecast / self.skip as f64 };
            if let Some(left) = self.left.checked_sub(self.stages.count(subtree, false, span)?) {
                self.left = left;
                return Ok(None);
            }
        }
        if self.left <= self.short_walk || filled == self.depth {
            let rows = subtree.placed()[..filled].iter().map(|queen| queen.row as u8).collect();
            return Ok(Some(Start { rows, skip: self.left }));
        }
        for branch in subtree.branches(filled) {
            if let Some(start) = self.descend(&branch, filled + 1)? {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }
}

/// Collects the solutions at some ranks of a list.
pub(super) struct Picker<'a> {
    pub stages: &'a Stages<'a>,
    pub fundamental: bool,
    pub short_walk: ShortWalk,
    /// In ascending order.
    pub ranks: &'a [u128],
    /// The solutions at the first of those.
    pub picked: Batch,
}

impl Picker<'_> {
    /// Picks from a subtree that has the places `first..end`, and its first `filled` columns fixed.
    pub fn pick(
        &mut self,
        subtree: &Problem,
        filled: usize,
        [mut first, end]: [u128; 2],
        mut span: Span,
    ) -> Result<()> {
        let wanted = self.wanted_before(end) as u128;
        if wanted == 0 {
            return Ok(());
        }
        // The classes below a prefix are not those of its puzzle.
        if self.fundamental || (end - first) / wanted <= self.short_walk.0 {
            return self.walk(subtree, [first, end], span);
        }
        let branches = subtree.branches(filled);
        for (index, branch) in branches.iter().enumerate() {
            if self.wanted_before(end) == 0 {
                break;
            }
            let [own, rest] = span.split(1.0 / (branches.len() - index) as f64);
            let [counting, picking] = own.split(0.5);
            let next = first + self.stages.count(branch, false, counting)?;
            self.pick(branch, filled + 1, [first, next], picking)?;
            first = next;
            span = rest;
        }
        Ok(())
    }

    fn walk(&mut self, subtree: &Problem, [mut first, end]: [u128; 2], span: Span) -> Result<()> {
        let options = &self.stages.next(span);
        let mut batches =
            OrderedSearch::whole(subtree, self.fundamental, options)?.batches(|batch| batch);
        while self.wanted_before(end) > 0
            && let Some(batch) = batches.next()
        {
            let next = first + batch.len() as u128;
            let ranks = &self.ranks[self.picked.len()..][..self.wanted_before(next)];
            for rank in ranks {
                let (values, orbit) = batch.get((rank - first) as usize);
                self.picked.push(values, orbit);
            }
            first = next;
        }
        options.progress.check()
    }

    /// How many ranks below `end` are still to be picked.
    fn wanted_before(&self, end: u128) -> usize {
        self.ranks[self.picked.len()..].partition_point(|&rank| rank < end)
    }
}

//! Reaching solutions by their places in the list. Each subtree is a puzzle with its first columns
//! fixed, so it can be counted, and passed over whole.

use super::search::OrderedSearch;
use super::stages::{Span, Stages};
use crate::board::Forecast;
use crate::{Batch, Options, Problem, Result};

/// Listing so many rows is quicker than counting towards one of them.
const SHORT_WALK: u128 = 2000;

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
    options: &Options,
) -> Result<Option<Start>> {
    if skip <= SHORT_WALK {
        return Ok(Some(Start { rows: Vec::new(), skip }));
    }
    let stages = &Stages::begin(options)?;
    Seeker { stages, depth, short_walk: SHORT_WALK, skip, left: skip }.descend(problem, 0)
}

/// The rows at `ranks`, which are in ascending order, of a list of `total` rows.
pub(super) fn pick(
    problem: &Problem,
    fundamental: bool,
    ranks: &[u128],
    total: u128,
    stages: &Stages,
    span: Span,
) -> Result<Batch> {
    let picked = Batch::new(problem.size());
    let mut picker = Picker { stages, fundamental, short_walk: SHORT_WALK, ranks, picked };
    picker.pick(problem, 0, [0, total], span)?;
    Ok(picker.picked)
}

struct Seeker<'a> {
    stages: &'a Stages<'a>,
    depth: usize,
    /// A place that is no further than this is walked to. Any value gives the same place.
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
struct Picker<'a> {
    stages: &'a Stages<'a>,
    fundamental: bool,
    /// Ranks that are no further apart than this are walked to. Any value gives the same rows.
    short_walk: u128,
    /// In ascending order.
    ranks: &'a [u128],
    /// The solutions at the first of those.
    picked: Batch,
}

impl Picker<'_> {
    /// Picks from a subtree that has the places `first..end`, and its first `filled` columns fixed.
    fn pick(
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
        if self.fundamental || (end - first) / wanted <= self.short_walk {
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

/// These count their way down to subtrees of a few solutions, as only long lists otherwise do.
#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::Solution;
    use crate::engine::backtrack::Tree;
    use crate::list::tests::lopsided;

    fn solutions(batch: Batch) -> Vec<Solution> {
        batch.solutions(false).map(|(solution, _)| solution).collect()
    }

    /// Checks the first `length` rows after `skip`, and the rows at `ranks`, against the `whole` list.
    pub(crate) fn assert_reached(
        problem: &Problem,
        whole: &[Solution],
        [skip, length]: [usize; 2],
        ranks: &[usize],
        options: &Options,
    ) {
        let total = whole.len() as u128;
        let short_walk = 1 + total / 50;
        let stages = &Stages::begin(options).unwrap();

        let tree = Tree::new(problem, false);
        let left = skip as u128;
        let mut seeker = Seeker { stages, depth: tree.list_depth(), short_walk, skip: left, left };
        let slice: Vec<_> = seeker.descend(problem, 0).unwrap().map_or(Vec::new(), |start| {
            let search = OrderedSearch::new(tree, start.rows, options).unwrap();
            search.batches(solutions).flatten().skip(start.skip as usize).take(length).collect()
        });
        assert!(slice.iter().eq(whole.iter().skip(skip).take(length)), "{skip}: {problem:?}");

        let expected = ranks.iter().map(|&rank| &whole[rank]);
        let ranks = &ranks.iter().map(|&rank| rank as u128).collect::<Vec<_>>();
        let picked = Batch::new(problem.size());
        let mut picker = Picker { stages, fundamental: false, short_walk, ranks, picked };
        picker.pick(problem, 0, [0, total], Span::WHOLE).unwrap();
        assert!(solutions(picker.picked).iter().eq(expected), "{ranks:?}: {problem:?}");
    }

    #[test]
    fn every_rank_is_reached() {
        for problem in [Problem::new(8).unwrap(), lopsided()] {
            let whole: Vec<_> = problem.solutions().unwrap().collect();
            for skip in 0..whole.len() + 2 {
                let ranks: Vec<_> = (skip..whole.len()).step_by(1 + skip).take(3).collect();
                assert_reached(&problem, &whole, [skip, usize::MAX], &ranks, &Options::default());
            }
        }
    }
}

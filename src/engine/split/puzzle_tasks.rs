//! What each task of a puzzle covers. Checkpoints and shard records depend on everything here.
//!
//! A puzzle has no symmetry, so every term is summed once.

use super::region::Regions;
use crate::Problem;
use crate::board::bits;
use crate::engine::colour::{Colour, Layer, LineSet, sort_sets};
use std::ops::Range;

/// Few enough to pass through at once when a puzzle is refuted.
const MOST_TASKS: usize = 1 << 20;
/// Up to this many free queens a task has every `q`. Each further one halves its range.
const UNCUT_QUEENS: usize = 13;
/// A task has several values of `p`, so that the tables of each `q` are used again while in cache.
const PS_PER_TASK: usize = 8;

/// The sets of lines of one layer that a puzzle leaves, each list in ascending order of spread.
pub(super) struct PuzzleSets {
    /// Its own sets are empty.
    pub layer: Layer,
    /// By parity, the sets of rows that hold light queens.
    pub rows: [Vec<LineSet>; 2],
    /// The same for columns.
    pub columns: [Vec<LineSet>; 2],
}

impl PuzzleSets {
    /// The layers that can hold a solution.
    pub fn all(problem: &Problem) -> Vec<Self> {
        let size = problem.size();
        let mut rows = Colourings::default();
        let mut columns = Colourings::default();
        for (column, allowed) in problem.allowed_rows().into_iter().enumerate() {
            for row in bits(allowed) {
                rows.allow(row, column);
                columns.allow(column, row);
            }
        }
        let layers = (size % 2..=size.div_ceil(2)).map(|queens| Layer::unranked(size, queens));
        let with_sets = layers.map(|layer| Self {
            rows: [0, 1].map(|parity| rows.sets(&layer, parity)),
            columns: [0, 1].map(|parity| columns.sets(&layer, parity)),
            layer,
        });
        with_sets.filter(Self::can_fit).collect()
    }

    /// The number of terms.
    pub fn terms(&self) -> u64 {
        self.rows.iter().chain(&self.columns).map(|sets| sets.len() as u64).product()
    }

    fn can_fit(&self) -> bool {
        let lists = self.rows.iter().enumerate().chain(self.columns.iter().enumerate());
        let widest = lists.map(|(parity, sets)| Some(self.layer.spread(parity, *sets.last()?)));
        widest.sum::<Option<u32>>().is_some_and(|spread| spread >= self.layer.least_spread())
    }
}

/// The values of `p` that go with a region's own, in a layer that has `count` of them.
pub(super) fn ps_from(first: usize, count: usize) -> Range<usize> {
    first..count.min(first + PS_PER_TASK)
}

/// A task is a range of `p` and a range of `q`, with every `u` and `v`.
pub(super) fn regions(problem: &Problem, layers: &[PuzzleSets]) -> Regions {
    let free_queens = problem.size() - problem.placed().len();
    let slabs: usize = layers.iter().map(|sets| sets.rows[0].len().div_ceil(PS_PER_TASK)).sum();
    let parts = (MOST_TASKS / slabs.max(1)).min(1 << free_queens.saturating_sub(UNCUT_QUEENS));
    let mut regions = Regions::default();
    for (index, sets) in layers.iter().enumerate() {
        let [ps, qs] = sets.rows.each_ref().map(Vec::len);
        let [us, vs] = sets.columns.each_ref().map(Vec::len);
        for p in (0..ps).step_by(PS_PER_TASK) {
            regions.push(index, p, [(qs, parts.min(qs)), (us, 1), (vs, 1)]);
        }
    }
    regions
}

/// By parity, the rows (or the columns) that have an allowed square of each colour.
#[derive(Default)]
struct Colourings {
    light: [LineSet; 2],
    dark: [LineSet; 2],
}

impl Colourings {
    fn allow(&mut self, line: usize, across: usize) {
        let lines = if line % 2 == across % 2 { &mut self.light } else { &mut self.dark };
        lines[line % 2] |= 1 << (line / 2);
    }

    fn sets(&self, layer: &Layer, parity: usize) -> Vec<LineSet> {
        let all = layer.all_lines(parity);
        let members = layer.queens(Colour::Light, parity);
        let mut sets: Vec<_> = (0..=all)
            .filter(|set| set & !self.light[parity] == 0 && (all ^ set) & !self.dark[parity] == 0)
            .filter(|set| set.count_ones() as usize == members)
            .collect();
        sort_sets(&mut sets, &|set| layer.spread(parity, set).into());
        sets
    }
}

//! What each task covers. Checkpoints and shard records depend on everything here.

use crate::engine::colour::{Colour, Layer};
use std::ops::Range;

/// The cost of a task on a large board: about half a second of one core.
pub(super) const MAX_COST: f64 = (1u64 << 36) as f64;
/// Below this, moving from one task's tables to the next's would be much of the cost.
const MIN_COST: f64 = (1u64 << 23) as f64;
/// The number of tasks to aim for between those.
const TASKS: f64 = 32_768.0;

/// The terms of one task.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub layer: usize,
    pub p: usize,
    pub qs: Range<usize>,
    pub us: Range<usize>,
    pub vs: Range<usize>,
}

/// The terms with one `p`, cut along `q`, `u` and `v`.
struct Slab {
    layer: usize,
    p: usize,
    /// For each of those, its length and the number of parts.
    cuts: [(usize, usize); 3],
    first_task: u64,
}

/// The numbering of the regions of a board.
#[derive(Default)]
pub(super) struct Regions {
    slabs: Vec<Slab>,
    pub count: u64,
}

impl Regions {
    pub fn new(layers: &[Layer]) -> Self {
        let slab_cost = |layer: &Layer, p: usize, term_cost: f64| {
            term_cost * layer.reach(p, 0) as f64 * layer.reach(p, 1).pow(2) as f64
        };
        let layer_cost = |layer: &Layer| {
            let term_cost = term_cost(layer);
            layer.leaders().map(|p| slab_cost(layer, p, term_cost)).sum::<f64>()
        };
        let task_cost =
            (layers.iter().map(layer_cost).sum::<f64>() / TASKS).clamp(MIN_COST, MAX_COST);

        let mut regions = Self::default();
        for (index, layer) in layers.iter().enumerate() {
            let (term_cost, most_vs) = (term_cost(layer), most_vs(layer));
            for p in layer.leaders() {
                let (even, odd) = (layer.reach(p, 0), layer.reach(p, 1));
                let v_parts = odd.div_ceil(most_vs);
                let cost = slab_cost(layer, p, term_cost) / v_parts as f64;
                let q_parts = ((cost / task_cost).ceil() as usize).clamp(1, odd);
                let u_parts = ((cost / odd as f64 / MAX_COST).ceil() as usize).clamp(1, even);
                regions.push(index, p, [(odd, q_parts), (even, u_parts), (odd, v_parts)]);
            }
        }
        regions
    }

    /// Adds the terms with one `p`. `cuts` has the length and the parts of `q`, `u` and `v`.
    pub fn push(&mut self, layer: usize, p: usize, cuts: [(usize, usize); 3]) {
        self.slabs.push(Slab { layer, p, cuts, first_task: self.count });
        self.count += cuts.iter().map(|&(_, parts)| parts as u64).product::<u64>();
    }

    pub fn get(&self, task: u64) -> Region {
        let slab = &self.slabs[self.slabs.partition_point(|slab| slab.first_task <= task) - 1];
        let mut rest = (task - slab.first_task) as usize;
        let [qs, us, vs] = slab.cuts.map(|(length, parts)| {
            let part = rest % parts;
            rest /= parts;
            length * part / parts..length * (part + 1) / parts
        });
        Region { layer: slab.layer, p: slab.p, qs, us, vs }
    }

    /// The tasks of one layer.
    pub fn tasks_of(&self, layer: usize) -> Range<u64> {
        let first_task = |layer: usize| {
            let slab = self.slabs.iter().find(|slab| slab.layer >= layer);
            slab.map_or(self.count, |slab| slab.first_task)
        };
        first_task(layer)..first_task(layer + 1)
    }

    /// The numbers that fix every region.
    pub fn describe(&self) -> impl Iterator<Item = u32> {
        let numbers =
            |slab: &Slab| [slab.layer, slab.p, slab.cuts[0].1, slab.cuts[1].1, slab.cuts[2].1];
        self.slabs.iter().flat_map(numbers).map(|number| number as u32)
    }
}

/// The pairs of placements in one term, discounted for those that the sieve never looks at.
pub(super) fn term_cost(layer: &Layer) -> f64 {
    let cost = |colour| {
        let sieved = 1 << (layer.queens_of(colour).clamp(12, 18) - 12);
        layer.cell_size(colour, 0) * layer.cell_size(colour, 1) / f64::from(sieved)
    };
    cost(Colour::Light) + cost(Colour::Dark)
}

/// The most values of `v` in a task. A sieve gains from more placements, but takes longer to build.
pub(super) fn most_vs(layer: &Layer) -> usize {
    let larger = layer.colours()[1];
    let placements = f64::from(1 << (12 + layer.queens(larger, 1).clamp(6, 9)));
    (placements / layer.cell_size(larger, 1)).ceil() as usize
}

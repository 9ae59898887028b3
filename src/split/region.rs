//! What each task covers. Checkpoints and shard records depend on everything here.

use super::layer::{Colour, Layer};
use std::ops::Range;

/// About the most placements on either side of one task's join.
pub(super) const MAX_PLACEMENTS: f64 = 1_048_576.0;
/// About the most pairs of placements in a task that has several values of `q`.
const MAX_PAIRS: f64 = 68_719_476_736.0;
/// The number of tasks to aim for while they are below that size.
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
pub(super) struct Regions {
    slabs: Vec<Slab>,
    pub count: u64,
}

impl Regions {
    pub fn new(layers: &[Layer]) -> Self {
        // With the same `p` and `q`: the cells on each side, their largest mean size, and the pairs.
        let mut shapes = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let sizes = [Colour::Light, Colour::Dark]
                .map(|it| [0, 1].map(|side| layer.cell_size(it, side)));
            let largest = [0, 1].map(|side| sizes[0][side].max(sizes[1][side]));
            let pairs = sizes[0][0] * sizes[0][1] + sizes[1][0] * sizes[1][1];
            for p in layer.leaders() {
                let cells = [0, 1].map(|side| layer.reach(p, side));
                shapes.push((index, p, cells, largest, pairs * (cells[0] * cells[1]) as f64));
            }
        }
        let all_pairs: f64 =
            shapes.iter().map(|&(_, _, cells, _, pairs)| pairs * cells[1] as f64).sum();
        let task_pairs = MAX_PAIRS.min(all_pairs / TASKS);

        let mut regions = Self { slabs: Vec::new(), count: 0 };
        for (layer, p, cells, largest, pairs) in shapes {
            let cut = |length: usize, share: f64| {
                (length, ((length as f64 * share).ceil() as usize).clamp(1, length))
            };
            let [us, vs] = [0, 1].map(|side| cut(cells[side], largest[side] / MAX_PLACEMENTS));
            let cuts = [cut(cells[1], pairs / task_pairs), us, vs];
            regions.slabs.push(Slab { layer, p, cuts, first_task: regions.count });
            regions.count += cuts.iter().map(|&(_, parts)| parts as u64).product::<u64>();
        }
        regions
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

    /// The numbers that fix every region.
    pub fn describe(&self) -> impl Iterator<Item = u32> {
        let numbers =
            |slab: &Slab| [slab.layer, slab.p, slab.cuts[0].1, slab.cuts[1].1, slab.cuts[2].1];
        self.slabs.iter().flat_map(numbers).map(|number| number as u32)
    }
}

//! Cutting the layers into numbered tasks. Stored counts depend on every number here.

use super::cover::{Bundle, cover};
use super::tile::Tile;
use crate::engine::colour::Layer;

/// About the pairs of p and q in a tile.
const PAIRS_PER_TILE: u64 = 170;
/// Middle sizes get at least about this many tasks, which keeps hundreds of threads busy.
const FEWEST_TASKS: u64 = 4096;

/// Every so-manyth tile of one u, which makes the tasks of that u alike in cost.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub layer: usize,
    pub u: usize,
    part: u64,
    parts: u64,
}

impl Task {
    /// The bundles of p and of q.
    pub fn covers(&self, layer: &Layer) -> [Vec<Bundle>; 2] {
        [0, 1].map(|parity| cover(layer, parity, self.u))
    }

    pub fn tiles<'a>(
        self,
        layer: &'a Layer,
        [ps, qs]: &'a [Vec<Bundle>; 2],
    ) -> impl Iterator<Item = Tile<'a>> {
        let numbers = (self.part as usize..ps.len() * qs.len()).step_by(self.parts as usize);
        numbers.map(move |number| {
            let bundles = [&ps[number / qs.len()], &qs[number % qs.len()]];
            Tile { layer, u: self.u, bundles }
        })
    }
}

/// The tasks of all layers. Their number follows from the sets alone, so it needs no bundles.
pub(super) struct Tasks {
    pub count: u64,
    /// The first task of each u, with its number.
    firsts: Vec<(u64, Task)>,
}

impl Tasks {
    pub fn new(size: usize, layers: &[Layer]) -> Self {
        let in_layer = |layer: &Layer| layer.leaders().map(|u| pairs(layer, u)).sum::<u64>();
        let all_pairs: u64 = layers.iter().map(in_layer).sum();
        // A tile takes about a second at N = 32, and half as long with each size less.
        let per_task = (PAIRS_PER_TILE << (32 - size)).min(all_pairs / FEWEST_TASKS);
        let per_task = per_task.max(PAIRS_PER_TILE);

        let mut tasks = Self { count: 0, firsts: Vec::new() };
        for (index, layer) in layers.iter().enumerate() {
            for u in layer.leaders() {
                let parts = pairs(layer, u).div_ceil(per_task);
                tasks.firsts.push((tasks.count, Task { layer: index, u, part: 0, parts }));
                tasks.count += parts;
            }
        }
        tasks
    }

    pub fn get(&self, number: u64) -> Task {
        let later = self.firsts.partition_point(|&(first, _)| first <= number);
        let (first, task) = self.firsts[later - 1];
        Task { part: number - first, ..task }
    }

    /// A hash of the ranks, of the number of tasks of each u, and of one cover in each layer.
    pub fn fingerprint(&self, layers: &[Layer]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.firsts.iter().for_each(|(first, _)| hasher.update(&first.to_le_bytes()));
        for layer in layers {
            layer.sets.iter().flatten().for_each(|set| hasher.update(&set.to_le_bytes()));
            let middle = layer.leaders().nth(layer.leaders().count() / 2).unwrap_or(0);
            for bundle in (0..2).flat_map(|parity| cover(layer, parity, middle)) {
                hasher.update(&bundle.core.to_le_bytes());
                bundle.members.iter().for_each(|member| hasher.update(&member.rows.to_le_bytes()));
            }
        }
        hasher.finalize()
    }
}

/// The pairs of p and q that go with `u`.
fn pairs(layer: &Layer, u: usize) -> u64 {
    (layer.reach(u, 0) * layer.reach(u, 1)) as u64
}

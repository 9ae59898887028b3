//! The colour split as numbered tasks, within a memory limit.

use super::layer::{Colour, Layer};
use super::region::{Regions, most_vs};
use super::tables::Tables;
use super::turns::TurnSearch;
use super::worker::{RegionSum, Scratch, TileShape};
use crate::run::{Job, Plan, Tally, Worker};
use crate::simd::Backend;
use crate::{Error, Options, Progress, Result};

/// About the probes in a tile: enough to pay for a block's tables, few enough to stay in cache.
const TILE_PROBES: f64 = 131_072.0;
/// Over a quarter's queens, about how far its largest cells exceed the size that is modelled.
const UNEVENNESS: f64 = 14.0;
/// The bytes that a placement takes besides its table, while that is built or is filtered.
const WORKING_BYTES: f64 = 32.0;

/// The regions come first, then the tasks of the search for turns.
pub(crate) struct SplitPlan {
    size: usize,
    layers: Vec<Tables>,
    regions: Regions,
    with_turns: bool,
    backend: Backend,
    progress: Progress,
    shared_bytes: Option<f64>,
    shapes: Vec<TileShape>,
}

impl SplitPlan {
    /// Fails if even the smallest tiles for `threads` workers would pass the memory limit.
    pub fn new(
        size: usize,
        with_turns: bool,
        backend: Backend,
        options: &Options,
        threads: usize,
    ) -> Result<Self> {
        let layers = Layer::all(size);
        let regions = Regions::new(&layers);
        let layers: Vec<_> = layers.into_iter().map(|layer| Tables::new(layer, backend)).collect();
        let shapes = layers.iter().map(|tables| largest_shape(&tables.layer)).collect();
        let shared_bytes = Some(layers.iter().map(Tables::shared_bytes).sum());
        let progress = options.progress.clone();
        let mut plan =
            Self { size, layers, regions, with_turns, backend, progress, shared_bytes, shapes };
        if plan.memory(threads) > options.memory {
            plan.shared_bytes = None;
            for (tables, shape) in plan.layers.iter().zip(&mut plan.shapes) {
                let limit = options.memory as f64 / threads as f64;
                while worker_bytes(tables, *shape, false) > limit && shape.us * shape.vs > 1 {
                    let longer =
                        if shape.us * 2 > shape.vs { &mut shape.us } else { &mut shape.vs };
                    *longer = *longer * 3 / 4;
                }
            }
        }
        match plan.memory(threads) {
            needed if needed <= options.memory => Ok(plan),
            needed => Err(Error::Limit(format!(
                "the tables for N = {size} with -j {threads} need at least {} KiB, over the \
                 memory limit; raise --memory, lower --threads or use --engine backtrack",
                needed.div_ceil(1024)
            ))),
        }
    }

    fn turns(&self) -> TurnSearch<'_> {
        TurnSearch { size: self.size, progress: &self.progress }
    }

    fn row_sets(&self) -> impl Iterator<Item = (&Tables, (usize, usize))> {
        self.layers.iter().flat_map(|tables| tables.row_sets().map(move |set| (tables, set)))
    }
}

/// The fastest shape. A task that is narrower makes its tiles narrower.
fn largest_shape(layer: &Layer) -> TileShape {
    let us = (TILE_PROBES / layer.cell_size(layer.colours()[1], 0)).ceil() as usize;
    TileShape { us: us.min(layer.sets[0].len()), vs: most_vs(layer).min(layer.sets[1].len()) }
}

/// About the most bytes that a worker holds besides any shared tables.
fn worker_bytes(tables: &Tables, shape: TileShape, shared: bool) -> f64 {
    let layer = &tables.layer;
    let matrices = (2 * size_of::<u32>() * shape.us * shape.vs) as f64;
    let quarter = layer.quarter(layer.colours()[1], 0, 0);
    let (rows, width) = (quarter.first_rows(), quarter.width());
    let column_sets: f64 = (0..rows).map(|row| (width - row) as f64 / (row + 1) as f64).product();
    let parts = 2.0 * WORKING_BYTES * column_sets * layer.placements(rows);
    let mut tile = 0.0;
    for colour in [Colour::Light, Colour::Dark] {
        for (side, cells) in [shape.us, shape.vs].into_iter().enumerate() {
            let working = WORKING_BYTES * layer.cell_size(colour, side);
            let unevenness = UNEVENNESS / layer.queens(colour, side).max(6) as f64;
            let own = unevenness * (working + tables.cell_bytes(colour, side));
            tile += cells as f64 * if shared { working } else { own };
        }
    }
    matrices + parts + tile
}

impl Plan for SplitPlan {
    fn tasks(&self) -> u64 {
        self.regions.count + if self.with_turns { self.turns().tasks() } else { 0 }
    }

    fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let sets = self.layers.iter().flat_map(|tables| tables.layer.sets.iter().flatten());
        sets.copied()
            .chain(self.regions.describe())
            .for_each(|it| hasher.update(&it.to_le_bytes()));
        hasher.finalize()
    }

    fn memory(&self, threads: usize) -> u64 {
        let tiles = self
            .layers
            .iter()
            .zip(&self.shapes)
            .map(|(tables, &shape)| worker_bytes(tables, shape, self.shared_bytes.is_some()));
        (self.shared_bytes.unwrap_or(0.0) + threads as f64 * tiles.fold(0.0, f64::max)) as u64
    }

    fn set_up(&self) -> Vec<Job<'_>> {
        let sets = self.row_sets().filter(|_| self.shared_bytes.is_some());
        sets.map(|(tables, (parity, rank))| Box::new(move || tables.share(parity, rank)) as _)
            .collect()
    }

    fn worker(&self) -> Worker<'_> {
        let mut scratch = Scratch::default();
        Box::new(move |task| {
            if let Some(turn_task) = task.checked_sub(self.regions.count) {
                return self.turns().run(turn_task);
            }
            let region = self.regions.get(task);
            let (tables, shape) = (&self.layers[region.layer], self.shapes[region.layer]);
            let (scratch, progress) = (&mut scratch, &self.progress);
            let solutions =
                self.backend.run(RegionSum { tables, region, shape, scratch, progress });
            Tally { solutions, ..Tally::default() }
        })
    }
}

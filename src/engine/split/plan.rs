//! The colour split as numbered tasks, within a memory limit.

use super::puzzle_tasks::{self, PuzzleSets};
use super::puzzle_terms::PuzzleTerms;
use super::region::{MAX_COST, Region, Regions, most_vs, term_cost};
use super::tables::Tables;
use super::terms::Terms;
use super::worker::{RegionSum, Scratch, TileShape};
use crate::engine::colour::{Colour, Layer, TurnSearch};
use crate::error::MemoryUse;
use crate::run::{Job, Plan, Sampler, Tally, Worker};
use crate::simd::Backend;
use crate::{Options, Problem, Progress, Result};
use std::ops::Range;

/// About the probes in a tile: enough to pay for a block's tables, few enough to stay in cache.
const TILE_PROBES: f64 = 131_072.0;
/// Over a quarter's queens, about how far its largest cells exceed the size that is modelled.
const UNEVENNESS: f64 = 14.0;
/// The bytes that a placement takes besides its table, while that is built or is filtered.
const WORKING_BYTES: f64 = 32.0;

/// The regions come first, then the tasks of the search for turns.
pub(crate) struct SplitPlan {
    size: usize,
    pub(super) layers: Vec<Tables>,
    regions: Regions,
    with_turns: bool,
    backend: Backend,
    progress: Progress,
    /// The size of the tables that all workers share, or `None` if each builds its own as it goes.
    pub(super) shared_bytes: Option<f64>,
    /// For each layer.
    pub(super) shapes: Vec<TileShape>,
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
        let layers = layers.into_iter().map(|layer| Tables::new(layer, backend)).collect();
        Ok(Self { with_turns, ..Self::fitted(size, layers, regions, backend, options, threads)? })
    }

    /// The same for the total of a puzzle.
    pub fn for_puzzle(
        problem: &Problem,
        backend: Backend,
        options: &Options,
        threads: usize,
    ) -> Result<Self> {
        let layers = PuzzleSets::all(problem);
        let regions = puzzle_tasks::regions(problem, &layers);
        let terms = layers.into_iter().map(|sets| PuzzleTerms::new(problem, sets));
        let layers = terms.map(|terms| Tables::new(terms, backend)).collect();
        Self::fitted(problem.size(), layers, regions, backend, options, threads)
    }

    /// Shares the tables if they fit the memory limit, and otherwise shrinks the tiles until they do.
    fn fitted(
        size: usize,
        layers: Vec<Tables>,
        regions: Regions,
        backend: Backend,
        options: &Options,
        threads: usize,
    ) -> Result<Self> {
        let shapes = layers.iter().map(|tables| largest_shape(&*tables.terms)).collect();
        let shared_bytes = Some(layers.iter().map(Tables::shared_bytes).sum());
        let progress = options.progress.clone();
        let mut plan = Self {
            size,
            layers,
            regions,
            with_turns: false,
            backend,
            progress,
            shared_bytes,
            shapes,
        };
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
        options.check_memory(MemoryUse::JoinTables, plan.memory(threads))?;
        Ok(plan)
    }

    /// The values of `p` of the task that has this region.
    fn ps(&self, region: &Region) -> Range<usize> {
        let terms = &self.layers[region.layer].terms;
        match terms.is_weighted() {
            true => region.p..region.p + 1,
            false => puzzle_tasks::ps_from(region.p, terms.row_sets(0).len()),
        }
    }

    fn sum(&self, ps: Range<usize>, region: Region, scratch: &mut Scratch) -> Tally {
        let tables = &self.layers[region.layer];
        let shape = self.shapes[region.layer];
        let sums = ps.map(|p| {
            let region = Region { p, ..region.clone() };
            self.backend.run(RegionSum { tables, region, shape, scratch, progress: &self.progress })
        });
        Tally { solutions: sums.sum(), ..Tally::default() }
    }

    fn turns(&self) -> TurnSearch<'_> {
        TurnSearch { size: self.size, progress: &self.progress }
    }

    fn row_sets(&self) -> impl Iterator<Item = (&Tables, (usize, usize))> {
        self.layers.iter().flat_map(|tables| tables.row_sets().map(move |set| (tables, set)))
    }
}

/// The number of terms that the split would sum for a puzzle.
pub(crate) fn puzzle_terms(problem: &Problem) -> u64 {
    PuzzleSets::all(problem).iter().map(PuzzleSets::terms).sum()
}

/// Cuts a task down to a random piece of about half a second, and returns the number of pieces.
fn narrow(ps: &mut Range<usize>, region: &mut Region, layer: &Layer) -> f64 {
    let Region { qs, us, vs, .. } = region;
    let terms: f64 = [&*ps, qs, us, vs].iter().map(|range| range.len() as f64).product();
    let wanted = terms * term_cost(layer) / MAX_COST;
    let mut pieces = keep_a_part(ps, wanted);
    pieces *= keep_a_part(qs, wanted / pieces);
    pieces *= keep_a_part(vs, (wanted / pieces).min(vs.len().div_ceil(most_vs(layer)) as f64));
    pieces * keep_a_part(us, wanted / pieces)
}

/// Keeps a random one of about `wanted` equal parts, and returns their number.
fn keep_a_part(range: &mut Range<usize>, wanted: f64) -> f64 {
    let parts = (wanted.ceil() as usize).clamp(1, range.len());
    let part = fastrand::usize(..parts);
    let [start, end] = [part, part + 1].map(|bound| range.start + range.len() * bound / parts);
    *range = start..end;
    parts as f64
}

/// The fastest shape. A task that is narrower makes its tiles narrower.
fn largest_shape(terms: &dyn Terms) -> TileShape {
    let layer = terms.layer();
    let us = (TILE_PROBES / terms.cell_size(layer.colours()[1], 0)).ceil() as usize;
    TileShape {
        us: us.min(terms.column_sets(0).len()),
        vs: most_vs(layer).min(terms.column_sets(1).len()),
    }
}

/// About the most bytes that a worker holds besides any shared tables.
fn worker_bytes(tables: &Tables, shape: TileShape, shared: bool) -> f64 {
    let terms = &*tables.terms;
    let layer = terms.layer();
    let matrices = (2 * size_of::<u32>() * shape.us * shape.vs) as f64;
    let quarter = terms.quarter(layer.colours()[1], 0, 0);
    let (rows, width) = (quarter.first_rows(), quarter.width());
    let column_sets: f64 = (0..rows).map(|row| (width - row) as f64 / (row + 1) as f64).product();
    let parts = 2.0 * WORKING_BYTES * column_sets * layer.placements(rows);
    let mut tile = 0.0;
    for colour in [Colour::Light, Colour::Dark] {
        for (side, cells) in [shape.us, shape.vs].into_iter().enumerate() {
            let working = WORKING_BYTES * terms.cell_size(colour, side);
            let unevenness = UNEVENNESS / terms.free_queens(colour, side).max(6) as f64;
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
        let sets = self.layers.iter().flat_map(|tables| tables.terms.describe());
        sets.chain(self.regions.describe()).for_each(|number| hasher.update(&number.to_le_bytes()));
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
            self.sum(self.ps(&region), region, &mut scratch)
        })
    }

    fn sampler(&self) -> Sampler<'_> {
        // An empty board's tasks are short at every size.
        if self.layers.iter().all(|tables| tables.terms.is_weighted()) {
            let mut worker = self.worker();
            return Box::new(move |task| (worker(task), 1.0));
        }
        let mut scratch = Scratch::default();
        Box::new(move |task| {
            let mut region = self.regions.get(task);
            let layer = self.layers[region.layer].terms.layer();
            let mut ps = self.ps(&region);
            let weight = narrow(&mut ps, &mut region, layer);
            (self.sum(ps, region, &mut scratch), weight)
        })
    }
}

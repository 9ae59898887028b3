//! The list of an empty board, made from its classes, which take a quarter of the time to find.
//!
//! The smallest member of a class starts no higher than its images. So the solutions that start in
//! one row are all known once the classes that start up to that row are. The list goes row by row:
//! find that row's classes, deal the images that start in it into buckets, and sort each bucket.

mod bucket;
mod frames;
mod piles;
#[cfg(test)]
mod tests;

use crate::board::{Forecast, Part, nibbles};
use crate::engine::backtrack::{Backtracker, Prefix, Tree};
use crate::run::{Stream, fold_by_thread};
use crate::simd::Backend;
use crate::{Options, Problem, Result};
use bucket::{Bucket, Shelves};
use frames::Frames;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Smaller boards gain nothing, and the solutions of larger ones do not fit a word.
const SIZES: RangeInclusive<usize> = 12..=nibbles::COUNT + 1;
/// The classes take two bytes for each solution, and two rows of buckets take a little less.
const BYTES_PER_SOLUTION: f64 = 4.0;
/// The classes of the first rows take as long to find as those rows do.
const LEAST_SHARE: f64 = 1.0 / 8.0;
/// The solutions that start thus are searched for directly, so that the list begins at once.
const OPENING: [u8; 2] = [0, 2];
/// Up to this size the sorted keys of the lower half take under 10 MiB, and are kept for the upper.
const LARGEST_KEPT: usize = 15;
/// Those keys take eight bytes for every other solution.
const KEPT_BYTES_PER_SOLUTION: f64 = 4.0;
/// The columns that a task of the search for classes fixes.
const CLASS_TASK_DEPTH: usize = 3;

/// Whether this is the better way to the first `wanted` solutions, and fits in `memory`.
pub(super) fn suits(problem: &Problem, wanted: u128, memory: u64) -> bool {
    if problem.is_puzzle() || !SIZES.contains(&problem.size()) {
        return false;
    }
    let solutions = Forecast::of(problem).solutions;
    wanted as f64 >= solutions * LEAST_SHARE && solutions * BYTES_PER_SOLUTION <= memory as f64
}

fn has_room_for_lower_half(problem: &Problem, memory: u64) -> bool {
    let bytes = Forecast::of(problem).solutions * (BYTES_PER_SOLUTION + KEPT_BYTES_PER_SOLUTION);
    problem.size() <= LARGEST_KEPT && bytes <= memory as f64
}

enum Task {
    Search(Prefix),
    Sort(Bucket),
}

/// What `gather` makes of each part of the list, in order, with that part's share of the work.
pub(super) fn parts<T: Send + 'static>(
    problem: &Problem,
    options: &Options,
    gather: impl Fn(Part) -> T + Send + Sync + 'static,
) -> Result<Stream<(T, f64)>> {
    let backend = Backend::new(options.simd)?;
    let backtracker = |fundamental| {
        Backtracker::new(Tree::new(problem, fundamental), backend, options.progress.clone())
    };
    let direct = backtracker(false);
    let opening = direct.tree.prefixes(&OPENING, direct.tree.list_depth().max(OPENING.len()));
    let searches = opening.into_iter().map(|prefix| (Task::Search(prefix), 0.0));

    let size = problem.size();
    let mut classes = Classes {
        size,
        backtracker: backtracker(true),
        found: Vec::new(),
        keeps_flipped: has_room_for_lower_half(problem, options.memory),
        flipped: Vec::new(),
        shelves: Arc::default(),
    };
    let sorts = (0..size as u8).flat_map(move |row| {
        let buckets = classes.buckets(row);
        let share = 1.0 / (size * buckets.len()) as f64;
        buckets.into_iter().map(move |bucket| (Task::Sort(bucket), share))
    });
    let work = move |(task, share)| match task {
        Task::Search(prefix) => (gather(Part::Batch(direct.list(&prefix))), share),
        Task::Sort(bucket) => (bucket.with_sorted(|keys| gather(Part::Packed(keys))), share),
    };
    Ok(Stream::new(searches.chain(sorts), work).with_narrow_window())
}

/// The classes that start in the rows so far.
struct Classes {
    size: usize,
    backtracker: Backtracker,
    found: Vec<Frames>,
    keeps_flipped: bool,
    /// The rows of the lower half, upside down. So the last is the next of the upper half.
    flipped: Vec<Vec<Bucket>>,
    shelves: Arc<Shelves>,
}

impl Classes {
    /// The solutions that start in `row`, less the opening. Rows must be asked for in turn.
    fn buckets(&mut self, row: u8) -> Vec<Bucket> {
        let rows_above = self.size as u8 - 1 - row;
        if row > rows_above
            && let Some(buckets) = self.flipped.pop()
        {
            return buckets;
        }
        self.search(row);
        let images: Vec<_> = self.found.iter().flat_map(|frames| frames.images(row)).collect();
        let mut buckets = bucket::deal(self.size, row, &images, &self.shelves);
        if row < rows_above && self.keeps_flipped {
            self.flipped.push(buckets.iter().rev().map(Bucket::flipped).collect());
        }
        buckets.retain(|bucket| bucket.start != OPENING);
        buckets
    }

    fn search(&mut self, row: u8) {
        let Self { size, backtracker, found, .. } = self;
        let prefixes = backtracker.tree.prefixes(&[row], CLASS_TASK_DEPTH);
        let search = |frames: &mut Frames, index: usize| {
            backtracker.visit(&prefixes[index], &mut |rows| frames.add(rows));
        };
        found.extend(fold_by_thread(prefixes.len(), || Frames::new(*size), search));
    }
}

//! The [colour split](super::colour) by bundles, for large empty boards.
//!
//! The joins of [`split`](super::split) meet every pair of placements, and on a large board almost
//! none fits. This engine searches instead, and shares each search between sixteen sets of rows and
//! every set of odd columns. `docs/algorithms.md` explains it, and names p, q, u and v.
//!
//! `ranking.rs`, `cover.rs` and `tasks.rs` say what each task covers, which stored counts rely on.
//! The other files say how it is computed, which is free to change.

mod cover;
mod dealer;
mod ending_rows;
mod endings;
mod growth;
mod last_two;
mod lattice;
mod lists;
mod placement;
mod plan;
mod ranking;
mod search;
mod short_lists;
mod sorter;
mod spot_check;
mod step;
mod survey;
mod tasks;
#[cfg(test)]
mod tests;
mod tile;
mod tile_counts;

pub(crate) use plan::BundlePlan;

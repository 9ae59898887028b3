//! The colour split, which counts solutions without visiting them.
//!
//! A diagonal stays on one colour. So once it is settled which rows and which columns hold their
//! queen on a light square, light and dark queens cannot interfere, and their counts multiply.
//! `reference.rs` states that identity; `docs/algorithms.md` goes from it to the inner loops.
//!
//! Throughout, `p`, `q`, `u` and `v` are the ranks, within a [`layer::Layer`], of the sets of even
//! rows, odd rows, even columns and odd columns whose queens stand on light squares.

mod dense;
mod layer;
mod matrix;
mod miscounted;
mod pieces;
mod plan;
mod planes;
mod probes;
mod puzzle_tasks;
mod puzzle_terms;
mod quarter;
pub(crate) mod reference;
mod region;
mod sieve;
mod sieve_tree;
mod survivors;
mod tables;
mod terms;
#[cfg(test)]
mod tests;
mod turns;
mod worker;

pub(crate) use layer::{Colour, Layer, LineSet};
pub(crate) use miscounted::miscounted_tasks;
pub(crate) use plan::{SplitPlan, puzzle_terms};
pub(crate) use turns::TurnSearch;

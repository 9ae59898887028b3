//! The [colour split](super::colour) by joins: each colour's count is the number of pairs of
//! placements, one from each of its two quarters, that share no diagonal.

mod dense;
mod matrix;
mod miscounted;
mod pieces;
mod plan;
mod planes;
mod probes;
mod puzzle_tasks;
mod puzzle_terms;
mod quarter;
mod region;
mod sieve;
mod sieve_tree;
mod survivors;
mod tables;
mod terms;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use miscounted::miscounted_tasks;
pub(crate) use plan::{SplitPlan, puzzle_terms};

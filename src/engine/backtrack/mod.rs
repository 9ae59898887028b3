//! Backtracking, which visits every solution: for lists, and for the counts that suit no other way.

mod backtracker;
mod batched;
mod plan;
mod prefix;
mod scalar;
mod sorting;
mod subtree;
mod tree;
mod unpacking;

pub(crate) use backtracker::Backtracker;
pub(crate) use plan::BacktrackPlan;
pub(crate) use prefix::{Node, Prefix, Rows};
pub(crate) use tree::Tree;

//! The colour split, which counts solutions without visiting them.
//!
//! A diagonal stays on one colour. So once it is settled which rows and which columns hold their
//! queen on a light square, light and dark queens cannot interfere, and their counts multiply.
//! `reference.rs` states that identity; `docs/algorithms.md` goes from it to the inner loops.
//!
//! Throughout, `p`, `q`, `u` and `v` are the ranks, within a [`Layer`], of the sets of even rows,
//! odd rows, even columns and odd columns whose queens stand on light squares.

mod layer;
pub(crate) mod reference;
mod turns;

pub(crate) use layer::{Colour, Layer, LineSet, sort_sets};
pub(crate) use turns::TurnSearch;

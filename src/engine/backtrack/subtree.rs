//! What the scalar search and the batched one are both given.

use super::prefix::{Node, Suffix};
use crate::Progress;

/// Takes solutions, a few at a time.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&[Suffix]);

/// One subtree to search. A search returns its number of leaves.
pub(super) struct Subtree<'a, 'sink> {
    pub start: Node,
    /// The allowed rows of each column that is still empty.
    pub allowed: &'a [u32],
    pub progress: &'a Progress,
    pub sink: Option<Sink<'sink>>,
}

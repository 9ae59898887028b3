//! Lanes that kernels compress vectors into.

use super::{LANES, Lanes};

/// `ROOM` lanes: a power of two that can be filled, and a whole vector past the last of those.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Buffer<const ROOM: usize>(pub [u32; ROOM]);

impl<const ROOM: usize> Default for Buffer<ROOM> {
    fn default() -> Self {
        Self([0; ROOM])
    }
}

impl<const ROOM: usize> Buffer<ROOM> {
    /// The vector that starts at `index`. The remainder only spares the bounds check.
    #[inline(always)]
    pub fn at(&mut self, index: usize) -> &mut Lanes {
        debug_assert!(index < ROOM - LANES);
        self.0[index % (ROOM - LANES)..].first_chunk_mut().expect("a vector fits at every index")
    }
}

//! Keeping buffers between tasks.
//!
//! An allocator gives large free blocks back to the system, which then has to clear every page of
//! them again when they are next needed.

use super::lock;
use std::sync::Mutex;

/// The buffers that are not in use. There are never more than were in use at one time.
#[derive(Default)]
pub(crate) struct Shelf<Buffer>(Mutex<Vec<Buffer>>);

impl<Buffer: Default> Shelf<Buffer> {
    /// A buffer with whatever its last user left in it, or else a new one.
    pub fn take(&self) -> Buffer {
        lock(&self.0).pop().unwrap_or_default()
    }

    pub fn put_back(&self, buffer: Buffer) {
        lock(&self.0).push(buffer);
    }
}

//! What the operating system gives: memory, the processor's name, and files that appear whole.

pub(crate) mod memory;
pub(crate) mod processor;
pub(crate) mod whole_file;

pub use memory::free_memory;
pub use whole_file::{WholeFile, follow_links};

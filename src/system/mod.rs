//! What the operating system gives: memory, processors, clocks, and files that appear whole.

pub(crate) mod clocks;
mod kernel_file;
pub(crate) mod machine;
pub(crate) mod memory;
pub(crate) mod processors;
mod small_text;
pub(crate) mod topology;
pub(crate) mod whole_file;

pub use memory::free_memory;
pub use processors::cores;
pub(crate) use small_text::read_small_text;
pub use whole_file::{WholeFile, follow_links};

//! Long runs: checkpoints, shard records and their merging. `docs/stored-formats.md` has the formats.

mod checkpoint;
mod document;
mod evidence;
mod history;
mod identity;
mod locked_file;
mod merge;
mod miscount;
mod record;
mod work;

pub use checkpoint::{Checkpoint, CheckpointEvent};
pub use evidence::Evidence;
pub(crate) use history::{History, Run};
pub(crate) use identity::Identity;
pub use merge::merge;
pub use record::Record;
pub use work::Work;

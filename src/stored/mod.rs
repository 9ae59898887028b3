//! Long runs: checkpoints, shard records and their merging. `docs/long-runs.md` has the formats.

mod checkpoint;
mod document;
mod locked_file;
mod merge;
mod record;

pub use checkpoint::Checkpoint;
pub(crate) use document::Identity;
pub use merge::merge;
pub use record::Record;

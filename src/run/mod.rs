//! Running tasks on rayon, with progress and cancellation. Nothing here knows how to search.

mod plan;
mod progress;
mod schedule;
mod stream;
mod sum;

pub(crate) use plan::{Plan, Tally, Worker};
pub use progress::Progress;
pub(crate) use schedule::Schedule;
pub use schedule::Shard;
pub(crate) use stream::Stream;
pub(crate) use sum::{on_every_thread, share_out, sum};

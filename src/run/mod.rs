//! Running tasks on rayon, with progress and cancellation. Nothing here knows how to search.

mod plan;
mod progress;
mod schedule;
mod stream;
mod sum;
mod watch;

pub(crate) use plan::{Job, Plan, Sampler, Tally, Worker};
pub use progress::Progress;
pub(crate) use schedule::Schedule;
pub use schedule::Shard;
pub(crate) use stream::Stream;
pub(crate) use sum::{Ledger, complete, lock, set_up, share_out, sum};
pub(crate) use watch::watch;

//! Running tasks on rayon, with progress and cancellation. Nothing here knows how to search.

mod counts;
mod counts_serialized;
mod lock;
mod parallel;
mod plan;
mod progress;
pub(crate) mod radix;
mod schedule;
mod share;
mod shelf;
mod stream;
mod sum;
mod tally;
mod watch;

pub use counts::Counts;
pub(crate) use lock::lock;
pub(crate) use parallel::{fold_by_thread, in_parallel};
pub(crate) use plan::{Job, Plan, Sampler, Worker};
pub use progress::Progress;
pub(crate) use schedule::Schedule;
pub use schedule::Shard;
pub(crate) use share::share_out;
pub(crate) use shelf::Shelf;
pub(crate) use stream::Stream;
pub(crate) use sum::{Ledger, complete, set_up, share_tasks, sum};
pub(crate) use tally::{Subtotals, Tally};
pub(crate) use watch::watch;

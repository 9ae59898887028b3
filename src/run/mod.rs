//! Running tasks on rayon, with progress and cancellation. Nothing here knows how to search.

mod progress;

pub use progress::Progress;

//! Running a benchmark.
//!
//! `speed.rs` and `rate.rs` are the two modes. Each keeps a `Trial` for each report. A trial times
//! counts with a `Logbook`, and `timing.rs` turns its runs into the report's points.

mod benchmark;
mod ceiling;
mod laps;
mod logbook;
mod rate;
mod speed;
mod threads;
mod timing;
mod trial;

pub use benchmark::{Benchmark, default_sweep};
pub use rate::rate;
pub use speed::run;

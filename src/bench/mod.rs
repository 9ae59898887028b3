//! Timing a count on different numbers of threads, and comparing machines.
//!
//! [`run()`] shares one count among the threads, and [`rate()`] gives each thread a copy of it.
//! A [`Comparison`] puts [`Saved`] reports side by side.

mod comparison;
mod rate;
mod read;
mod report;
mod rows;
mod saved;
mod sheet;
mod speed;
mod stopwatch;
mod text;
mod timing;

pub use comparison::Comparison;
pub use rate::rate;
pub use report::{Mode, Point, Report};
pub use saved::Saved;
pub use speed::{run, run_reporting};

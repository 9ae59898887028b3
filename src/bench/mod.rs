//! Timing a count on different numbers of threads, and comparing engines and machines.
//!
//! [`run()`] shares one count among the threads, and [`rate()`] gives each thread a copy of it.
//! Each gives a [`Report`] for each engine, and a [`Comparison`] puts reports side by side.

mod answers;
mod charts;
mod comparison;
mod csv;
mod point;
mod rate;
mod read;
mod report;
mod speed;
mod stopwatch;
mod table;
mod trial;

use crate::format::visible;
pub use comparison::Comparison;
pub use point::{Mode, Point};
pub use rate::rate;
pub use report::Report;
pub use speed::run;

//! Timing a count on different numbers of threads, and comparing engines and machines.
//!
//! [`run()`] shares one count among the threads, and [`rate()`] gives each thread a copy of it.
//! A [`Benchmark`] does both with more settings. Each gives a [`Report`] for each engine, and a
//! [`Comparison`] shows reports side by side, as text, a chart or a page.

mod answers;
mod charts;
mod comparison;
mod csv;
mod differences;
mod finding;
mod measure;
mod notes;
mod page;
mod point;
mod read;
mod report;
mod table;
mod timeline;
mod words;

pub use comparison::Comparison;
pub use measure::{Benchmark, default_sweep, rate, run};
pub use point::{Mode, Point};
pub use report::Report;

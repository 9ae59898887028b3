//! The charts of benchmarks: panels of time, speed-up, efficiency or score against threads.

mod figures;
mod key;
mod panels;
mod scales;
mod series;

pub use figures::{engines_chart, machines_chart};
pub use series::{Measure, Sample, Series};

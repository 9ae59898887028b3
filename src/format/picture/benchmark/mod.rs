//! The charts of benchmarks: panels of measures against threads or time, and timelines of tasks.

mod figure;
mod key;
mod kinds;
mod lanes;
mod panels;
mod scales;
mod series;

pub use figure::Figure;
pub use lanes::{Lanes, Stretch};
pub use series::{Measure, Sample, Series};

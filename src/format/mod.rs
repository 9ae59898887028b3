//! Writing and reading boards.

mod attacks;
mod grid;
mod picture;
mod style;
pub(crate) mod text;
mod writer;

pub use picture::heat_map;
pub(crate) use picture::speedup_chart;
pub use style::{Format, Style};
pub use writer::Writer;

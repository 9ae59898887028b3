//! Writing and reading boards.

mod attacks;
mod grid;
mod picture;
mod read;
mod style;
pub(crate) mod text;
mod writer;

pub use picture::heat_map;
pub(crate) use picture::speedup_chart;
pub(crate) use read::counted;
pub use read::{Entry, Notation, Reader, Reading, read_puzzle};
pub use style::{Format, Style};
pub use writer::Writer;

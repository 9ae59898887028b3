//! Writing and reading boards.

pub(crate) mod attacks;
mod columns;
mod compression;
mod csv;
mod fen;
mod grid;
mod json;
mod matrix;
mod number_lines;
mod numbers;
pub(crate) mod parquet;
pub(crate) mod picture;
mod read;
mod squares;
mod style;
pub(crate) mod text;
mod unpack;
pub(crate) mod visible;
mod writer;

pub use compression::{Compression, Compressor};
pub(crate) use number_lines::NumberLines;
pub use parquet::is_catching_panics;
pub use picture::wording::grouped;
pub use picture::{growth_chart, heat_map, timed_growth_chart};
pub(crate) use read::{Boards, Item, Kind, Parcel};
pub use read::{Entry, Marks, Notation, Puzzle, Reader, Reading, read_puzzle};
pub use style::{Format, Style};
pub use text::counted;
pub use visible::to_cell;
pub use writer::Writer;

//! Writing and reading boards.

pub(crate) mod attacks;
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
mod writer;

pub use compression::{Compression, Compressor};
pub(crate) use number_lines::NumberLines;
pub use picture::{growth_chart, heat_map};
pub(crate) use read::Kind;
pub use read::{Entry, Notation, Reader, Reading, read_puzzle};
pub use style::{Format, Style};
pub(crate) use text::counted;
pub use writer::Writer;

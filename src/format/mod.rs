//! Writing and reading boards.

mod style;
pub(crate) mod text;
mod writer;

pub use style::{Format, Style};
pub use writer::Writer;

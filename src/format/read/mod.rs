//! Reading boards, in the notations that this library writes and as other programs print them.
//!
//! A `source` gives text. Under a header it is a `table`, and otherwise free `text`. A `puzzle` is one
//! board that need not be a solution, and its grids are read by `text` too. Each makes a `draft` of a
//! board, which becomes an `entry` once its size and base are known.

mod boards;
mod draft;
mod entry;
mod fen;
mod fields;
mod head;
mod lexer;
mod notation;
mod puzzle;
mod reader;
mod reading;
mod screen;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unread;

pub(crate) use boards::{Boards, Item};
pub use entry::Entry;
pub(crate) use notation::Kind;
pub use notation::Notation;
pub use puzzle::{Marks, Puzzle, read_puzzle};
pub(crate) use reader::Parcel;
pub use reader::Reader;
pub use reading::Reading;

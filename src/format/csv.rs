//! CSV and TSV: a header, and a line of numbers a board. No field ever needs quotes.

use super::Style;
use super::numbers::{self, Punctuation};

pub(super) const COMMAS: Punctuation =
    Punctuation { open: "", between: ",", close: "\n", missing: "", shows_orbit: true };

pub(super) const TABS: Punctuation = Punctuation { between: "\t", ..COMMAS };

/// The first line, if the style has one.
pub(super) fn header(line: &Punctuation, style: &Style, size: usize, orbits: bool) -> String {
    if style.no_header {
        return String::new();
    }
    numbers::names(style, size, orbits).join(line.between) + line.close
}

//! JSON Lines, and JSON: one array of the same arrays, still one to a line.

use super::numbers::Punctuation;

pub(super) const LINE: Punctuation =
    Punctuation { open: "[", between: ",", close: "]\n", missing: "null", shows_orbit: false };

/// Its line ends only once it is known whether a comma follows.
pub(super) const ELEMENT: Punctuation = Punctuation { open: "\n[", close: "]", ..LINE };

pub(super) const HEADER: &str = "[";
pub(super) const SEPARATOR: &str = ",";
pub(super) const FOOTER: &str = "\n]\n";

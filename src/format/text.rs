//! What the text notations share: a header, boards with a separator between them, and a footer.

use super::numbers::{self, Punctuation};
use super::{Format, Style, csv, fen, grid, json, matrix, squares};
use crate::{Board, Problem, Result};
use std::fmt;

/// What stands before the first board.
pub(crate) fn header(style: &Style, size: usize, orbits: bool) -> String {
    match style.format {
        Format::Csv => csv::header(&csv::COMMAS, style, size, orbits),
        Format::Tsv => csv::header(&csv::TABS, style, size, orbits),
        Format::Json => json::HEADER.into(),
        _ => String::new(),
    }
}

/// What stands between two boards.
pub(crate) fn separator(format: Format) -> &'static str {
    match format {
        Format::Grid | Format::Matrix => "\n",
        Format::Json => json::SEPARATOR,
        _ => "",
    }
}

/// What stands after the last board.
pub(crate) fn footer(format: Format) -> &'static str {
    if format == Format::Json { json::FOOTER } else { "" }
}

/// How a notation sets out a line of numbers, if it has such lines.
pub(super) fn punctuation(format: Format) -> Option<&'static Punctuation> {
    match format {
        Format::Csv => Some(&csv::COMMAS),
        Format::Tsv => Some(&csv::TABS),
        Format::Json => Some(&json::ELEMENT),
        Format::Jsonl => Some(&json::LINE),
        _ => None,
    }
}

/// Appends `board`, with no orbit.
pub(crate) fn append(
    out: &mut Vec<u8>,
    style: &Style,
    problem: &Problem,
    board: &Board,
) -> Result<()> {
    if let Some(punctuation) = punctuation(style.format) {
        return Ok(punctuation.append(out, &numbers::of(board, style)?)?);
    }
    match style.format {
        Format::Squares => squares::append(out, board)?,
        Format::Fen => fen::append(out, board)?,
        Format::Matrix => matrix::append(out, board),
        Format::Grid => grid::append(out, problem, board, style)?,
        _ => unreachable!("pictures and Parquet are no text"),
    }
    Ok(())
}

/// Prints [`Format::Grid`] without its last line break, so a last line names any attacking pairs.
/// Beyond N = 200, where there are no grids, it prints [`Format::Squares`].
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let has_grid = Format::Grid.check_size(self.size()).is_ok();
        let style = Style::from(if has_grid { Format::Grid } else { Format::Squares });
        let problem = Problem::new(self.size()).expect("a board has the size of a problem");
        let mut bytes = Vec::new();
        append(&mut bytes, &style, &problem, self).expect("both notations show any board");
        formatter.write_str(String::from_utf8_lossy(&bytes).trim_end())
    }
}

/// A count with its noun, such as `1 queen` or `2 queens`.
///
/// ```
/// use queens::format::{counted, grouped};
///
/// assert_eq!(counted(1, "queen"), "1 queen");
/// assert_eq!(counted(grouped(14_200), "solution"), "14,200 solutions");
/// ```
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

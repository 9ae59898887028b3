//! The piece placement of Forsyth–Edwards Notation, on boards of any size.

use super::Entry;
use crate::{Result, Square};

/// The word of a line that looks like a placement. A date or a fraction has no queen.
pub(super) fn placement(line: &str) -> Option<&str> {
    line.split(|c: char| c.is_whitespace() || ",;:=\"'[]()".contains(c)).find(|word| {
        let known = word.chars().filter(|c| matches!(c, '0'..='9' | 'Q' | 'q' | '/')).count();
        let ranks = word.split('/').count();
        let empty = ranks > 1 && word.split('/').all(|rank| rank.parse() == Ok(ranks));
        let cut_off = known == word.len() && word.starts_with(char::is_numeric);
        empty || (word.contains(['Q', 'q']) && known * 3 > word.len() * 2 && (ranks > 1 || cut_off))
    })
}

/// The width of a rank, and the columns of its queens.
pub(super) fn rank(text: &str) -> (usize, Vec<usize>) {
    let (mut width, mut columns) = (0usize, Vec::new());
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let digits = part.trim_end_matches(|c: char| !c.is_ascii_digit());
        let gap = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) };
        width = width.saturating_add(gap);
        columns.extend(part.ends_with(['Q', 'q']).then_some(width));
        width = width.saturating_add(usize::from(digits != part));
    }
    (width, columns)
}

pub(super) fn entry(line: u64, placement: &str, size: usize) -> Result<Entry> {
    let ranks = placement.split('/').count();
    let stranger = placement.chars().find(|c| !matches!(c, '0'..='9' | 'Q' | 'q' | '/'));
    let mut damage = stranger.map(|piece| format!("{piece:?} is not a queen"));
    if ranks != size {
        damage.get_or_insert(format!("the position has {ranks} ranks instead of {size}"));
    }
    let mut queens = Vec::new();
    for (text, row) in placement.split('/').zip((0..size).rev()) {
        let (width, columns) = rank(text);
        if width != size {
            damage.get_or_insert(format!("rank {} has {width} squares instead of {size}", row + 1));
        }
        queens.extend(columns.into_iter().filter(|&it| it < size).map(|it| Square::new(it, row)));
    }
    Entry::new(line, size, queens, Vec::new(), damage)
}

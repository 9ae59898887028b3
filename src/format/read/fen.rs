//! The piece placement of Forsyth–Edwards Notation.

use super::draft::{Draft, Queen};
use crate::format::counted;
use std::ops::Range;

/// Wider than any drawn board, and small enough to add up without overflow.
const LONGEST_GAP: usize = 9999;

/// Every word of `text` that is mostly digits and queens, with slashes between them.
pub(super) fn drafts(text: &str) -> Vec<Draft> {
    let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '/';
    let mut drafts = Vec::new();
    let mut end = 0;
    while let Some(slash) = text[end..].find('/').map(|offset| end + offset) {
        let start = text[..slash].trim_end_matches(is_part).len();
        end = text.len() - text[slash..].trim_start_matches(is_part).len();
        let word = &text[start..end];
        let foreign = word.matches(|symbol| !matches!(symbol, '0'..='9' | 'Q' | 'q' | '/')).count();
        if 4 * foreign > word.len() {
            continue;
        }
        let draft = decode(word, start..end + length_of_state(&text[end..]));
        // Without a queen, only the right widths tell a board from a date.
        if !draft.queens.is_empty() || draft.damage.is_none() {
            drafts.push(draft);
        }
    }
    drafts
}

fn decode(word: &str, span: Range<usize>) -> Draft {
    let size = word.split('/').count();
    let mut draft = Draft { span, size, ..Draft::default() };
    let mut widths = Vec::with_capacity(size);
    for (rank, row) in word.split('/').zip((0..size).rev()) {
        let (mut column, mut gap) = (0, 0);
        for symbol in rank.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                gap = LONGEST_GAP.min(gap * 10 + digit as usize);
                continue;
            }
            column += std::mem::take(&mut gap);
            match symbol {
                'Q' | 'q' => draft.queens.push(Queen::at(column, row)),
                _ => draft.spoil(format!("{symbol:?} is not a queen")),
            }
            column += 1;
        }
        widths.push(column + gap);
    }
    if let Some(index) = widths.iter().position(|&width| width != size) {
        let width = widths[index];
        draft.spoil(match widths.iter().all(|&other| other == width) {
            true => format!("there are {} instead of {width}", counted(size, "rank")),
            false => {
                format!("rank {} has {} instead of {size}", size - index, counted(width, "square"))
            }
        });
    }
    draft
}

/// The length of the ` w - - 0 1` that may follow a placement.
fn length_of_state(rest: &str) -> usize {
    let Some(counters) = rest.strip_prefix(" w - -").or(rest.strip_prefix(" b - -")) else {
        return 0;
    };
    let is_counter = |symbol: char| symbol.is_ascii_digit();
    let mut after = counters;
    for _ in 0..2 {
        if let Some(next) = after.strip_prefix(' ').filter(|next| next.starts_with(is_counter)) {
            after = next.trim_start_matches(is_counter);
        }
    }
    rest.len() - after.len()
}

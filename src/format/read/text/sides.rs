//! Text that is set out as one more value of a board, or as one more element of their array.

use super::content::Scale;
use super::page::Page;
use super::pieces::{Piece, has_empty_brackets, is_frame};
use crate::format::read::fields::{CLOSERS, DELIMITERS, QUOTES};
use std::ops::Range;

/// Finds such text in a piece that shares its line with a board. The span of an extra value reaches
/// to the board, so that the two are mended into one. If most boards have text on that side, the
/// piece is a label or a remark, and no damage.
pub(super) fn extra_value(scale: &Scale, piece: &Piece) -> Option<Range<usize>> {
    if scale.customs.expects_text_at(piece) {
        return None;
    }
    let (text, core) = (piece.text(scale.page), piece.core(scale.page));
    if piece.is_trail && lengthens_board(scale, text) {
        return Some(piece.span.start..core.end);
    }
    if piece.is_lead && scale.customs.has_several_boards() && is_joined(scale, text.chars().rev()) {
        return Some(core.start..piece.span.end);
    }
    is_foreign_element(scale.page, piece).then_some(core)
}

/// Whether a line is `[]` in an array.
pub(super) fn is_empty_element(page: &Page, piece: &Piece) -> bool {
    let text = piece.text(page);
    let has_comma = text.contains(',') || page.text[..piece.span.start].trim_end().ends_with(',');
    has_empty_brackets(text) && text.chars().all(is_frame) && has_comma
}

/// Whether the text after a board is one more field of it. If the file has only one board, nothing
/// shows that such a field is unusual, so it must then have a value in it.
fn lengthens_board(scale: &Scale, trail: &str) -> bool {
    if scale.families[0].syntax.kind().is_grid() || trail.trim_start().starts_with(CLOSERS) {
        return false;
    }
    let has_digit = trail.contains(|symbol: char| symbol.is_ascii_digit());
    let is_numbers = has_digit && !trail.contains(char::is_alphabetic);
    let is_one_letter =
        trail.trim_start_matches([' ', ',']).len() == 1 && trail.ends_with(char::is_alphabetic);
    if trail.starts_with(char::is_alphanumeric) || is_one_letter {
        return true;
    }
    if !scale.customs.has_several_boards() {
        return is_numbers && scale.has_value(trail) && is_joined(scale, trail.chars());
    }
    let field = trail.strip_prefix(|gap| gap == ' ' || DELIMITERS.contains(&gap));
    let is_one_field = field.is_some_and(|field| !field.contains(is_frame) && !field.is_empty());
    is_one_field || (is_numbers && !trail.starts_with(QUOTES)) || is_joined(scale, trail.chars())
}

/// Whether the text that leads away from a board starts with the separator of its values.
fn is_joined(scale: &Scale, outwards: impl Iterator<Item = char>) -> bool {
    let mut marks = outwards.filter(|symbol| *symbol != ' ' && !QUOTES.contains(symbol));
    let (first, second) = (marks.next(), marks.next());
    scale.families.iter().filter_map(|family| family.separator).any(|separator| match separator {
        ' ' => first.is_some_and(char::is_alphanumeric),
        _ => first == Some(separator) && !second.is_some_and(|next| CLOSERS.contains(&next)),
    })
}

/// Whether commas part a piece from the boards beside it, and no key makes it a field of an object.
fn is_foreign_element(page: &Page, piece: &Piece) -> bool {
    let (text, core) = (piece.text(page), piece.core(page));
    let before = &page.text[piece.span.start..core.start];
    let after = &page.text[core.end..piece.span.end];
    let is_closer = |symbol: char| symbol == '"' || CLOSERS.contains(&symbol);
    let is_parted =
        |frame: &str| frame.find(is_closer).is_some_and(|end| frame[end..].contains(','));
    let is_closed = piece.is_lead || after.contains([']', ',']) || piece.is_cut(page);
    let follows = piece.is_trail && is_parted(before) && is_closed;
    let is_first = !piece.is_trail && before.contains('[') && is_parted(after);
    let is_empty = has_empty_brackets(text) && text.contains(',');
    (follows || is_first || is_empty) && !text.contains([':', '='])
}

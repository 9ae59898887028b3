//! Keeping a stray quote from swallowing the rows after it.
//!
//! The `csv` crate reads on from an opening quote to the next quote, however far that is. Here a
//! cell may span lines only if it closes, and none of its lines could be a row.

use super::header::Header;
use crate::format::read::fields;
use crate::format::read::lexer::Lexeme;

/// Lines in which every quoted cell closes.
pub(super) struct Closed {
    pub text: String,
    /// How many bytes of the original text they stand for.
    pub length: usize,
}

/// Closes each stray quote at the end of its line, and drops the quotes of comments. If `goes_on`,
/// more text follows, so a last row whose cell may close there is left out.
pub(super) fn close(text: &str, header: &Header, goes_on: bool) -> Closed {
    if !text.contains('"') {
        return Closed { text: text.into(), length: text.len() };
    }
    let mut closed = String::with_capacity(text.len());
    let mut start = 0;
    while start < text.len() {
        let rest = &text[start..];
        let line = &rest[..end_of_line(rest, 0)];
        if fields::is_comment(line) {
            closed.extend(line.split('"'));
            start += line.len();
        } else {
            let end = match end_of_row(rest, header) {
                RowEnd::Open(_) if goes_on && start > 0 => break,
                RowEnd::Open(end) | RowEnd::Stray(end) => {
                    closed.extend([&rest[..end], "\""]);
                    end
                }
                RowEnd::Closed(end) => {
                    closed += &rest[..end];
                    end
                }
            };
            start += end;
        }
        if start < text.len() {
            closed.push('\n');
            start += 1;
        }
    }
    Closed { text: closed, length: start }
}

/// Where a row ends, before its line end, and what has become of its last quote.
enum RowEnd {
    Closed(usize),
    /// No quote follows in the text.
    Open(usize),
    /// The quote that follows belongs to another row.
    Stray(usize),
}

/// The end of the row that `text` starts with.
fn end_of_row(text: &str, header: &Header) -> RowEnd {
    let bytes = text.as_bytes();
    let ends_cell = |place: usize| {
        bytes.get(place).is_none_or(|&byte| byte == header.delimiter || byte == b'\n')
    };
    let mut place = 0;
    while bytes.get(place).is_some_and(|&byte| byte != b'\n') {
        let opens = bytes[place] == b'"' && (place == 0 || ends_cell(place - 1));
        if opens {
            let Some(closing) = closing_quote(bytes, place + 1) else {
                return RowEnd::Open(end_of_line(text, place));
            };
            let cell = &text[place + 1..closing];
            let has_a_row = || cell.lines().any(|line| could_be_a_row(line, header));
            if cell.contains('\n') && (!ends_cell(closing + 1) || has_a_row()) {
                return RowEnd::Stray(end_of_line(text, place));
            }
            place = closing;
        }
        place += 1;
    }
    RowEnd::Closed(place)
}

/// The next quote from `place` on. Two in a row stand for a quote within the cell.
fn closing_quote(bytes: &[u8], mut place: usize) -> Option<usize> {
    loop {
        place += bytes[place..].iter().position(|&byte| byte == b'"')?;
        if bytes.get(place + 1) != Some(&b'"') {
            return Some(place);
        }
        place += 2;
    }
}

fn end_of_line(text: &str, place: usize) -> usize {
    text[place..].find('\n').map_or(text.len(), |offset| place + offset)
}

/// Whether a line has a number for at least half of the queens, each in a cell of its own.
fn could_be_a_row(line: &str, header: &Header) -> bool {
    let is_number = |cell: &&str| matches!(fields::lexeme(cell), Some(Lexeme::Number(_)));
    let numbers = line.split(char::from(header.delimiter)).filter(is_number).count();
    2 * numbers >= header.columns.places.len()
}

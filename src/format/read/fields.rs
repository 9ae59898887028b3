//! A list cut at its separators, so that an empty or a foreign field keeps its place.

use super::draft::{Draft, Queen};
use super::lexer::{FOREIGN, Lexeme, OPEN, tokens};
use super::notation::Kind;
use std::ops::Range;

/// What parts the fields of a line, in the order in which they are looked for.
pub(super) const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
pub(super) const QUOTES: [char; 2] = ['"', '\''];

/// The token that fills `field`, if it is a single one. An empty field is an open column.
pub(super) fn lexeme(field: &str) -> Option<Lexeme> {
    let field = field.trim().trim_matches(QUOTES).trim();
    if field.is_empty() {
        return Some(Lexeme::Open);
    }
    let token = tokens(field).next()?;
    (token.start == 0 && matches!(&field[token.end..], "" | ".")).then_some(token.lexeme)
}

pub(super) fn number(field: &str) -> i32 {
    match lexeme(field) {
        Some(Lexeme::Number(number)) => number,
        Some(Lexeme::Open) => OPEN,
        _ => FOREIGN,
    }
}

/// The fields between the first kind of delimiter that `text` has, or else between its spaces.
pub(super) fn split(text: &str) -> Vec<&str> {
    match DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter)) {
        Some('|') => text.trim().trim_matches('|').split('|').collect(),
        Some(delimiter) => text.split(delimiter).collect(),
        None => text.split_whitespace().collect(),
    }
}

/// The numbers or squares in `span`. Empty fields at its ends are padding, as far as it is longer
/// than `size`.
pub(super) fn draft(text: &str, span: Range<usize>, kind: Kind, size: Option<usize>) -> Draft {
    let fields = split(&text[span.clone()]);
    let mut fields = &fields[..];
    let is_long = |fields: &[&str]| size.is_some_and(|size| fields.len() > size);
    while let [rest @ .., last] = fields
        && is_long(fields)
        && last.trim().is_empty()
    {
        fields = rest;
    }
    while let [first, rest @ ..] = fields
        && is_long(fields)
        && first.trim().is_empty()
    {
        fields = rest;
    }
    if kind == Kind::Numbers {
        return Draft::of_list(span, fields.iter().map(|field| number(field)));
    }
    let square = |field: &&str| match lexeme(field) {
        Some(Lexeme::Square(place, value)) => Queen { place, value },
        Some(Lexeme::Open) => Queen { place: 0, value: OPEN },
        _ => Queen { place: 0, value: FOREIGN },
    };
    Draft::of_queens(span, fields.iter().map(square).collect())
}

/// Each line of `text` without its line end, and where it starts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    text.split('\n').map(move |line| {
        let start = next;
        next += line.len() + 1;
        (start, line)
    })
}

/// Whether a line is a comment, in the manner of the shell, C or Prolog.
pub(super) fn is_comment(line: &str) -> bool {
    ["# ", "//", "% "].iter().any(|mark| line.trim_start().starts_with(mark))
}

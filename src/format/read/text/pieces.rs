//! What is left of a page between its boards, line by line.

use super::findings::Finding;
use super::page::Page;
use crate::format::read::lexer::{Lexeme, Token, tokens};
use std::ops::Range;

/// A mix of letters and digits of this length is an id, which counts as a number in a shape.
const SHORTEST_ID: usize = 7;

/// A line between two boards, or the part of a line before or after one.
#[derive(Debug)]
pub(super) struct Piece {
    pub span: Range<usize>,
    /// How many boards on the page start before it. The pieces between two boards share this number,
    /// and together they are a *stretch*.
    pub stretch: usize,
    /// Whether a board ends on its line, before it.
    pub is_trail: bool,
    /// Whether a board starts on its line, after it.
    pub is_lead: bool,
    /// A hash of its words and of the places of its numbers.
    pub shape: u64,
    /// How many words and numbers it has.
    pub tokens: usize,
}

impl Piece {
    pub fn text<'a>(&self, page: &Page<'a>) -> &'a str {
        &page.text[self.span.clone()]
    }

    pub fn is_whole_line(&self) -> bool {
        !self.is_trail && !self.is_lead
    }

    /// Whether the file stops within its line.
    pub fn is_cut(&self, page: &Page) -> bool {
        page.is_last && self.span.end == page.text.len()
    }

    /// Its span without the brackets and separators around it. If it has nothing else, this is the
    /// span of its empty brackets.
    pub fn core(&self, page: &Page) -> Range<usize> {
        let text = self.text(page);
        let is_all_frame = text.chars().all(is_frame);
        if let Some(offset) = empty_brackets(text).filter(|_| is_all_frame) {
            return self.span.start + offset..self.span.start + offset + 2;
        }
        let is_trimmed = |symbol: char| if is_all_frame { symbol == ' ' } else { is_frame(symbol) };
        let start = self.span.end - text.trim_start_matches(is_trimmed).len();
        start..start + text.trim_matches(is_trimmed).len()
    }
}

/// The pieces that have more than a frame in them. `follows_board` says whether one ended just
/// where the page starts.
pub(super) fn between(page: &Page, findings: &[Finding], follows_board: bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let spans = findings.iter().map(|finding| finding.draft.span.clone());
    for (stretch, span) in
        spans.chain(std::iter::once(page.text.len()..page.text.len())).enumerate()
    {
        // Boards that stand side by side overlap.
        if start < span.start
            && (span.start == page.text.len() || has_content(&page.text[start..span.start]))
        {
            let mut line_start = start;
            for line in page.text[start..span.start].split('\n') {
                let line_end = line_start + line.len();
                // What a cut leaves of a row may be dots and bars alone.
                let is_cut =
                    line_end == page.text.len() && line_start > start && !line.trim().is_empty();
                if has_content(line) || is_cut {
                    let is_trail = line_start == start && (stretch > 0 || follows_board);
                    let is_lead = line_end == span.start && stretch < findings.len();
                    let (shape, tokens) = shape(line);
                    // What is usual on the line of a board is not usual on a line of its own.
                    let shape = mix(shape, (is_trail || is_lead).into());
                    let span = line_start..line_end;
                    pieces.push(Piece { span, stretch, is_trail, is_lead, shape, tokens });
                }
                line_start = line_end + 1;
            }
        }
        start = start.max(span.end);
    }
    pieces
}

/// Whether a symbol only sets off or parts other things.
#[inline]
pub(super) fn is_frame(symbol: char) -> bool {
    matches!(
        symbol,
        ' ' | '\t'
            | '\n'
            | ','
            | ';'
            | '.'
            | ':'
            | '|'
            | '"'
            | '\''
            | '['
            | ']'
            | '('
            | ')'
            | '{'
            | '}'
    )
}

/// An empty pair of brackets may be an empty board.
pub(super) fn has_empty_brackets(text: &str) -> bool {
    empty_brackets(text).is_some()
}

fn empty_brackets(text: &str) -> Option<usize> {
    text.as_bytes().windows(2).position(|pair| matches!(pair, b"[]" | b"{}" | b"()"))
}

fn has_content(text: &str) -> bool {
    !text.bytes().all(|byte| is_frame(byte.into())) || has_empty_brackets(text)
}

/// Whether `text` has numbers and frame, and nothing else.
pub(super) fn is_bare(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || is_frame(byte.into()))
}

/// A hash of the letters of a word, without any number that ends it.
fn word_hash(text: &str, token: &Token) -> u64 {
    let letters = text[token.span()].bytes().take_while(|byte| !byte.is_ascii_digit());
    letters.fold(1, |hash, letter| mix(hash, letter.into()))
}

/// The shape of `text`, and its number of tokens.
fn shape(text: &str) -> (u64, usize) {
    const NUMBER: u64 = b'0' as u64;
    let (mut hash, mut count) = (is_bare(text).into(), 0);
    let mut tokens = tokens(text).peekable();
    while let Some(first) = tokens.next() {
        // Tokens with nothing between them are one word, like the parts of `0x7f06c5`.
        let mut end = first.end;
        count += 1;
        while let Some(next) = tokens.next_if(|next| next.start == end) {
            end = next.end;
            count += 1;
        }
        let is_id = end - first.start >= SHORTEST_ID && end > first.end;
        let is_number = is_id || matches!(first.lexeme, Lexeme::Number(_) | Lexeme::Fraction);
        hash = mix(hash, if is_number { NUMBER } else { word_hash(text, &first) });
    }
    if count == 0 {
        // A rule is known by its first symbol.
        hash = text.chars().find(|&symbol| !is_frame(symbol)).map_or(0, u64::from);
    }
    (hash, count)
}

fn mix(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(23) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

//! A syntax that a file is known to use, and which of its drafts are meant for boards.

use super::evidence::looks_like_a_board;
use super::page::Page;
use super::symbols::QUEENS;
use super::syntax::{SMALLEST, Syntax};
use crate::format::read::draft::Draft;
use crate::format::read::fields::{DELIMITERS, OPENERS, QUOTES};
use crate::format::read::lexer::{Lexeme, tokens};
use crate::format::read::notation::{Kind, Notation};
use std::collections::BTreeSet;

/// The text before a board on its line is its *lead*. Only the leads of this many boards are kept,
/// since a program has few ways to print a board.
const EXAMPLES: usize = 50;

#[derive(Clone, Debug)]
pub(super) struct Family {
    pub syntax: Syntax,
    pub notation: Notation,
    pub role: Role,
    /// What parts the values of a board on one line, if that is a plain delimiter or a space.
    pub separator: Option<char>,
    /// Whether each queen has a line of its own.
    pub goes_down_the_page: bool,
    /// Whether its values have leading zeros, as in `02 04 01 03`.
    pub is_padded: bool,
    /// What stands before its boards on their lines.
    leads: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Its boards are those of the file.
    Counted,
    /// It shows the solutions again, so only its wrong boards matter.
    Echo,
    /// It has shown no solution, so only what looks much like a board is one.
    Unproven,
}

impl Family {
    pub fn new(
        syntax: Syntax,
        notation: Notation,
        role: Role,
        page: &Page,
        examples: &[Draft],
    ) -> Self {
        let mut leads: Vec<_> =
            examples.iter().take(EXAMPLES).map(|draft| lead(page, draft)).collect();
        leads.sort_unstable();
        leads.dedup();
        let is_a_list =
            matches!(syntax.kind(), Kind::Numbers | Kind::Squares) && syntax.pattern().is_some();
        let separator =
            examples.first().filter(|_| is_a_list).and_then(|draft| separator(page, draft));
        let has_a_line_a_queen =
            |draft: &Draft| page.text[draft.span.clone()].matches('\n').count() + 1 >= draft.size;
        let goes_down_the_page = syntax.kind().is_listed()
            && (syntax.pattern().is_some_and(|pattern| pattern.has_line_end())
                || examples
                    .first()
                    .is_some_and(|draft| draft.size > 1 && has_a_line_a_queen(draft)));
        let is_padded =
            is_a_list && examples.first().is_some_and(|draft| has_padded_number(page, draft));
        Self { syntax, notation, role, separator, goes_down_the_page, is_padded, leads }
    }

    pub fn is_solution(&self, draft: &Draft) -> bool {
        self.syntax.can_prove(draft.size) && draft.is_solution(&self.notation)
    }

    /// Whether a draft that is no solution is a wrong board, in a file of boards of `sizes`.
    pub fn claims(&self, draft: &Draft, page: &Page, sizes: &[usize]) -> bool {
        if self.role == Role::Unproven {
            return self.claims_without_solutions(draft, page, sizes);
        }
        let smallest = sizes.iter().copied().min().unwrap_or(self.notation.size);
        let largest = sizes.iter().copied().max().unwrap_or(self.notation.size);
        let has_size = sizes.contains(&draft.size);
        let is_one_off = draft.size > 2 && sizes.iter().any(|size| size.abs_diff(draft.size) == 1);
        let is_near = has_size || is_one_off;
        let is_half_a_board = 2 * draft.size >= smallest;
        let fitting = draft.queens_within(largest.max(draft.size));
        let is_set_out_alike = || self.leads.contains(&lead(page, draft));
        let follows_word = || {
            let before = page.lead(draft.span.start);
            tokens(before).any(|token| token.lexeme == Lexeme::Word)
        };
        match self.syntax.kind() {
            // One row of other symbols may be an ornament.
            Kind::Grid(queen) if !QUEENS.contains(&queen) => {
                let is_whole = draft.damage.is_none() && draft.size >= SMALLEST;
                let is_one_row = draft.rows.len() == 1 && draft.queens.len() < 2;
                is_whole || has_size || (is_near && !is_one_row)
            }
            Kind::Grid(_) | Kind::Model => is_half_a_board,
            Kind::Fen => is_half_a_board && (draft.queens.len() > 1 || is_set_out_alike()),
            Kind::FlatMatrix => is_near && is_set_out_alike(),
            _ if self.syntax == Syntax::DigitWords => {
                let is_a_year = page.trail(draft.span.end).starts_with(['-', '/']);
                is_near && is_set_out_alike() && (has_size || fitting == draft.size) && !is_a_year
            }
            _ if has_size && is_set_out_alike() => true,
            // Timings are mostly off the board.
            _ if 2 * fitting <= draft.size || self.is_padded_oddly(draft, page) => false,
            _ if self.goes_down_the_page && fitting == draft.size => true,
            // Three numbers after a word are too common in titles.
            _ if is_near => draft.size >= SMALLEST || is_set_out_alike() || !follows_word(),
            // Two bare numbers may be a size and a total, so they are judged as any other line is.
            Kind::Numbers if draft.size <= 2 && !page.follows_bracket(draft.span.start) => false,
            _ => (is_half_a_board || fitting == draft.size) && is_set_out_alike(),
        }
    }

    /// With no solution to show how a board is written, a draft must have just the right size, or be
    /// a whole grid with a `Q`.
    fn claims_without_solutions(&self, draft: &Draft, page: &Page, sizes: &[usize]) -> bool {
        let kind = self.syntax.kind();
        let has_size = sizes.contains(&draft.size);
        let is_like_a_board = match kind {
            Kind::Grid(queen) if QUEENS.contains(&queen) => {
                has_size || (draft.damage.is_none() && !draft.queens.is_empty())
            }
            _ if self.syntax == Syntax::DigitWords => has_size && has_digits_of_a_board(draft),
            _ => has_size && !(kind.is_listed() && self.is_padded_oddly(draft, page)),
        };
        is_like_a_board
            && draft.size >= SMALLEST
            && looks_like_a_board(&self.syntax, draft, page, None)
    }

    /// Whether a draft has a number with a leading zero, though the boards have none. Such are the
    /// parts of `2024-01-02` and of `2,000,000`.
    fn is_padded_oddly(&self, draft: &Draft, page: &Page) -> bool {
        !self.is_padded && has_padded_number(page, draft)
    }
}

fn has_padded_number(page: &Page, draft: &Draft) -> bool {
    let text = &page.text[draft.span.clone()];
    tokens(text).any(|token| token.is_padded(text))
}

/// Whether the digits of a word are all the same, or repeat at most once, as those of a wrong board
/// do. Those of a time repeat more often.
fn has_digits_of_a_board(draft: &Draft) -> bool {
    let different: BTreeSet<_> = draft.queens.iter().map(|queen| queen.value).collect();
    different.len() == 1 || different.len() + 1 >= draft.size
}

/// The bracket before a board, or else the kinds of token back to the start of its line. A bracket
/// after a name, as in `solve(8, 1)`, differs from one that stands alone.
fn lead(page: &Page, draft: &Draft) -> String {
    let before = page.lead(draft.span.start).trim_end();
    if let Some(rest) = before.strip_suffix(OPENERS) {
        let name = if rest.ends_with(char::is_alphabetic) { "w" } else { "" };
        return format!("{name}{}", &before[rest.len()..]);
    }
    let kind = |symbol: char| match symbol {
        _ if symbol.is_alphabetic() => 'w',
        _ if symbol.is_ascii_digit() => '0',
        _ => symbol,
    };
    let mut kinds: Vec<_> =
        before.chars().filter(|symbol| !symbol.is_whitespace()).map(kind).collect();
    kinds.dedup();
    kinds.into_iter().collect()
}

/// The text between the last two values of a board, if it is just one separator.
fn separator(page: &Page, draft: &Draft) -> Option<char> {
    let text = &page.text[draft.span.clone()];
    let mut values = tokens(text).skip(1);
    let between = &text[values.next()?.end..values.next()?.start];
    let mut marks = between.chars().filter(|symbol| *symbol != ' ' && !QUOTES.contains(symbol));
    match (marks.next(), marks.next()) {
        (None, _) if between.contains(' ') => Some(' '),
        (Some(mark), None) if DELIMITERS.contains(&mark) => Some(mark),
        _ => None,
    }
}

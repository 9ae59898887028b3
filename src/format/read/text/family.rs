//! A syntax that a file is known to use, and which of its drafts are meant for boards.

use super::evidence::looks_like_a_board;
use super::page::Page;
use super::symbols::QUEENS;
use super::syntax::{SMALLEST, Syntax};
use crate::format::read::draft::Draft;
use crate::format::read::fields::{DELIMITERS, OPENERS, QUOTES};
use crate::format::read::lexer::tokens;
use crate::format::read::notation::{Kind, Notation};

/// The boards whose leads are remembered. A program has few ways to print one.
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
        Self { syntax, notation, role, separator, goes_down_the_page, leads }
    }

    pub fn is_solution(&self, draft: &Draft) -> bool {
        self.syntax.can_prove(draft.size) && draft.is_solution(&self.notation)
    }

    pub fn is_led_by_a_bracket(&self) -> bool {
        self.leads.iter().any(|lead| lead.starts_with(OPENERS))
    }

    /// Whether a draft that is no solution is a wrong board, in a file of boards of `sizes`.
    pub fn claims(&self, draft: &Draft, page: &Page, sizes: &[usize]) -> bool {
        let has_size = sizes.contains(&draft.size);
        let kind = self.syntax.kind();
        if self.role == Role::Unproven {
            let is_drawn_in_full = matches!(kind, Kind::Grid(queen) if QUEENS.contains(&queen))
                && draft.damage.is_none()
                && !draft.queens.is_empty();
            return draft.size >= SMALLEST
                && (has_size || is_drawn_in_full)
                && looks_like_a_board(&self.syntax, draft, page, None);
        }
        let smallest = sizes.iter().copied().min().unwrap_or(self.notation.size);
        let largest = sizes.iter().copied().max().unwrap_or(self.notation.size);
        let is_near =
            sizes.iter().any(|size| size.abs_diff(draft.size) <= 1) && (has_size || draft.size > 2);
        let is_half_a_board = 2 * draft.size >= smallest;
        let fitting = draft.queens_within(largest.max(draft.size));
        let is_set_out_alike = || self.leads.contains(&lead(page, draft));
        match kind {
            // A few digits may be any number, and a row of other symbols an ornament.
            Kind::Grid(queen) if !QUEENS.contains(&queen) => {
                let is_one_row =
                    !page.text[draft.span.clone()].contains('\n') && draft.queens.len() < 2;
                (draft.damage.is_none() && draft.size >= SMALLEST)
                    || has_size
                    || (is_near && !is_one_row)
            }
            Kind::Grid(_) | Kind::Model => is_half_a_board,
            Kind::Fen => is_half_a_board && (draft.queens.len() > 1 || is_set_out_alike()),
            Kind::FlatMatrix => is_near && is_set_out_alike(),
            _ if self.syntax == Syntax::DigitWords => {
                is_near && is_set_out_alike() && (has_size || fitting == draft.size)
            }
            _ if is_near => 2 * fitting > draft.size || is_set_out_alike(),
            // Two bare numbers may be a size and a total, which only their place can show.
            Kind::Numbers
                if draft.size <= 2
                    && !page.follows_bracket(draft.span.start)
                    && !self.goes_down_the_page =>
            {
                false
            }
            _ => (is_half_a_board || fitting == draft.size) && is_set_out_alike(),
        }
    }
}

/// The bracket before a board, or else the kinds of token back to the start of its line.
fn lead(page: &Page, draft: &Draft) -> String {
    let before = page.lead(draft.span.start).trim_end();
    if let Some(opener) = before.chars().next_back().filter(|last| OPENERS.contains(last)) {
        return opener.into();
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

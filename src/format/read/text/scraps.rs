//! Accounting for the text that touches a board. What nothing explains is an invalid board.
//!
//! A line is explained if it has at least as many new words as values, where two values with the
//! boards' separator between them count as three. The next two lines are scraps too if they have over
//! twice as many values as new words, and a usual line is if it has a run as long as half a board.

use super::content::{Content, Scale};
use super::counts::Counts;
use super::findings::{Finding, is_ruler};
use super::pieces::{Piece, has_empty_brackets, is_bare, is_frame};
use super::sides;
use crate::board::column_name;
use crate::format::read::fields::OPENERS;
use crate::format::read::lexer::tokens;
use crate::format::read::notation::Kind;
use std::ops::Range;

/// Damage may leave a broken label or two between a board and what remains of the next.
const NEAR_LINES: usize = 3;
/// With fewer values, a line that comes with most boards is a label or a count.
const LEAST_VALUES_IN_BOARD: usize = 3;
/// The bytes of a small number and its gap. A longer line than these make is no damaged list.
const LONGEST_VALUE: usize = 3;

pub(super) struct Audit<'a> {
    pub scale: Scale<'a>,
    pub counts: Counts<'a>,
    pub findings: &'a [Finding],
    /// Whether a board ended just where the page starts.
    pub follows_board: bool,
}

#[derive(Default)]
pub(super) struct Account {
    pub scraps: Vec<Range<usize>>,
    /// Where each line starts that is no board, and no border or ruler either.
    pub skipped: Vec<usize>,
}

impl Audit<'_> {
    pub fn account(&self, pieces: &[Piece]) -> Account {
        let mut account = Account::default();
        let mut rare = Vec::new();
        for stretch in pieces.chunk_by(|piece, next| piece.stretch == next.stretch) {
            rare.clear();
            rare.extend(stretch.iter().filter(|piece| !self.is_customary(piece, stretch)));
            let scraps = self.scraps_among(&rare);
            let is_skipped = |piece: &&Piece| {
                let is_scrap = scraps.iter().any(|scrap| piece.span.contains(&scrap.start));
                piece.is_whole_line() && !is_scrap && counts_as_skipped(piece.text(self.scale.page))
            };
            account.skipped.extend(stretch.iter().filter(is_skipped).map(|piece| piece.span.start));
            account.scraps.extend(scraps);
        }
        account
    }

    /// Whether a piece is a border, or is usual and not so like a board that it may be one.
    fn is_customary(&self, piece: &Piece, stretch: &[Piece]) -> bool {
        let Scale { page, customs, size, .. } = self.scale;
        let text = piece.text(page);
        if piece.is_cut(page) && !piece.is_trail {
            return false;
        }
        if piece.is_whole_line() && !text.contains(char::is_alphanumeric) {
            return !has_empty_brackets(text) && self.scale.content(piece).values == 0;
        }
        if !customs.is_usual(piece, stretch, page) {
            return false;
        }
        if piece.is_whole_line() && piece.tokens == 1 && text.contains('Q') {
            return self.scale.content(piece).values == 0;
        }
        let least = LEAST_VALUES_IN_BOARD.max(size / 2);
        piece.tokens < least || self.scale.longest_run(text) < least || is_ruler(text)
    }

    /// The scraps among the unusual pieces between two boards.
    fn scraps_among(&self, rare: &[&Piece]) -> Vec<Range<usize>> {
        let mut scraps = Vec::new();
        let lines = rare.iter().filter(|piece| piece.is_whole_line()).count();
        let mut line = 0;
        for piece in rare {
            if !piece.is_whole_line() {
                scraps.extend(self.scrap_beside_board(piece));
                continue;
            }
            let after_board = (piece.stretch > 0 || self.follows_board).then_some(line);
            let before_board = (piece.stretch < self.findings.len()).then_some(lines - 1 - line);
            let distance = after_board.into_iter().chain(before_board).min();
            if distance.is_some_and(|distance| {
                distance < NEAR_LINES && self.is_scrap(piece, distance == 0)
            }) {
                scraps.push(piece.core(self.scale.page));
            }
            line += 1;
        }
        scraps
    }

    /// Whether a whole line near a board is what is left of another.
    fn is_scrap(&self, piece: &Piece, touches_board: bool) -> bool {
        let text = piece.text(self.scale.page);
        let content = self.scale.content(piece);
        let Content { values, links, new_words, .. } = content;
        let has_a_value_a_line = self.scale.families[0].goes_down_the_page;
        let could_be_a_value = has_a_value_a_line || is_bare(text);
        if touches_board && could_be_a_value && self.may_belong_to_a_board(piece, &content) {
            return true;
        }
        if is_ruler(text) || self.counts.explain(piece, &content) {
            return false;
        }
        let words_weigh = if touches_board { new_words } else { 2 * new_words };
        let is_cut = piece.is_cut(self.scale.page);
        let is_outweighed = values + links > words_weigh && (touches_board || values + links >= 2);
        let is_wordless_rest = match new_words {
            0 if is_cut => values > 0 || self.has_begun_a_row(text),
            0 if has_a_value_a_line => {
                values > 0
                    || (is_bare(text) && text.contains(char::is_numeric) && !text.contains('.'))
            }
            0 => touches_board && self.is_bracketed_number(text, &content),
            _ => false,
        };
        is_outweighed
            || is_wordless_rest
            || self.is_framed_like_a_board(piece)
            || sides::is_empty_element(self.scale.page, piece)
    }

    fn scrap_beside_board(&self, piece: &Piece) -> Option<Range<usize>> {
        let content = self.scale.content(piece);
        if let Some(extra) = sides::extra_value(&self.scale, piece, &content) {
            return Some(extra);
        }
        let Content { values, links, new_words, .. } = content;
        let text = piece.text(self.scale.page);
        // What stands beside the last row of a grid stands beside the others too.
        let is_remark =
            self.scale.families[0].syntax.kind().is_grid() && !(piece.is_lead && piece.is_trail);
        let is_explained = (is_remark && content.few_numbers.is_some())
            || is_ruler(text)
            || self.counts.explain(piece, &content);
        let is_scrap = self.may_belong_to_a_board(piece, &content)
            || (values >= 2 && values + links > new_words && !is_explained);
        is_scrap.then(|| piece.core(self.scale.page))
    }

    /// Whether a piece may be the lost queen of the only solution of a smaller size. Before the board
    /// it may as well be a title.
    fn may_belong_to_a_board(&self, piece: &Piece, content: &Content) -> bool {
        let odd_size = |index: usize| {
            let size = self.findings.get(index)?.draft.size;
            self.counts.sizes.is_odd_and_smaller(size).then_some(size)
        };
        let is_after = piece.stretch.checked_sub(1).and_then(odd_size).is_some() && !piece.is_lead;
        let is_no_title = |size: usize| {
            let states_size =
                content.new_words > 0 && content.few_numbers == Some(vec![size as i32]);
            let is_unexpected = piece.is_lead && !self.scale.customs.expects_text_at(piece);
            (content.values > 0 || is_unexpected) && !states_size
        };
        let is_before = odd_size(piece.stretch).is_some_and(is_no_title) && !piece.is_trail;
        is_after || is_before
    }

    /// Whether a line starts with two values that have the gap of a board between them, or starts and
    /// ends with one, as a board without a label does.
    fn is_framed_like_a_board(&self, piece: &Piece) -> bool {
        let text = piece.text(self.scale.page);
        let mut tokens = tokens(text);
        let (Some(first), Some(second)) = (tokens.next(), tokens.next()) else { return false };
        let content_to = |end: usize| {
            self.scale.content(&Piece { span: piece.span.start..piece.span.start + end, ..*piece })
        };
        let start = content_to(second.end);
        let last_digit =
            text.trim_end_matches(is_frame).chars().next_back().and_then(|last| last.to_digit(10));
        let ends_in_a_value = last_digit.is_some_and(|digit| digit as usize <= self.scale.size);
        let is_one_list = self.scale.families[0].syntax.kind() == Kind::Numbers
            && text.len() <= LONGEST_VALUE * self.scale.size;
        (start.values >= 2 && start.links > 0)
            || (is_one_list && ends_in_a_value && content_to(first.end).values > 0)
    }

    fn is_bracketed_number(&self, text: &str, content: &Content) -> bool {
        let is_number = content.few_numbers.as_ref().is_some_and(|numbers| !numbers.is_empty());
        is_number
            && text.trim_start().starts_with(OPENERS)
            && self.scale.families[0].is_led_by_a_bracket()
    }

    /// Whether a cut line has the first cells of a row. A rule has more.
    fn has_begun_a_row(&self, text: &str) -> bool {
        let Some(symbols) = self.scale.families[0].syntax.symbols() else { return false };
        let cells =
            text.matches(|symbol| symbol != ' ' && symbols.number(symbol).is_some()).count();
        let is_barred = symbols.bar.is_some_and(|bar| text.trim_start().starts_with(bar));
        (1..self.scale.size).contains(&cells) || (is_barred && text.chars().all(is_frame))
    }
}

/// Borders, the letters under a grid and our header over a printed table do not count as skipped.
pub(super) fn counts_as_skipped(text: &str) -> bool {
    let names_column = |column: usize, name: &str| {
        let number = name.strip_prefix('q').or(name.strip_prefix("row"));
        number.is_some_and(|number| number.parse() == Ok(column + 1))
            || (name.len() <= 2 && name.eq_ignore_ascii_case(&column_name(column)))
    };
    !tokens(text).enumerate().all(|(column, token)| names_column(column, &text[token.span()]))
}

//! Judging the text that touches a board. A *scrap* is what is left of a damaged board.
//!
//! A line that is usual, a count or a ruler is no scrap. Two rules judge any other line:
//!
//! 1. With no word of its own, it is a scrap if it has a value.
//! 2. With one, it is a scrap only if it has half a board, set out as the boards are.

use super::content::Scale;
use super::counts::Counts;
use super::findings::is_ruler;
use super::pieces::{Piece, has_empty_brackets, is_frame};
use super::sides;
use crate::board::column_name;
use crate::format::read::lexer::{self, tokens};
use crate::format::read::notation::Kind;
use std::ops::Range;

pub(super) struct Audit<'a> {
    pub scale: Scale<'a>,
    pub counts: Counts<'a>,
    /// The number of boards on the page.
    pub boards: usize,
    /// Whether a board ended just where the page starts.
    pub follows_board: bool,
}

#[derive(Default)]
pub(super) struct Account {
    pub scraps: Vec<Range<usize>>,
    /// Where each line starts that is no board, and no border or ruler either.
    pub skipped: Vec<usize>,
}

/// What a whole line beside a board is.
#[derive(PartialEq)]
enum Verdict {
    Scrap,
    /// A count or a ruler with no word of its own. The line beyond it touches the board too.
    Count,
    OtherText,
}

impl Audit<'_> {
    pub fn account(&self, pieces: &[Piece]) -> Account {
        let page = self.scale.page;
        let mut account = Account::default();
        for stretch in pieces.chunk_by(|piece, next| piece.stretch == next.stretch) {
            let scraps = self.scraps_in(stretch);
            let is_skipped = |piece: &&Piece| {
                let next_scrap = scraps.partition_point(|scrap| scrap.start < piece.span.start);
                let is_scrap =
                    scraps.get(next_scrap).is_some_and(|scrap| piece.span.contains(&scrap.start));
                piece.is_whole_line() && !is_scrap && counts_as_skipped(piece.text(page))
            };
            account.skipped.extend(stretch.iter().filter(is_skipped).map(|piece| piece.span.start));
            account.scraps.extend(scraps);
        }
        account
    }

    /// The scraps among the pieces between two boards, in the order of the text.
    fn scraps_in(&self, stretch: &[Piece]) -> Vec<Range<usize>> {
        let mut scraps = Vec::new();
        let mut lines = Vec::new();
        for piece in stretch.iter().filter(|piece| !self.is_customary(piece, stretch)) {
            if piece.is_whole_line() {
                lines.push(piece);
            } else {
                scraps.extend(self.scrap_on_line_of_board(piece));
            }
        }
        let mut lines = lines.into_iter();
        let boards_before = stretch[0].stretch;
        if boards_before > 0 || self.follows_board {
            self.judge_outwards(&mut lines, &mut scraps);
        }
        if boards_before < self.boards {
            self.judge_outwards(&mut lines.rev(), &mut scraps);
        }
        scraps.sort_by_key(|scrap| scrap.start);
        scraps
    }

    /// Judges `lines`, which lead away from a board, until other text stands between them and it.
    fn judge_outwards(
        &self,
        lines: &mut dyn Iterator<Item = &Piece>,
        scraps: &mut Vec<Range<usize>>,
    ) {
        for line in lines {
            match self.judge(line) {
                Verdict::Scrap => scraps.push(line.core(self.scale.page)),
                Verdict::Count => {}
                Verdict::OtherText => return,
            }
        }
    }

    fn judge(&self, line: &Piece) -> Verdict {
        let text = self.scale.text_of(line);
        let is_count = || is_ruler(text) || self.counts.explain(line, &self.scale);
        if self.is_start_of_a_cut_board(line) {
            return Verdict::Scrap;
        }
        if self.scale.has_own_word(text) {
            let is_scrap = self.scale.has_half_a_board(text) && !is_count();
            return if is_scrap { Verdict::Scrap } else { Verdict::OtherText };
        }
        if is_count() {
            return Verdict::Count;
        }
        let is_scrap = self.scale.has_value(text) || sides::is_empty_element(self.scale.page, line);
        if is_scrap { Verdict::Scrap } else { Verdict::OtherText }
    }

    /// Whether a piece is a border, or is usual. Half a board is neither, however often it comes.
    fn is_customary(&self, piece: &Piece, stretch: &[Piece]) -> bool {
        let Scale { page, customs, .. } = self.scale;
        let text = self.scale.text_of(piece);
        if self.is_start_of_a_cut_board(piece) {
            return false;
        }
        if piece.is_whole_line() && !text.contains(char::is_alphanumeric) {
            return !has_empty_brackets(text) && !self.scale.has_value(text);
        }
        if !customs.is_usual(piece, stretch, page) {
            return false;
        }
        let has_room = self.scale.is_half_a_board(piece.tokens) || self.scale.has_digit_words();
        let has_half_a_board =
            has_room && (self.scale.has_half_a_board(text) || self.scale.is_bare_half_board(text));
        !has_half_a_board || is_ruler(text)
    }

    /// A label often has a number in it, so beside a board the first rule takes two values.
    fn scrap_on_line_of_board(&self, piece: &Piece) -> Option<Range<usize>> {
        if let Some(extra) = sides::extra_value(&self.scale, piece) {
            return Some(extra);
        }
        let text = self.scale.text_of(piece);
        let is_like_a_board = if self.scale.has_own_word(text) {
            self.scale.has_half_a_board(text)
        } else {
            self.scale.has_two_values_in_a_row(text)
        };
        let is_scrap =
            is_like_a_board && !is_ruler(text) && !self.counts.explain(piece, &self.scale);
        is_scrap.then(|| piece.core(self.scale.page))
    }

    /// Whether the file stops within the first square or the first row of a board, before any value.
    fn is_start_of_a_cut_board(&self, line: &Piece) -> bool {
        let page = self.scale.page;
        if !line.is_cut(page) || !line.is_whole_line() {
            return false;
        }
        // A prompt that came before is whole, though it has no line end now.
        let came_before =
            page.text[..line.span.start].lines().any(|other| other == line.text(page));
        let text = self.scale.text_of(line);
        let starts_a_row = || !self.scale.has_own_word(text) && self.has_first_cells_of_a_row(text);
        !came_before && (self.starts_a_square(text) || starts_a_row())
    }

    /// Whether `text` ends in the name of a column, and has no word of its own before that.
    fn starts_a_square(&self, text: &str) -> bool {
        let label = text.trim_end_matches(char::is_alphabetic);
        let columns = 0..self.scale.size as i32;
        self.scale.has_kind(Kind::Squares)
            && lexer::column(&text[label.len()..]).is_some_and(|column| columns.contains(&column))
            && !self.scale.has_own_word(label)
    }

    /// A line with as many cells as a whole row may be a rule.
    fn has_first_cells_of_a_row(&self, text: &str) -> bool {
        let Some(symbols) = self.scale.families[0].syntax.symbols() else { return false };
        let is_cell = |symbol: char| symbol != ' ' && symbols.number(symbol).is_some();
        let mut parts = text.rsplit(|symbol: char| symbol.is_alphanumeric() && !is_cell(symbol));
        let after_label = parts.next().unwrap_or(text);
        let cells = after_label.matches(is_cell).count();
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

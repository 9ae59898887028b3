//! Lines that give the size of the boards, or their number.

use super::content::Content;
use super::page::Page;
use super::pieces::Piece;
use super::sizes::Sizes;
use crate::format::read::lexer::tokens;

pub(super) struct Counts<'a> {
    pub page: &'a Page<'a>,
    /// The solutions up to the end of the page.
    pub sizes: &'a Sizes,
    /// Whether no board came before the page.
    pub is_first_page: bool,
    /// Whether a line with one number may be part of a board.
    pub has_a_value_a_line: bool,
}

impl Counts<'_> {
    /// Whether a piece gives the size, the number of boards, both, or the number of the first board.
    pub fn explain(&self, piece: &Piece, content: &Content) -> bool {
        if content.new_words > 0 && self.names_sizes(piece, content) {
            return true;
        }
        let Some(numbers) = &content.few_numbers else { return false };
        let Ok(numbers) =
            numbers.iter().map(|&number| usize::try_from(number)).collect::<Result<Vec<_>, _>>()
        else {
            return false;
        };
        let is_opening = self.is_first_page && piece.stretch == 0;
        // The rest of the file may hold any number of boards more.
        let may_be_total =
            |number: usize| is_opening && !self.page.is_last && number > self.sizes.total();
        let is_full_total =
            |number: usize| self.sizes.is_full_total(number) || may_be_total(number);
        let is_unlike_a_board = content.links == 0 && is_opening;
        let is_total = |number: usize| {
            is_full_total(number) || (is_unlike_a_board && self.sizes.is_total(number))
        };
        let is_size_and_total = |size: usize, total: usize| self.sizes.has(size) && is_total(total);
        match numbers[..] {
            [number] if piece.is_cut(self.page) => is_full_total(number),
            [number] if self.has_a_value_a_line && content.new_words == 0 => {
                is_full_total(number)
                    || (is_opening && self.sizes.has(number) && self.is_first_line(piece))
            }
            [0 | 1] if is_opening => true,
            [number] => {
                self.sizes.has(number) || self.sizes.is_total(number) || may_be_total(number)
            }
            [first, second] => is_size_and_total(first, second) || is_size_and_total(second, first),
            _ => false,
        }
    }

    /// Whether each number of a title is a size of the boards, as in `N = 4, 5, 6` or `8 by 8`.
    fn names_sizes(&self, piece: &Piece, content: &Content) -> bool {
        let mut numbers = tokens(piece.text(self.page)).filter_map(|token| token.lexeme.number());
        let most = self.sizes.all().count().max(2);
        let has_no_other_value =
            (1..=most).contains(&content.values) && content.values == numbers.clone().count();
        has_no_other_value && numbers.all(|number| self.sizes.has(number as usize))
    }

    /// Whether no other number comes before a piece.
    fn is_first_line(&self, piece: &Piece) -> bool {
        !self.page.text[..piece.span.start].contains(char::is_numeric)
    }
}

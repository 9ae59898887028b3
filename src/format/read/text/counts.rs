//! Lines that give the size of the boards, or their number.
//!
//! What is left of a damaged board may be such a number by chance. Wherever that is likely, a total
//! is believed only if it is a *safe* one: see [`Sizes::is_safe_total`].

use super::content::Scale;
use super::pieces::Piece;
use super::sizes::Sizes;
use crate::format::read::lexer::{Lexeme, Token, tokens};

pub(super) struct Counts<'a> {
    /// The solutions up to the end of the page.
    pub sizes: &'a Sizes,
    /// Whether no board came before the page.
    pub is_first_page: bool,
}

impl Counts<'_> {
    /// Whether a piece gives the size, the number of boards, both, or the number of the first board.
    pub fn explain(&self, piece: &Piece, scale: &Scale) -> bool {
        let page = scale.page;
        let text = scale.text_of(piece);
        let Some(numbers) = scale.numbers_alone(text) else { return false };
        let is_opening = self.is_first_page && piece.stretch == 0;
        let is_size = |number: i32| self.sizes.has(number as usize);
        let is_total = |number: i32| self.sizes.is_total(number as usize);
        // The pages that follow may hold any number of boards more.
        let may_be_total =
            |number: i32| is_opening && !page.is_last && number > self.sizes.total() as i32;
        let is_safe_total =
            |number: i32| self.sizes.is_safe_total(number as usize) || may_be_total(number);
        let is_named = scale.has_own_word(text);
        let is_size_and_total = |size: i32, total: i32| {
            is_size(size) && (is_safe_total(total) || (is_named && is_total(total)))
        };
        match numbers[..] {
            _ if self.names_sizes(text, &numbers, scale) => true,
            _ if scale.has_half_a_board(text) => false,
            [number] if piece.is_cut(page) && !is_named => is_safe_total(number),
            // Where each value has a line, only the first number of the file can be the size.
            [number] if scale.families[0].goes_down_the_page && !is_named => {
                let is_first =
                    is_opening && !page.text[..piece.span.start].contains(char::is_numeric);
                is_safe_total(number) || (is_first && is_size(number))
            }
            [0 | 1] if is_opening => true,
            [number] => is_size(number) || is_total(number) || may_be_total(number),
            [first, second] => is_size_and_total(first, second) || is_size_and_total(second, first),
            _ => false,
        }
    }

    /// Whether a word or a letter stands with nothing but sizes, as in `N = 4, 5, 6` and `8 x 8`.
    fn names_sizes(&self, text: &str, numbers: &[i32], scale: &Scale) -> bool {
        let is_letter = |token: Token| token.lexeme == Lexeme::Word && token.span().len() == 1;
        let most = if scale.has_two_values_in_a_row(text) { self.sizes.all().count() } else { 2 };
        (1..=most).contains(&numbers.len())
            && numbers.iter().all(|&number| self.sizes.has(number as usize))
            && (scale.has_own_word(text) || tokens(text).any(is_letter))
    }
}

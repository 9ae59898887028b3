//! How much of a board a piece of text has in it, and how much of anything else.

use super::customs::Customs;
use super::family::Family;
use super::page::Page;
use super::pieces::{Piece, is_frame, word_hash};
use super::run::Gap;
use super::symbols::QUEENS;
use super::syntax::Syntax;
use crate::board::column_name;
use crate::format::read::lexer::{Lexeme, Token, tokens};
use crate::format::read::notation::Kind;

/// A line with this many fractions is a list of them. With fewer, they are times.
const FRACTIONS_IN_LIST: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Content {
    /// The numbers, squares and queens that could be part of a board.
    pub values: usize,
    /// The places where two values have the gap of a board between them.
    pub links: usize,
    /// The different words that do not come with the boards.
    pub new_words: usize,
    /// Its whole numbers, if it has no more than two and no other value.
    pub few_numbers: Option<Vec<i32>>,
}

/// What a piece is measured against.
pub(super) struct Scale<'a> {
    pub page: &'a Page<'a>,
    pub families: &'a [Family],
    pub customs: &'a Customs,
    /// The largest size of the boards.
    pub size: usize,
}

impl Scale<'_> {
    pub fn content(&self, piece: &Piece) -> Content {
        let text = piece.text(self.page);
        let mut words: Vec<_> =
            text.split(is_frame).filter(|field| self.is_new_word(field, piece)).collect();
        words.sort_unstable();
        words.dedup();
        let new_words = words.len();
        let mut content =
            Content { new_words, values: self.queen_symbols(text), ..Content::default() };
        let is_unbroken = new_words == 0 || !text.trim().contains(' ');
        let is_noise =
            text.split(is_frame).any(|field| is_noise(field) && field.contains(char::is_numeric));
        let (mut numbers, mut fractions) = (Vec::new(), 0);
        let mut has_other_values = content.values > 0;
        let mut last: Option<(Token, usize)> = None;
        for token in tokens(text) {
            let mut values = self.values_in(&token, text);
            match token.lexeme {
                Lexeme::Number(number) => numbers.extend((numbers.len() <= 2).then_some(number)),
                Lexeme::Fraction => fractions += 1,
                _ => has_other_values |= values > 0,
            }
            if values == 0 && (is_unbroken || is_noise) {
                values = self.values_run_together(&token, text, is_noise);
                has_other_values |= values > 0 && token.lexeme.number().is_none();
            }
            if values == 0 && self.ends_in_a_value(&token, text) {
                values = 1;
                has_other_values = true;
            }
            if let Some((before, values_before)) = last {
                // Without words, even numbers that are off the board are set out like one.
                let is_number = |token: Token| matches!(token.lexeme, Lexeme::Number(_));
                let are_bare_numbers = is_number(before) && is_number(token) && new_words == 0;
                let are_values = (values > 0 && values_before > 0) || are_bare_numbers;
                content.links +=
                    usize::from(are_values && self.is_gap(&text[before.end..token.start]));
            }
            content.values += values;
            last = Some((token, values));
        }
        if fractions >= FRACTIONS_IN_LIST && self.kind().is_numbered() {
            content.values += fractions;
            has_other_values = true;
        }
        content.few_numbers =
            (!has_other_values && !is_noise && numbers.len() <= 2).then_some(numbers);
        content
    }

    /// The most values in a row that have the same text between them.
    pub fn longest_run(&self, text: &str) -> usize {
        let (mut longest, mut length) = (0, 0);
        let (mut last_end, mut last_gap) = (0, Gap::BREAK);
        for token in tokens(text) {
            let gap = Gap::loose(&text.as_bytes()[last_end..token.start]);
            length = match length {
                _ if self.values_in(&token, text) == 0 => 0,
                2.. if gap != last_gap => 2,
                _ => length + 1,
            };
            longest = longest.max(length);
            (last_end, last_gap) = (token.end, gap);
        }
        longest
    }

    /// Whether a field has a word that does not come with the boards.
    fn is_new_word(&self, field: &str, piece: &Piece) -> bool {
        let is_new = |token: Token| {
            !matches!(token.lexeme, Lexeme::Number(_) | Lexeme::Fraction)
                && self.values_in(&token, field) == 0
                && !self.customs.knows(word_hash(field, &token), piece)
        };
        // What is left of our own header says nothing about the values beside it.
        let is_header = field.strip_prefix('q').is_some_and(|number| number.parse::<u64>().is_ok());
        tokens(field).any(is_new) && !is_noise(field) && !is_header
    }

    /// Whether letters may have run into a value: the word ends in one, and either the next value
    /// follows as in a board or the text starts with one.
    fn ends_in_a_value(&self, token: &Token, text: &str) -> bool {
        let last_digit = text[token.span()].chars().next_back().and_then(|last| last.to_digit(10));
        let is_word = matches!(token.lexeme, Lexeme::Word | Lexeme::Square(..));
        if !is_word
            || !self.kind().is_numbered()
            || last_digit.is_none_or(|digit| digit as usize > self.size)
        {
            return false;
        }
        let rest = &text[token.start..];
        let is_linked = |next: Token| {
            self.values_in(&next, rest) > 0 && self.is_gap(&rest[token.span().len()..next.start])
        };
        tokens(rest).nth(1).is_some_and(is_linked)
            || tokens(text).next().is_some_and(|first| self.values_in(&first, text) > 0)
    }

    fn kind(&self) -> Kind {
        self.families[0].syntax.kind()
    }

    fn has_kind(&self, kind: Kind) -> bool {
        self.families.iter().any(|family| family.syntax.kind() == kind)
    }

    fn values_in(&self, token: &Token, text: &str) -> usize {
        let word = &text[token.span()];
        match token.lexeme {
            Lexeme::Number(number) if self.has_kind(Kind::Model) => {
                usize::from(number.unsigned_abs() as usize <= self.size * self.size)
            }
            // `01` is part of a date, and `2.0` a time.
            Lexeme::Number(number) => {
                let is_plain = (word.len() == 1 || !word.starts_with('0')) && !word.contains('.');
                usize::from(is_plain && (-1..=self.size as i32).contains(&number))
            }
            Lexeme::Square(..) if self.has_kind(Kind::Fen) && word.starts_with(['Q', 'q']) => 2,
            // Two squares may have lost the digit between them.
            Lexeme::Square(_, row) if self.has_kind(Kind::Squares) => {
                let is_short =
                    word.matches(char::is_alphabetic).count() <= column_name(self.size).len() + 1;
                usize::from(is_short && row < self.size as i32)
            }
            Lexeme::Word => usize::from(word == "Q"),
            _ => 0,
        }
    }

    /// The digits of a word, as far as they could be the values of one board with no gaps left.
    fn values_run_together(&self, token: &Token, text: &str, is_noise: bool) -> usize {
        let is_spelt = self.families.iter().any(|family| family.syntax == Syntax::DigitWords);
        let digits = text[token.span()].chars().filter_map(|symbol| symbol.to_digit(10));
        let fitting = digits.clone().filter(|&digit| digit as usize <= self.size).count();
        let different =
            digits.clone().fold(0u32, |set, digit| set | 1 << digit).count_ones() as usize;
        let is_a_list = fitting == digits.count() && (different == fitting || fitting > self.size);
        match token.lexeme {
            Lexeme::Fraction if is_spelt && (is_a_list || fitting > self.size) => fitting,
            Lexeme::Fraction => 0,
            _ if is_spelt || is_noise => fitting,
            Lexeme::Number(_) if is_a_list && self.kind().is_numbered() && !text.contains('/') => {
                fitting
            }
            _ => 0,
        }
    }

    /// The queens that are no letters. Any symbol but a crown needs an empty square beside it.
    fn queen_symbols(&self, text: &str) -> usize {
        let Some(symbols) = self.families.iter().find_map(|family| family.syntax.symbols()) else {
            return 0;
        };
        let is_sure = QUEENS.contains(&symbols.queen) && !text.contains(char::is_alphabetic);
        let is_in_row = text.contains(symbols.empty) && !text.contains(char::is_alphanumeric);
        if symbols.queen.is_alphanumeric() || !(is_sure || is_in_row) {
            return 0;
        }
        text.matches(symbols.queen).count()
    }

    fn is_gap(&self, text: &str) -> bool {
        let gap = Gap::loose(text.as_bytes());
        let mut listed = self.families.iter().filter(|family| !family.syntax.kind().is_grid());
        listed.any(|family| {
            family.syntax.pattern().is_some_and(|pattern| pattern.gaps().contains(&gap))
        })
    }
}

/// Whether a field has a symbol that no word has. In an old code page, a word may lose a letter.
fn is_noise(field: &str) -> bool {
    let undecoded = field.matches(char::REPLACEMENT_CHARACTER).count();
    field.contains(|symbol: char| symbol.is_control() || "$&@^~\\".contains(symbol))
        || 3 * undecoded > field.matches(char::is_alphabetic).count()
}

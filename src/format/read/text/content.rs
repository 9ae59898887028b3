//! The values and the words in a piece of text that stands beside a board.

use super::customs::Customs;
use super::family::Family;
use super::page::Page;
use super::pieces::{Piece, is_frame};
use super::run::Gap;
use super::symbols::QUEENS;
use super::syntax::Syntax;
use crate::board::column_name;
use crate::format::read::lexer::{Lexeme, Token, tokens};
use crate::format::read::notation::Kind;

/// One or two numbers are common in any title, so it takes three to look like a board.
const LEAST_VALUES_IN_BOARD: usize = 3;

/// What the boards of a file look like, which decides what is a value and what a word.
pub(super) struct Scale<'a> {
    pub page: &'a Page<'a>,
    pub families: &'a [Family],
    pub customs: &'a Customs,
    /// The largest size of the boards.
    pub size: usize,
}

impl<'a> Scale<'a> {
    /// The text of a piece, without a logger's prefix. Before the only board of a file, nothing
    /// shows that the text is a prefix and not what is left of another board.
    pub fn text_of(&self, piece: &Piece) -> &'a str {
        let text = piece.text(self.page);
        let is_before_only_board = piece.is_lead && !self.customs.has_several_boards();
        if piece.is_trail || is_before_only_board {
            text
        } else {
            self.customs.without_prefix(text)
        }
    }

    /// Whether `text` has a word that does not come with the boards. A lone letter is no word, but
    /// a mix of letters and digits such as `0x7f06` is one.
    pub fn has_own_word(&self, text: &str) -> bool {
        let is_own = |word: &str| {
            let is_new = |token: Token| {
                !matches!(token.lexeme, Lexeme::Number(_) | Lexeme::Fraction)
                    && !self.is_value(&token, word)
                    && !self.customs.has_word_with(token.letters(word))
            };
            word.matches(char::is_alphabetic).count() > 1 && tokens(word).any(is_new)
        };
        text.split(|symbol: char| !symbol.is_alphanumeric()).any(is_own)
    }

    /// Whether `text` has anything that could be part of a board.
    pub fn has_value(&self, text: &str) -> bool {
        tokens(text).any(|token| self.is_value(&token, text))
            || self.most_digits_run_together(text) > 0
            || self.has_drawn_queen(text)
    }

    /// Whether `text` has half a board's values, and at least three, with the boards' own separator
    /// between them. A word of digits must be nearly whole, since a shorter one is any number.
    pub fn has_half_a_board(&self, text: &str) -> bool {
        self.is_half_a_board(self.longest_run(text))
            || (self.has_digit_words() && self.most_digits_run_together(text) + 1 >= self.size)
    }

    /// Whether `text` is nothing but half a board's numbers, with any separator.
    pub fn is_bare_half_board(&self, text: &str) -> bool {
        let values = tokens(text).filter(|token| self.is_value(token, text)).count();
        values == tokens(text).count() && self.is_half_a_board(values)
    }

    /// Whether two values follow each other as they do in a board.
    pub fn has_two_values_in_a_row(&self, text: &str) -> bool {
        self.longest_run(text) > 1
            || (self.has_digit_words() && self.most_digits_run_together(text) > 1)
    }

    /// The whole numbers of `text`, unless it has a queen or a square too.
    pub fn numbers_alone(&self, text: &str) -> Option<Vec<i32>> {
        let is_other_value =
            |token: Token| token.lexeme.number().is_none() && self.is_value(&token, text);
        if tokens(text).any(is_other_value) || self.has_drawn_queen(text) {
            return None;
        }
        Some(tokens(text).filter_map(|token| token.lexeme.number()).collect())
    }

    pub fn has_kind(&self, kind: Kind) -> bool {
        self.families.iter().any(|family| family.syntax.kind() == kind)
    }

    pub fn has_digit_words(&self) -> bool {
        self.families.iter().any(|family| family.syntax == Syntax::DigitWords)
    }

    /// Whether so many values are half of those of a board, and at least three.
    pub fn is_half_a_board(&self, values: usize) -> bool {
        values >= LEAST_VALUES_IN_BOARD && 2 * values >= self.values_in_board()
    }

    fn values_in_board(&self) -> usize {
        let spelling = self.families[0].syntax.spelling();
        self.size * spelling.map_or(1, |spelling| spelling.period())
    }

    /// The most values in a row that have the boards' own separator between them. One foreign field
    /// does not end such a run, so `3 1 oops 2` has three. Nor does one wrong gap in a whole board.
    fn longest_run(&self, text: &str) -> usize {
        let values: Vec<_> = tokens(text).filter(|token| self.is_value(token, text)).collect();
        let gap = |first: &Token, second: &Token| &text[first.end..second.start];
        let runs: Vec<_> =
            values.chunk_by(|first, second| self.is_separator(gap(first, second))).collect();
        let mut longest = runs.iter().map(|run| run.len()).max().unwrap_or(0);
        for (&before, &after) in runs.iter().zip(runs.iter().skip(1)) {
            let field = gap(&before[before.len() - 1], &after[0]).as_bytes();
            let neighbours = before.windows(2).chain(after.windows(2));
            let separators = || neighbours.clone().map(|two| gap(&two[0], &two[1]).as_bytes());
            let is_one_field = separators()
                .any(|gap| gap.is_empty() || gap.first() == field.first())
                && separators().any(|gap| gap.is_empty() || gap.last() == field.last());
            if is_one_field || before.len() + after.len() >= self.values_in_board() {
                longest = longest.max(before.len() + after.len());
            }
        }
        longest
    }

    fn is_separator(&self, text: &str) -> bool {
        let gap = Gap::loose(text.as_bytes());
        self.families.iter().any(|family| match family.syntax.kind() {
            Kind::Grid(_) => false,
            Kind::Fen => matches!(text, "" | "/"),
            _ => family.syntax.pattern().is_some_and(|pattern| pattern.gaps().contains(&gap)),
        })
    }

    fn is_value(&self, token: &Token, text: &str) -> bool {
        let word = &text[token.span()];
        match token.lexeme {
            // `01` is part of a date, and `2.0` is a time.
            Lexeme::Number(_) if token.is_padded(text) && !self.families[0].is_padded => false,
            Lexeme::Number(_) if word.contains('.') => false,
            Lexeme::Number(number) if self.has_kind(Kind::Model) => {
                number.unsigned_abs() as usize <= self.size * self.size
            }
            Lexeme::Number(number) => (-1..=self.size as i32).contains(&number),
            // In FEN, `Q3` is a queen and three empty squares.
            Lexeme::Square(..) if self.has_kind(Kind::Fen) && word.starts_with(['Q', 'q']) => true,
            // Two squares may have lost the digit between them, as in `bc1`.
            Lexeme::Square(_, row) if self.has_kind(Kind::Squares) => {
                let most_letters = column_name(self.size).len() + 1;
                token.letters(text).len() <= most_letters && row < self.size as i32
            }
            Lexeme::Word => word.chars().all(|letter| letter == 'Q'),
            _ => false,
        }
    }

    /// The most values that any one field of `text` has with nothing between them, as in `2413`.
    fn most_digits_run_together(&self, text: &str) -> usize {
        let Some(base) = self.families.iter().find_map(|family| family.notation.base) else {
            return 0;
        };
        // A point or a colon within a field makes it a time.
        let fields = text.split(|symbol| is_frame(symbol) && !matches!(symbol, '.' | ':'));
        let fields = fields.map(|field| field.trim_matches(is_frame));
        fields.filter_map(|field| self.digits_run_together(field, base)).max().unwrap_or(0)
    }

    /// How many digits of `field` are values, if they could be a board's.
    fn digits_run_together(&self, field: &str, base: u8) -> Option<usize> {
        let rows = usize::from(base)..usize::from(base) + self.size;
        let is_row =
            |symbol: char| symbol.to_digit(10).is_some_and(|row| rows.contains(&(row as usize)));
        let digits: String = field.matches(is_row).collect();
        let slips = field.split(is_row).filter(|part| !part.is_empty()).count();
        let boards = boards_needed_for(&digits);
        let could_be_values = match slips {
            _ if !self.has_digit_words() => slips == 0 && boards == 1,
            // What is left of one board may have run into the next, or a digit may join two.
            0 => boards <= 2 || (boards == 3 && digits.len() == 2 * self.size + 1),
            // Something has taken the place of a digit, or of the gap between two boards.
            1 => boards <= 2 && digits.len() + 1 >= boards * self.size,
            _ => false,
        };
        could_be_values.then_some(digits.len())
    }

    /// Whether `text` has a queen that is no letter or digit. Any symbol but a crown needs an empty
    /// square beside it.
    fn has_drawn_queen(&self, text: &str) -> bool {
        let mut alphabets = self.families.iter().filter_map(|family| family.syntax.symbols());
        alphabets.any(|symbols| {
            let is_sure = QUEENS.contains(&symbols.queen) || text.contains(symbols.empty);
            !symbols.queen.is_alphanumeric() && text.contains(symbols.queen) && is_sure
        })
    }
}

/// How many boards it takes to spell `digits` in order, given that no board has a digit twice.
fn boards_needed_for(digits: &str) -> usize {
    let (mut boards, mut start) = (1, 0);
    for (place, digit) in digits.char_indices() {
        if digits[start..place].contains(digit) {
            boards += 1;
            start = place;
        }
    }
    boards
}

//! Text to numbers, squares and words, each with its span. Everything else lies between them.

use std::ops::Range;

/// The value of `null` or of an empty field: a column without a queen.
pub(super) const OPEN: i32 = i32::MIN;
/// The value of a field that is no whole number.
pub(super) const FOREIGN: i32 = i32::MIN + 1;

/// Larger numbers read as this one. It is off every board, and leaves room for arithmetic.
const LARGEST_NUMBER: u64 = 999_999_999;
/// The last column of the largest board has a name of this length.
const MAX_COLUMN_LETTERS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    /// A whole number, also as `2.0` or `2e0`.
    Number(i32),
    /// Any other number, or a time of day.
    Fraction,
    /// `null`, `None`, `nil` or `NaN`.
    Open,
    Truth(bool),
    /// Letters and then digits, as a column and a row from 0.
    Square(i32, i32),
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub lexeme: Lexeme,
    pub start: usize,
    pub end: usize,
}

impl Lexeme {
    pub fn number(self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl Token {
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The letters of a word or a square, without the number that may end it.
    pub fn letters<'a>(&self, text: &'a str) -> &'a str {
        text[self.span()].trim_end_matches(|digit: char| digit.is_ascii_digit())
    }

    /// Whether it is a number with a leading zero, like the `01` of a date.
    pub fn is_padded(&self, text: &str) -> bool {
        matches!(text[self.span()].as_bytes(), [b'0', b'0'..=b'9', ..])
    }
}

pub(super) fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0 }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        loop {
            let byte = *self.text.as_bytes().get(self.at)?;
            if byte.is_ascii_digit() {
                return Some(self.number());
            }
            if byte.is_ascii_alphabetic() || (byte >= 0xC0 && self.is_at_letter()) {
                return Some(self.word());
            }
            self.at += 1;
        }
    }
}

impl Tokens<'_> {
    /// The byte at `index`, or a line end beyond either end of the text.
    fn byte(&self, index: usize) -> u8 {
        self.text.as_bytes().get(index).copied().unwrap_or(b'\n')
    }

    fn is_at_letter(&self) -> bool {
        self.text[self.at..].starts_with(char::is_alphabetic)
    }

    #[inline(always)]
    fn digits(&mut self) -> i32 {
        let mut number = 0;
        while let digit @ b'0'..=b'9' = self.byte(self.at) {
            number = LARGEST_NUMBER.min(number * 10 + u64::from(digit - b'0'));
            self.at += 1;
        }
        number as i32
    }

    #[inline(always)]
    fn number(&mut self) -> Token {
        let first_digit = self.at;
        let mut lexeme = Lexeme::Number(self.digits());
        if matches!(self.byte(self.at), b'.' | b':' | b'e' | b'E') {
            lexeme = self.rest_of_number(first_digit).unwrap_or(lexeme);
        }
        if !self.is_minus(first_digit.wrapping_sub(1)) {
            return Token { lexeme, start: first_digit, end: self.at };
        }
        if let Lexeme::Number(number) = &mut lexeme {
            *number = -*number;
        }
        Token { lexeme, start: first_digit - 1, end: self.at }
    }

    /// A dash after a value parts it from the next, as in `2-4-1-3`.
    #[inline(always)]
    fn is_minus(&self, index: usize) -> bool {
        self.byte(index) == b'-' && b" \t\n,;:=|[({\"'".contains(&self.byte(index.wrapping_sub(1)))
    }

    /// Takes a fraction, an exponent or the rest of a time, if one follows.
    fn rest_of_number(&mut self, start: usize) -> Option<Lexeme> {
        let whole_end = self.at;
        let is_time = self.is_in_time(start);
        if is_time {
            self.at += ":00:00".len();
        }
        while (self.byte(self.at) == b'.' || (is_time && self.byte(self.at) == b','))
            && self.byte(self.at + 1).is_ascii_digit()
        {
            self.at += 1;
            self.digits();
        }
        let exponent = self.at + 1 + usize::from(matches!(self.byte(self.at + 1), b'+' | b'-'));
        if matches!(self.byte(self.at), b'e' | b'E') && self.byte(exponent).is_ascii_digit() {
            self.at = exponent;
            self.digits();
        }
        if self.at == whole_end {
            return None;
        }
        Some(match self.text[start..self.at].parse::<f64>() {
            Ok(number) if number.fract() == 0.0 => {
                Lexeme::Number(number.min(LARGEST_NUMBER as f64) as i32)
            }
            _ => Lexeme::Fraction,
        })
    }

    /// Whether the digits from `start` are the hours of `10:00:01`, and no part of `2:10:12:1`.
    fn is_in_time(&self, start: usize) -> bool {
        let is_digit = |offset: usize| self.byte(self.at + offset).is_ascii_digit();
        let is_colon = |offset: usize| self.byte(self.at + offset) == b':';
        let has_shape = is_colon(0) && is_colon(3) && [1, 2, 4, 5].into_iter().all(is_digit);
        let goes_on = is_digit(6) || (is_colon(6) && is_digit(7));
        let follows_value = self.byte(start.wrapping_sub(1)) == b':'
            && self.byte(start.wrapping_sub(2)).is_ascii_digit();
        has_shape && !goes_on && !follows_value
    }

    fn word(&mut self) -> Token {
        let start = self.at;
        while self.byte(self.at).is_ascii_alphabetic() {
            self.at += 1;
        }
        if !self.byte(self.at).is_ascii() {
            self.at = self.text.len()
                - self.text[self.at..].trim_start_matches(char::is_alphabetic).len();
        }
        let letters = &self.text[start..self.at];
        let lexeme = if self.byte(self.at).is_ascii_digit() {
            let row = self.digits() - 1;
            column(letters).map_or(Lexeme::Word, |column| Lexeme::Square(column, row))
        } else {
            match letters {
                "null" | "None" | "nil" | "NaN" | "nan" => Lexeme::Open,
                "true" | "True" | "TRUE" => Lexeme::Truth(true),
                "false" | "False" | "FALSE" => Lexeme::Truth(false),
                _ => Lexeme::Word,
            }
        };
        Token { lexeme, start, end: self.at }
    }
}

/// The column that `letters` name, from 0. The `Q` of `Qc1` is the piece.
pub(super) fn column(letters: &str) -> Option<i32> {
    let letters = match letters.as_bytes() {
        [b'Q', rest @ ..] if rest.first().is_some_and(u8::is_ascii_lowercase) => rest,
        all => all,
    };
    if letters.len() > MAX_COLUMN_LETTERS || !letters.iter().all(u8::is_ascii_alphabetic) {
        return None;
    }
    let place = |letter: &u8| i32::from(letter.to_ascii_lowercase() - b'a') + 1;
    Some(letters.iter().fold(0, |column, letter| column * 26 + place(letter)) - 1)
}

#[cfg(test)]
mod tests {
    use super::Lexeme::*;
    use super::*;

    #[test]
    fn each_kind_of_token() {
        for (text, expected) in [
            ("2-4 -1,-3", &[Number(2), Number(4), Number(-1), Number(-3)][..]),
            ("1. 2.0 3e0 1.5 1.2.3", &[Number(1), Number(2), Number(3), Fraction, Fraction]),
            ("10:00:01,003 7", &[Fraction, Number(7)]),
            ("2:10:12:11", &[Number(2), Number(10), Number(12), Number(11)]),
            ("a2b4 Qc1 AA10", &[Square(0, 1), Square(1, 3), Square(2, 0), Square(26, 9)]),
            ("Lösung7 None True ♛", &[Word, Open, Truth(true)]),
            ("99999999999999999999", &[Number(999_999_999)]),
        ] {
            let found: Vec<_> = tokens(text).map(|token| token.lexeme).collect();
            assert_eq!(found, expected, "{text}");
        }
    }
}

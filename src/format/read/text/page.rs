//! The stretch of text that is read at one time, and the values on it.

use super::run::{Gap, LONGEST_PERIOD, Value, for_each_run};
use crate::format::read::fields::OPENERS;
use crate::format::read::lexer::{Lexeme, OPEN, Token, tokens};
use crate::format::read::screen::count_line_ends;
use crate::format::read::source::Window;
use std::cell::OnceCell;
use std::ops::Range;

/// The last sixteenth of a page may hold the start of a board that goes on after it.
const MARGINS_IN_PAGE: usize = 16;
/// Of a line that leads up to a board, only this much is looked at.
const LONGEST_LEAD: usize = 80;
/// A file below this length is short. It has room for every board of three columns.
const SHORT_FILE: usize = 4096;

pub(super) struct Page<'a> {
    pub text: &'a str,
    /// Whether the file ends with it.
    pub is_last: bool,
    /// A board that ends by this byte is whole. One that ends later may go on in the next page.
    pub settled: usize,
    first_line: u64,
    line_ends: OnceCell<Vec<u32>>,
    lexed: OnceCell<Lexed>,
}

/// The values of each alphabet that the lexer knows.
#[derive(Default)]
pub(super) struct Lexed {
    pub numbers: Vec<Value>,
    /// The number of a square is its row.
    pub squares: Vec<Value>,
    pub truths: Vec<Value>,
}

impl<'a> Page<'a> {
    pub fn new(Window { text, first_line, is_last, .. }: Window<'a>) -> Self {
        let margin = if is_last { 0 } else { text.len() / MARGINS_IN_PAGE };
        let settled = text.floor_char_boundary(text.len() - margin);
        Self {
            text,
            is_last,
            settled,
            first_line,
            line_ends: OnceCell::new(),
            lexed: OnceCell::new(),
        }
    }

    /// Whether the file is so short that two or three values may be all that it is about.
    pub fn is_short_file(&self) -> bool {
        self.is_last && self.first_line == 1 && self.text.len() < SHORT_FILE
    }

    pub fn lexed(&self) -> &Lexed {
        self.lexed.get_or_init(|| Lexed::new(self.text))
    }

    /// The numbers, with each line end at which a list may have been wrapped taken out of its gap.
    pub fn unwrapped_numbers(&self) -> Vec<Value> {
        let mut numbers = self.lexed().numbers.clone();
        let mut last_end = 0;
        for number in &mut numbers {
            if number.gap.has_line_end() && number.gap != Gap::BREAK {
                number.gap = unwrapped(&self.text[last_end..number.start()]).unwrap_or(number.gap);
            }
            last_end = number.end();
        }
        numbers
    }

    /// Whether the second half of the page is one run on one line, which goes on after it.
    pub fn ends_in_a_long_run(&self) -> bool {
        let half = self.text.floor_char_boundary(self.text.len() / 2);
        if self.is_last || self.text[half..].contains('\n') {
            return false;
        }
        let Lexed { numbers, squares, .. } = self.lexed();
        [numbers, squares].into_iter().any(|values| {
            // The page may end within the last value.
            let later = &values[values.partition_point(|value| value.start() < half)..];
            let [whole @ .., last] = later else { return false };
            let repeats = |period: usize| {
                whole
                    .iter()
                    .zip(whole.iter().skip(period))
                    .all(|(value, next)| value.gap == next.gap && value.gap != Gap::BREAK)
            };
            last.end() > self.settled
                && whole.len() > 2 * LONGEST_PERIOD
                && (1..=LONGEST_PERIOD).any(repeats)
        })
    }

    /// Where a run starts that may be a board too long for the page.
    pub fn start_of_open_run(&self) -> Option<usize> {
        let Lexed { numbers, squares, .. } = self.lexed();
        let mut starts = Vec::new();
        for values in [numbers, squares, &self.unwrapped_numbers()] {
            if values.last().is_none_or(|last| last.end() <= self.settled) {
                continue;
            }
            for period in 1..=LONGEST_PERIOD {
                for_each_run(values, period, |pattern, run| {
                    // A log may count for ever, with words between its numbers.
                    let is_bare = !pattern.gaps().iter().any(|gap| gap.has_letter());
                    let is_open = run[run.len() - 1].end() > self.settled;
                    if is_open && (is_bare || !pattern.has_line_end()) {
                        starts.push(run[0].start());
                    }
                });
            }
        }
        starts.into_iter().min()
    }

    /// The line that has the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> u64 {
        let find = || self.text.match_indices('\n').map(|(end, _)| end as u32).collect();
        let ends = self.line_ends.get_or_init(find);
        self.first_line + ends.partition_point(|&end| (end as usize) < offset) as u64
    }

    /// Like [`line_at`](Self::line_at) for offsets that only grow, which needs no search.
    pub fn line_counter(&self) -> impl FnMut(usize) -> u64 {
        let (mut counted, mut line) = (0, self.first_line);
        move |offset| {
            line += count_line_ends(&self.text[counted..offset]);
            counted = offset;
            line
        }
    }

    /// The text before `offset` on its line, or the last part of that if it is long.
    pub fn lead(&self, offset: usize) -> &'a str {
        let near =
            &self.text[self.text.ceil_char_boundary(offset.saturating_sub(LONGEST_LEAD))..offset];
        near.rsplit('\n').next().unwrap_or(near)
    }

    /// All of the line's text before `offset`, unless that is too long to look at.
    pub fn whole_lead(&self, offset: usize) -> Option<&'a str> {
        let lead = self.lead(offset);
        let before = &self.text[..offset - lead.len()];
        (before.is_empty() || before.ends_with('\n')).then_some(lead)
    }

    /// The text from `offset` to the end of its line, or the first part of that if it is long.
    pub fn trail(&self, offset: usize) -> &'a str {
        let near = &self.text[offset..self.text.floor_char_boundary(offset + LONGEST_LEAD)];
        near.split('\n').next().unwrap_or(near)
    }

    /// Whether a bracket opens just before `offset`, on its line.
    pub fn follows_bracket(&self, offset: usize) -> bool {
        self.lead(offset).trim_end().ends_with(OPENERS)
    }

    /// Whether nothing but space shares a line with `span`.
    pub fn fills_its_lines(&self, span: &Range<usize>) -> bool {
        self.lead(span.start).trim().is_empty() && self.trail(span.end).trim().is_empty()
    }
}

impl Lexed {
    fn new(text: &str) -> Self {
        let mut lexed = Self::default();
        for token in tokens(text) {
            let (values, number) = match token.lexeme {
                Lexeme::Number(_) if starts_a_rank(text, &token) => continue,
                Lexeme::Number(number) => (&mut lexed.numbers, number),
                Lexeme::Open => (&mut lexed.numbers, OPEN),
                Lexeme::Square(_, row) => (&mut lexed.squares, row),
                Lexeme::Truth(truth) => (&mut lexed.truths, truth.into()),
                Lexeme::Fraction | Lexeme::Word => continue,
            };
            let gap = match values.last() {
                Some(last) => Gap::loose(&text.as_bytes()[last.end()..token.start]),
                None => Gap::BREAK,
            };
            values.push(Value { start: token.start as u32, end: token.end as u32, number, gap });
        }
        lexed
    }
}

/// Whether a number starts a rank of FEN, like the 3 of `/3Q`. Those numbers are left out, since
/// together they would spell a solution of their own.
#[inline]
fn starts_a_rank(text: &str, number: &Token) -> bool {
    matches!(text.as_bytes().get(number.end), Some(b'Q' | b'q'))
        && text[..number.start].ends_with('/')
}

/// The gap that this would be without its line end. A SAT model starts each of its lines with `v`.
fn unwrapped(gap: &str) -> Option<Gap> {
    let (before, after) = gap.split_once('\n')?;
    match (before.trim(), after.trim_matches([' ', '\t'])) {
        ("", "" | "v") => Some(Gap::SPACE),
        (mark @ ("," | ";" | "."), "") | ("", mark @ ",") => Some(Gap::loose(mark.as_bytes())),
        _ => None,
    }
}

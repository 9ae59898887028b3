//! Runs of numbers or squares as boards.

use super::page::Page;
use super::run::{self, Gap, Pattern, Value};
use crate::format::counted;
use crate::format::read::draft::{Draft, Queen};
use crate::format::read::fields::{self, DELIMITERS, OPENERS};
use crate::format::read::lexer::{self, OPEN};
use crate::format::read::notation::Kind;
use std::ops::RangeInclusive;

/// How many digits a board such as `2413` may have. A shorter word is just a number.
const DIGITS_IN_WORD: RangeInclusive<usize> = 3..=10;

/// What stands in a run before its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Front {
    Nothing,
    /// A number that counts the boards, or their size.
    Index,
    /// The unused first element of an array that counts from 1.
    Slot,
}

/// What stands in a run after its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Back {
    Nothing,
    Orbit,
    /// A time or a number of steps.
    Remark,
}

pub(super) fn list(run: &[Value], front: Front, back: Back) -> Option<Draft> {
    let first = usize::from(front != Front::Nothing);
    let end = run.len() - usize::from(back != Back::Nothing);
    let values = run.get(first..end).filter(|values| !values.is_empty())?;
    let mut draft = Draft::of_list(run::span(run), values.iter().map(|value| value.number));
    if front == Front::Slot && run[0].number > 0 {
        draft.spoil(format!("the unused first slot holds {}", run[0].number));
    }
    if back == Back::Orbit {
        draft.orbit = Some(run[run.len() - 1].number.max(0) as u32);
    }
    Some(draft)
}

/// Takes off the ends of each run those numbers that belong to a title, where a list has one value
/// on each line. The 8 of `N = 8` has the same gap before the first value as that has before the
/// second.
pub(super) fn drop_titles(page: &Page, pattern: Pattern, runs: &mut Vec<&[Value]>) {
    if pattern != Pattern::of(Gap::loose(b"\n")) {
        return;
    }
    let is_in_title = |rest_of_line: &str| rest_of_line.contains(char::is_alphanumeric);
    for run in runs.iter_mut() {
        let lead = page.lead(run[0].start());
        let whole = || Draft::of_list(0..0, run.iter().map(|value| value.number));
        // The first value of a solution may follow a label, as in `Rows: 2`.
        let is_label =
            lead.trim_end().ends_with([':', '[']) && whole().origin_of_solution().is_some();
        let has_title_above = is_in_title(lead) && !is_label;
        let has_title_below = is_in_title(page.trail(run[run.len() - 1].end()));
        *run = &run[usize::from(has_title_above)..run.len() - usize::from(has_title_below)];
    }
    runs.retain(|run| run.len() > 1);
}

/// The last two of every `period` values, as a column and a row or the other way round.
pub(super) fn pairs(run: &[Value], period: usize, is_row_first: bool) -> Draft {
    let queen = |group: &[Value]| {
        let (first, second) = (group[period - 2].number, group[period - 1].number);
        match is_row_first {
            true => Queen { place: second, value: first },
            false => Queen { place: first, value: second },
        }
    };
    let mut draft = Draft::of_queens(run::span(run), run.chunks_exact(period).map(queen).collect());
    if !run.len().is_multiple_of(period) {
        draft.spoil(format!("the line has {}, which make no pairs", counted(run.len(), "value")));
    }
    draft
}

pub(super) fn squares(page: &Page, run: &[Value]) -> Draft {
    let queen = |square: &Value| {
        let name = &page.text[square.start()..square.end()];
        let letters = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
        Queen { place: lexer::column(letters).expect("it was lexed"), value: square.number }
    };
    Draft::of_queens(run::span(run), run.iter().map(queen).collect())
}

/// A list that goes on over lines, which only a bracket holds together.
pub(super) fn bracketed(page: &Page, run: &[Value]) -> Option<Draft> {
    let is_opened = page.text[..run[0].start()].trim_end().ends_with(OPENERS);
    is_opened.then(|| Draft::of_list(run::span(run), run.iter().map(|value| value.number)))
}

/// Lists that each follow a line with their length, and may go on over lines.
pub(super) fn counted_lists(page: &Page, mut run: &[Value], drafts: &mut Vec<Draft>) {
    while let [count, rest @ ..] = run {
        let size = count.number.max(0) as usize;
        if size < 2 || rest.is_empty() || !page.fills_its_lines(&(count.start()..count.end())) {
            run = rest;
            continue;
        }
        let (list, later) = rest.split_at(size.min(rest.len()));
        let span = count.start()..run::span(list).end;
        let mut draft = Draft::of_list(span, list.iter().map(|value| value.number));
        if list.len() < size {
            draft.spoil(format!("the list has {} instead of {size}", counted(list.len(), "value")));
        }
        drafts.push(draft);
        run = later;
    }
}

/// The models of a SAT solver, whose variables are the squares from the top left. A 0 ends one.
pub(super) fn models(run: &[Value], drafts: &mut Vec<Draft>) {
    let counts_on =
        |pair: &[Value]| pair[0].number != 0 && variable(&pair[1]) == variable(&pair[0]) + 1;
    let mut rest = run;
    while let Some(start) = rest.windows(2).position(counts_on) {
        rest = &rest[start..];
        let length = 1 + rest.windows(2).take_while(|pair| counts_on(pair)).count();
        let has_end = rest.get(length).is_some_and(|literal| literal.number == 0);
        let (model, later) = rest.split_at(length + usize::from(has_end));
        rest = later;
        // Without a negative literal, these are just the numbers 1, 2, 3 and so on.
        if model.iter().any(|literal| literal.number < 0) {
            drafts.push(self::model(model, length));
        }
    }
}

fn variable(literal: &Value) -> usize {
    literal.number.unsigned_abs() as usize
}

/// The board of the first `length` of `literals`, whose variables count up.
fn model(literals: &[Value], length: usize) -> Draft {
    let (first, last) = (variable(&literals[0]), variable(&literals[length - 1]));
    let size = (last as f64).sqrt().ceil() as usize;
    let queen = |literal: &Value| {
        let place = variable(literal) - 1;
        Queen::at(place % size, size - 1 - place / size)
    };
    let queens = literals[..length].iter().filter(|literal| literal.number > 0).map(queen);
    let mut draft = Draft { size, ..Draft::of_queens(run::span(literals), queens.collect()) };
    if first != 1 {
        draft.spoil(format!("the model starts at variable {first}"));
    } else if last != size * size {
        draft.spoil(format!("the model breaks off after variable {last}"));
    }
    draft
}

/// Each word such as `2413`.
pub(super) fn digit_words(page: &Page) -> Vec<Draft> {
    let bytes = page.text.as_bytes();
    let draft = |number: &Value| {
        let word = &bytes[number.start()..number.end()];
        let is_word = DIGITS_IN_WORD.contains(&word.len())
            && word.iter().all(u8::is_ascii_digit)
            && !bytes.get(number.end()).is_some_and(u8::is_ascii_alphabetic);
        let digits = word.iter().map(|digit| i32::from(digit.wrapping_sub(b'0')));
        is_word.then(|| Draft::of_list(number.start()..number.end(), digits))
    };
    page.lexed().numbers.iter().filter_map(draft).collect()
}

/// Each line of delimited numbers that has an empty field: a partial board without a header.
pub(super) fn lines_with_blanks(page: &Page, size: Option<usize>) -> Vec<Draft> {
    let is_plain =
        |symbol: char| symbol.is_ascii_digit() || symbol == ' ' || DELIMITERS.contains(&symbol);
    let lines = fields::lines(page.text)
        .filter(|(_, line)| line.contains(DELIMITERS) && line.chars().all(is_plain));
    let drafts = lines.map(|(start, line)| {
        fields::draft(page.text, start..start + line.len(), Kind::Numbers, size)
    });
    let is_open = |queen: &Queen| queen.value == OPEN;
    let drafts: Vec<_> = drafts.filter(|draft| !draft.queens.iter().all(is_open)).collect();
    let has_blank = drafts.iter().any(|draft| draft.queens.iter().any(is_open));
    if has_blank { drafts } else { Vec::new() }
}

/// Each line that holds the board of N = 1 in `kind`. A lone `0` or `1` could be anything, so it is a
/// board only in brackets, as the whole file, or if that size `is_expected`.
pub(super) fn single_squares(page: &Page, kind: Kind, is_expected: bool) -> Vec<Draft> {
    let is_alone = page.text.split_whitespace().count() == 1;
    let draft = |(start, line): (usize, &str)| {
        let unlabelled = line.rsplit(": ").next().unwrap_or(line).trim();
        let bare = unlabelled.trim_matches([' ', ',', '[', ']', '(', ')', '|', '"', '\'']);
        let is_sure = is_expected || is_alone || unlabelled.contains(']');
        let (place, value) = match (kind, bare) {
            (Kind::Numbers, "0") if is_sure => (0, 0),
            (Kind::Numbers, "1") if is_sure => (0, 1),
            (Kind::Numbers, "0,1") if is_expected => (0, 0),
            (Kind::Numbers, "1,1") if is_expected => (0, 1),
            (Kind::Pairs, "0,0" | "0, 0") if unlabelled.contains(')') => (0, 0),
            (Kind::Pairs, "1,1" | "1, 1") if unlabelled.contains(')') => (1, 1),
            (Kind::Squares, "a1") | (Kind::Grid(_), "Q" | "♛" | "1 Q" | "1  ♛") => (0, 0),
            _ => return None,
        };
        let offset = start + line.rfind(bare)?;
        Some(Draft::of_queens(offset..offset + bare.len(), vec![Queen { place, value }]))
    };
    fields::lines(page.text).filter_map(draft).collect()
}

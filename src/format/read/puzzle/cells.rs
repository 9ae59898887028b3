//! The lines of a puzzle as rows of symbols.

use super::Line;
use crate::board::column_name;
use crate::format::read::fields::{self, CLOSERS, DELIMITERS, OPENERS, QUOTES};
use crate::format::read::lexer::{Lexeme, tokens};

/// A row has at most a queen, an empty, a blocked and an attacked square. One more is a slip.
const MOST_SYMBOLS: usize = 5;
/// With more letters than these, beside `Q` and `x`, a line is a word.
const MOST_LETTERS: usize = 2;

#[derive(Debug)]
pub(super) struct Row {
    pub line: u64,
    /// The number before it.
    pub label: Option<usize>,
    /// A blank is a space.
    pub cells: Vec<char>,
}

/// The rows that `line` holds, with or without the numbers beside it. An array may hold them all.
pub(super) fn rows(line: Line, has_labels: bool) -> Vec<Row> {
    if is_ruler(line.text) {
        return Vec::new();
    }
    let (label, text) = if has_labels { take_label(line.text) } else { (None, line.text) };
    let rows: Option<Vec<_>> = parts(text).into_iter().map(cells).collect();
    let rows = rows.unwrap_or_default().into_iter().filter(|cells| may_be_a_row(cells));
    rows.map(|cells| Row { line: line.number, label, cells }).collect()
}

/// Whether a line names the columns, as `a b c d` or `0 1 2 3` does.
pub(super) fn is_ruler(text: &str) -> bool {
    let names: Vec<_> = tokens(text).map(|token| text[token.span()].to_lowercase()).collect();
    let joined = names.concat();
    let spells = |name: &dyn Fn(usize) -> String| {
        let mut expected = String::new();
        (0..).find(|&column| {
            expected += &name(column);
            expected.len() >= joined.len()
        });
        expected == joined
    };
    let has_numbers = joined.len() > 2
        && (spells(&|column| column.to_string()) || spells(&|column| (column + 1).to_string()));
    let has_squares = text.contains(|symbol: char| {
        !symbol.is_alphanumeric() && !is_wrapping(symbol) && !DELIMITERS.contains(&symbol)
    });
    !has_squares && !joined.is_empty() && (has_numbers || spells(&column_name))
}

/// Takes the number or the capital off the start of a row, and the same off its end.
fn take_label(text: &str) -> (Option<usize>, &str) {
    let unnamed = text.trim_start_matches([' ', '|', '"']);
    let unnamed = unnamed.strip_prefix("Row ").or(unnamed.strip_prefix("row ")).unwrap_or(unnamed);
    let mut rest = unnamed.trim_start_matches(|digit: char| digit.is_ascii_digit());
    if rest.len() == unnamed.len() {
        rest = unnamed.strip_prefix(|letter: char| letter.is_ascii_uppercase()).unwrap_or(unnamed);
    }
    let label = &unnamed[..unnamed.len() - rest.len()];
    if label.is_empty() {
        // A label may stand at the right alone.
        return (None, text.trim_end().trim_end_matches(|digit: char| digit.is_ascii_digit()));
    }
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let rest = rest.strip_prefix([':', ')', ',', ';', '\t']).unwrap_or(rest);
    let has_digits = rest
        .trim_end()
        .strip_suffix(label)
        .is_some_and(|row| row.contains(|digit: char| digit.is_ascii_digit()));
    let unrepeated = rest.trim_end().strip_suffix(label).filter(|_| !has_digits);
    (label.parse().ok(), unrepeated.unwrap_or(rest))
}

/// The text of each row of a line: the elements of `[[0,1],[0,0]]` or `[".Q","x."]`, or all of it.
fn parts(text: &str) -> Vec<&str> {
    let has_symbol = |part: &&str| part.contains(|symbol| !is_wrapping(symbol) && symbol != ',');
    let lists: Vec<_> = text
        .split(CLOSERS)
        .filter(has_symbol)
        .map(|part| part.rsplit(OPENERS).next().unwrap_or(part))
        .collect();
    let is_long = |part: &&str| part.trim().chars().count() > 1;
    if text.contains(CLOSERS) && !lists.is_empty() && lists.iter().all(is_long) {
        let strings: Vec<_> =
            lists.iter().flat_map(|list| list.split(QUOTES).skip(1).step_by(2)).collect();
        return if !strings.is_empty() && strings.iter().all(is_long) { strings } else { lists };
    }
    let quoted: Vec<_> = text.split(QUOTES).skip(1).step_by(2).collect();
    if !quoted.is_empty() && quoted.iter().all(is_long) { quoted } else { vec![text] }
}

fn is_wrapping(symbol: char) -> bool {
    symbol == ' '
        || OPENERS.contains(&symbol)
        || CLOSERS.contains(&symbol)
        || QUOTES.contains(&symbol)
}

/// Nothing unless each field is one symbol.
fn cells(text: &str) -> Option<Vec<char>> {
    let text = &text.replace(char::REPLACEMENT_CHARACTER, "|");
    let trimmed = text.trim_matches(' ');
    let fields: Vec<_> = if trimmed.matches(']').count() > 1 && !trimmed.contains(DELIMITERS) {
        trimmed.strip_suffix(']')?.split(']').collect()
    } else if trimmed.trim_matches('|').contains(DELIMITERS) {
        let unframed = trimmed.strip_prefix('|').unwrap_or(trimmed);
        match unframed.contains('|') {
            true => unframed.strip_suffix('|').unwrap_or(unframed).split('|').collect(),
            false => fields::split(trimmed),
        }
    } else {
        let bare = trimmed.trim_matches(|symbol| symbol == '|' || is_wrapping(symbol));
        if !bare.contains(' ') {
            return Some(bare.chars().collect());
        }
        bare.split_whitespace().collect()
    };
    fields.into_iter().map(cell).collect()
}

fn cell(field: &str) -> Option<char> {
    let bare = field.trim_matches(is_wrapping);
    let unlined = if bare.len() > 1 { bare.trim_matches('_') } else { bare };
    let mut symbols = unlined.chars();
    match (symbols.next(), symbols.next(), fields::lexeme(unlined)) {
        (symbol, None, _) => Some(symbol.unwrap_or(' ')),
        (.., Some(Lexeme::Number(number))) => char::from_digit(number.try_into().ok()?, 10),
        (.., Some(Lexeme::Truth(truth))) => Some(if truth { '1' } else { '0' }),
        _ => None,
    }
}

/// A word, a list of numbers or the corners and lines of a frame are none.
fn may_be_a_row(cells: &[char]) -> bool {
    let mut symbols = cells.to_vec();
    symbols.sort_unstable();
    symbols.dedup();
    let letters = symbols
        .iter()
        .filter(|symbol| symbol.is_alphabetic() && !matches!(symbol, 'Q' | 'x' | 'X'));
    let digits = symbols.iter().filter(|symbol| matches!(symbol, '2'..='9'));
    let is_frame = symbols.iter().any(|symbol| matches!(symbol, '─'..='╿' | '|'));
    (1..=MOST_SYMBOLS).contains(&symbols.len())
        && letters.count() <= MOST_LETTERS
        && digits.count() <= 1
        && !is_frame
}

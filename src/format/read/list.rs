//! Finding the lists of numbers, pairs or squares in a line, among labels and punctuation.

use crate::Square;
use std::borrow::Cow;
use std::mem::discriminant;

/// Characters that end a list, so that `Solution 3: [2, 4, 1, 3] (5 ms)` has three parts.
const BREAKS: [char; 9] = ['[', '(', '{', ']', ')', '}', ':', '=', '#'];
const NO_QUEEN: [&str; 5] = ["null", "none", "nil", "nan", "na"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Number(i32),
    Pair(i32, i32),
    /// A column and a row, from 0.
    Square(i32, i32),
    /// Nothing between two delimiters: a missing queen, or a spreadsheet's unused cell.
    Blank,
    /// `null` or the like: a missing queen.
    Null,
    Word,
}

impl Field {
    pub fn parse(token: &str) -> Self {
        let whole = |number: &f64| number.is_finite() && number.fract() == 0.0;
        let clamp = |index| i32::try_from(index).unwrap_or(i32::MAX);
        // Chess players write a queen on a1 as Qa1.
        let name = token.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_lowercase));
        if let Ok(number) = token.parse() {
            Self::Number(number)
        } else if token.is_empty() {
            Self::Blank
        } else if let Some(square) = square(name.unwrap_or(token).trim_end_matches('.')) {
            Self::Square(clamp(square.column), clamp(square.row))
        } else if let Some(number) = token.parse().ok().filter(whole) {
            Self::Number(number as i32)
        } else if NO_QUEEN.iter().any(|word| token.eq_ignore_ascii_case(word)) {
            Self::Null
        } else {
            Self::Word
        }
    }

    pub fn is_value(self) -> bool {
        !matches!(self, Self::Blank | Self::Word)
    }

    pub fn number(self) -> Option<i32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The smallest board that has room for this, whichever the base.
    pub fn extent(self) -> usize {
        match self {
            Self::Number(number) => number.unsigned_abs() as usize,
            Self::Pair(first, second) => first.max(second).unsigned_abs() as usize,
            Self::Square(column, row) => column.max(row) as usize + 1,
            _ => 0,
        }
    }
}

fn square(name: &str) -> Option<Square> {
    let letters = name.bytes().position(|byte| byte.is_ascii_digit())?;
    (1..=5).contains(&letters).then(|| name.parse().ok())?
}

#[derive(Default)]
pub(super) struct List {
    pub fields: Vec<Field>,
    /// The letters of the line's words, by which a cut-off board is told from a log line.
    pub label: String,

    pub bracketed: bool,
    /// Whether commas or the like part every field from the next, so that words and blanks hold a place.
    pub delimited: bool,
}

impl List {
    pub fn values(&self) -> usize {
        self.fields.iter().filter(|field| field.is_value()).count()
    }

    /// The fields from the first value to the last.
    pub fn core(&self) -> &[Field] {
        let end = self.fields.iter().rposition(|field| field.is_value()).map_or(0, |last| last + 1);
        &self.fields[self.leading().min(end)..end]
    }

    pub fn leading(&self) -> usize {
        self.fields.iter().take_while(|field| !field.is_value()).count()
    }

    /// Reads one part of a line, and adds the letters of its words to `label`.
    fn parse(part: &str, bracketed: bool, label: &mut String) -> Self {
        let mut fields = Vec::with_capacity((part.len() / 2 + 1).min(64));
        let is_space = |c: char| c.is_ascii_whitespace() || "\"'`<>&\x1a".contains(c);
        let mut cells = 0usize;
        for cell in part.split([',', ';', '|']) {
            cells += 1;
            if let Ok(number) = cell.trim_ascii().parse() {
                fields.push(Field::Number(number));
                continue;
            }
            let before = fields.len();
            for token in cell.split(is_space).filter(|token| !matches!(*token, "" | "-" | "→")) {
                // The `3.` that numbers a line, unlike those of NumPy's `3. 1. 4. 2.`
                let ordinal = fields.is_empty() && token.ends_with('.') && !bracketed;
                let ordinal = ordinal && part.matches('.').count() <= 2;
                let field = if ordinal { Field::Word } else { Field::parse(token) };
                if field == Field::Word {
                    label.extend(token.chars().filter(|c| c.is_alphabetic()));
                }
                fields.push(field);
            }
            fields.extend((fields.len() == before).then_some(Field::Blank));
        }
        let delimited = cells > 1 && cells == fields.len();
        let mut list = Self { fields, bracketed, delimited, ..Self::default() };
        list.drop_prose();
        list
    }

    /// Drops the words around the values. A word among them stays, as damage.
    fn drop_prose(&mut self) {
        let is_word = |field: &Field| *field == Field::Word;
        if !self.fields.iter().any(is_word) {
            return;
        }
        let words = self.core().iter().filter(|field| is_word(field)).count();
        let run = self.core().split(is_word).max_by_key(|run| run.len()).unwrap_or_default();
        if words > 0 && run.len() >= 4 && is_permutation(run) {
            self.fields = run.to_vec();
        } else if self.values() < words * if self.delimited { 1 } else { 3 } {
            self.fields.clear();
        } else if !self.delimited {
            self.fields = self.core().to_vec();
        }
    }
}

/// The lists of a line: its longest, and any like it, as in `[[2, 4, 1, 3], [3, 1, 4, 2]]`.
pub(super) fn lists(line: &str) -> Vec<List> {
    if let Some(list) = bare_numbers(line) {
        return vec![list];
    }
    if line.starts_with("# ") || line.starts_with("//") {
        return Vec::new();
    }
    let (mut found, mut items, mut label) = (Vec::new(), Vec::new(), String::new());
    let mut opened = false;
    for part in respell(line).split_inclusive(BREAKS) {
        let closed = part.ends_with([']', ')', '}']);
        let list = List::parse(part.trim_end_matches(BREAKS), opened, &mut label);
        // Items in brackets of their own make one list: `(0, 1), (1, 3)` or `np.int64(2), …`.
        match list.fields[..] {
            [Field::Number(a), Field::Number(b)] if opened => items.push(Field::Pair(a, b)),
            [item] if opened && closed && item.is_value() => items.push(item),
            _ if closed && !opened => gather(&mut items, &mut found),
            _ => {}
        }
        found.extend((list.values() > 0).then_some(list));
        opened = part.ends_with(['[', '(', '{']);
    }
    gather(&mut items, &mut found);
    let rank = |list: &List| (list.values(), list.bracketed);
    if found.len() > 1 {
        let (most, bracketed) = found.iter().map(rank).max().unwrap_or_default();
        let like = |(values, inside)| values == most || (values >= 3 && inside && bracketed);
        found.retain(|list| like(rank(list)) && list.bracketed == bracketed);
        found.drain(..if most < 3 { found.len() - 1 } else { 0 });
    }
    if let Some(first) = found.first_mut() {
        first.label = label;
    }
    found
}

/// A shortcut for `2,4,1,3`, `2 4 1 3` and `[2, 4, 1, 3]`, of which files have millions.
fn bare_numbers(line: &str) -> Option<List> {
    let inside = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let bytes = inside.unwrap_or(line).trim_ascii().as_bytes();
    let delimited = bytes.contains(&b',');
    let mut fields = Vec::with_capacity(bytes.len().min(128) / 2 + 1);
    for cell in bytes.split(|&byte| byte == if delimited { b',' } else { b' ' }) {
        let digits = Some(cell.trim_ascii()).filter(|digits| (1..=9).contains(&digits.len()))?;
        let append =
            |sum, digit: &u8| digit.is_ascii_digit().then(|| sum * 10 + i32::from(digit - b'0'));
        fields.push(Field::Number(digits.iter().try_fold(0, append)?));
    }
    Some(List { fields, bracketed: inside.is_some(), delimited, ..List::default() })
}

fn gather(items: &mut Vec<Field>, found: &mut Vec<List>) {
    let mut fields = std::mem::take(items);
    if fields.iter().filter(|item| matches!(item, Field::Pair(..))).count() >= 3 {
        fields.retain(|item| matches!(item, Field::Pair(..)));
    }
    if fields.len() >= 3 && fields.iter().all(|item| discriminant(item) == discriminant(&fields[0]))
    {
        found.push(List { fields, bracketed: true, ..List::default() });
    }
}

/// Rewrites `{0: 1, 1: 3, …}` as pairs and tabs or `2-4-1-3` with commas. A date is shorter.
fn respell(line: &str) -> Cow<'_, str> {
    let only = |text: &str, marks: &str| text.chars().all(|c| c.is_numeric() || marks.contains(c));
    if !line.bytes().any(|byte| matches!(byte, b'-' | b'/' | b':' | b'\t')) {
        return line.into();
    }
    // Tabs that come only in pairs, or among spaces, align the text and delimit nothing.
    if !line.contains(' ') && line.replace("\t\t", "").contains('\t') {
        return line.replace('\t', ",").into();
    }
    if let Some((entries, _)) = line.split_once('{').and_then(|(_, rest)| rest.split_once('}'))
        && only(entries, ":, \"'")
        && entries.matches(':').count() >= 3
    {
        return format!("({})", entries.replace(',', ")(").replace(':', ",")).into();
    }
    let last = line.split_whitespace().last().unwrap_or_default();
    let joins =
        |mark: &&str| only(last, mark) && last.split(mark).filter(|it| !it.is_empty()).count() > 3;
    let mark = ["-", "/", ":"].into_iter().find(joins);
    mark.map_or(line.into(), |mark| line.replace(last, &last.replace(mark, ",")).into())
}

/// Whether the fields are the numbers from 0 or from 1, each once.
pub(super) fn is_permutation(fields: &[Field]) -> bool {
    let mut numbers: Vec<_> = fields.iter().map(|field| field.number()).collect();
    numbers.sort_unstable();
    counts_up(numbers)
}

/// Whether the numbers go 0, 1, 2, … or 1, 2, 3, …
pub(super) fn counts_up(numbers: impl IntoIterator<Item = Option<i32>>) -> bool {
    let mut numbers = numbers.into_iter();
    let Some(Some(start @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(start + 1..).all(|(number, expected)| number == Some(expected))
}

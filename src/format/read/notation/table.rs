//! Tables: a line that picks the columns of the queens, and under it a record on every line.

use super::{Kind, Syntax};
use crate::format::read::{Item, Record, record::uncommented, token};
use itertools::Itertools;

/// A run of names such as `q1,…,qN`, `"Row 0";"Row 1";…`, `a b c d` or `0,1,2,3`, among others.
#[derive(Clone)]
pub struct Header {
    pub line: u64,
    /// What the names share, in lower case.
    pub stem: String,
    /// For each queen, its cell of the line. A sorted table has `q10` before `q2`.
    pub places: Vec<usize>,
    delimiter: char,
    orbit: Option<usize>,
    width: usize,
}

impl Header {
    /// The first of `lines` as a header. `0,1,2,3` and `a1,a2,a3,a4` are also wrong boards and `Q1`
    /// is a title, so a header needs a board below it, or several of our own names.
    pub fn find(lines: &[Record]) -> Option<Self> {
        let header = Self::parse(&lines[0])?;
        // A data frame leaves its index without a name.
        let places = header.places.iter().map(|place| place + 1).collect();
        let indexed = Self { places, width: header.width + 1, ..header.clone() };
        let fitting = |it: &Self| lines[1..].iter().take(8).filter(|line| it.fits(line)).count();
        let is_alone = lines.len() == 1 && header.width == 1 + header.orbit.iter().len();
        let is_ours = header.is_native() && (header.places.len() > 1 || is_alone);
        let bias = usize::from(is_ours && header.delimiter != ' ');
        let header = if fitting(&indexed) > fitting(&header) + bias { indexed } else { header };
        (is_ours || fitting(&header) > 0).then_some(header)
    }

    fn parse(line: &Record) -> Option<Self> {
        let text = line.text.to_lowercase();
        let cells = cells(&text).collect_vec();
        let names = cells.iter().zip(0..).filter_map(name).sorted_unstable().collect_vec();
        let run = names.chunk_by(|a, b| a.0 == b.0).max_by_key(|run| run.len())?;
        let (stem, first, _) = run[0];
        let places = run.iter().map(|name| name.2).collect_vec();
        let orbit = cells.iter().position(|&cell| cell == "orbit");
        let counts_up = first < 2 && run.iter().zip(first..).all(|(name, it)| name.1 == it);
        let is_numbering = stem.is_empty() && places.is_sorted() && !text.contains([']', ')', '}']);
        let is_header = counts_up && (is_numbering || stem.starts_with(char::is_alphabetic));
        let stem = is_header.then(|| stem.into())?;
        let delimiter = delimiter(&text);
        Some(Self { line: line.line, stem, places, delimiter, orbit, width: cells.len() })
    }

    fn is_native(&self) -> bool {
        matches!(&*self.stem, "q" | "row")
    }

    /// Bare numbers head only a data frame, which has an index or right boards from 0.
    fn fits(&self, line: &Record) -> bool {
        let Some(row) = self.row(line.clone()) else { return false };
        let rows = row.items.iter().map(|item| item.extent()).collect_vec();
        match (&*self.stem, &self.places[..]) {
            (_, [_]) => self.is_native() && matches!(rows[..], [0 | 1]),
            ("", [0, ..]) => self.delimiter != ' ' && crate::Solution::from_rows(rows).is_ok(),
            _ => row.is_whole() && !rows.is_sorted(),
        }
    }

    pub fn syntax(self, kind: Kind) -> Syntax {
        Syntax::new(kind, false, move |lines| {
            let header = self.clone();
            let below = uncommented(lines).skip_while(move |line| line.line <= header.line);
            Box::new(below.filter_map(move |line| header.row(line)))
        })
    }

    fn row(&self, mut row: Record) -> Option<Record> {
        row.items = token::small_numbers(&row.text).or_else(|| self.items(&row.text))?;
        row.size = Some(self.places.len());
        row.orbit = self.orbit.map(|at| row.items.get(at).map_or(0, |it| it.extent() as i32));
        if self.width > self.places.len() || !self.places.is_sorted() {
            let picked = self.places.iter().filter_map(|&at| row.items.get(at));
            row.items = picked.chain(row.items.iter().skip(self.width)).copied().collect();
        }
        // Where files were joined, the header may come again.
        let is_named = !matches!(row.items[..], [Item::Number(_), ..]);
        let Some(next) = is_named.then(|| Self::parse(&row)).flatten() else { return Some(row) };
        row.is_other_header = next.stem == self.stem || next.is_native();
        (next.stem != self.stem || next.places != self.places).then_some(row)
    }

    /// Nothing for a rule, or for the prose after a table that is printed or drawn with bars.
    fn items(&self, text: &str) -> Option<Vec<Item>> {
        let items = cells(text).map(token::item).collect_vec();
        let is_printed = self.delimiter == ' ' && !self.is_native();
        let has_ended = is_printed || (self.delimiter == '|' && !text.contains('|'));
        let is_prose = has_ended && items.iter().take(1).all(|first| !first.is_value());
        let has_data = text.contains(|c: char| c.is_alphanumeric() || "?*".contains(c));
        (has_data && !is_prose).then_some(items)
    }
}

/// `row_3` as `row`, 3 and its place on the line. A letter names a column.
fn name<'a>((cell, place): (&&'a str, usize)) -> Option<(&'a str, usize, usize)> {
    if let [letter @ b'a'..=b'z'] = cell.as_bytes() {
        let number = usize::from(letter - b'a');
        return (number <= place).then_some(("column", number, place));
    }
    let stem = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = cell[stem.len()..].parse().ok()?;
    Some((stem.trim_end_matches([' ', '_', '-', '.', '[']), number, place))
}

fn delimiter(text: &str) -> char {
    let present = token::DELIMITERS.into_iter().filter(|&mark| text.contains(mark));
    present.max_by_key(|&mark| text.matches(mark).count()).unwrap_or(' ')
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let delimiter = delimiter(line);
    let mut is_quoted = false;
    let parts = line.split(move |c| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    });
    let unquoted = parts.map(|cell| cell.trim_matches([' ', '\t', '"', '\'', '#', ']']));
    unquoted.filter(move |cell| delimiter != ' ' || !cell.is_empty()).take(token::MAX_ITEMS)
}

//! Tables: a line that picks the columns of the queens, and under it a record on every line.

use crate::Solution;
use crate::format::read::{Item, Line, MAX_ITEMS, Record, token};

/// A run of names such as `q1,…,qN`, `"Row 0";"Row 1";…`, `a b c d` or `0,1,2,3`, among others.
#[derive(Clone)]
pub struct Header {
    pub line: Line,
    /// What the names share, in lower case.
    pub stem: String,
    /// For each queen, its cell of the line. A sorted table has `q10` before `q2`.
    pub places: Vec<usize>,
    delimiter: char,
    orbit: Option<usize>,
    width: usize,
}

impl Header {
    /// `0,1,2,3` and `a1,a2,a3,a4` are also wrong boards and `Q1` is a title, so a header needs a
    /// board `below` it, or several of our own names.
    pub fn find(line: &Line, below: &[Line]) -> Option<Self> {
        let header = Self::parse(line)?;
        // A data frame leaves its index without a name.
        let places = header.places.iter().map(|place| place + 1).collect();
        let indexed = Self { places, width: header.width + 1, ..header.clone() };
        let fitting = |it: &Self| below.iter().take(8).filter(|line| it.fits(line)).count();
        let is_alone = below.is_empty() && header.width == 1 + header.orbit.iter().len();
        let is_ours = header.is_native() && (header.places.len() > 1 || is_alone);
        if fitting(&indexed) > fitting(&header) + usize::from(is_ours) {
            return Some(indexed);
        }
        (is_ours || fitting(&header) > 0).then_some(header)
    }

    fn parse(line: &Line) -> Option<Self> {
        let text = line.text.to_lowercase();
        let delimiter = delimiter(&text);
        let cells: Vec<_> = cells(&text, delimiter).collect();
        let mut names: Vec<_> = cells.iter().zip(0..).filter_map(name).collect();
        names.sort_unstable();
        let run = names.chunk_by(|a, b| a.0 == b.0).max_by_key(|run| run.len())?;
        let (stem, first, _) = run[0];
        let places = run.iter().map(|name| name.2).collect();
        let orbit = cells.iter().position(|&cell| cell == "orbit");
        let counts_up = first < 2 && run.iter().zip(first..).all(|(name, it)| name.1 == it);
        let is_list = stem.is_empty() && text.contains([']', ')', '}']);
        let is_header = counts_up && !is_list && stem.chars().take(1).all(char::is_alphabetic);
        let stem = is_header.then(|| stem.into())?;
        Some(Self { line: line.clone(), stem, places, delimiter, orbit, width: cells.len() })
    }

    fn is_native(&self) -> bool {
        matches!(&*self.stem, "q" | "row")
    }

    /// Bare numbers head only a data frame, which has an index or right boards from 0.
    fn fits(&self, line: &Line) -> bool {
        let Some(row) = self.row(line) else { return false };
        let rows: Vec<_> = row.items.iter().map(|item| item.extent()).collect();
        match (&*self.stem, &rows[..]) {
            (_, [0 | 1]) => self.is_native(),
            ("", _) if !self.places.is_sorted() => false,
            ("", _) if self.places[0] == 0 => {
                self.delimiter != ' ' && Solution::from_rows(rows).is_ok()
            }
            _ => row.is_whole() && row.count(1) > 0,
        }
    }

    pub fn row(&self, line: &Line) -> Option<Record> {
        let text = &Some(line).filter(|line| line.number > self.line.number)?.text;
        let mut row = Record { size: Some(self.places.len()), ..Record::on(line) };
        row.items.reserve(self.width.min(text.len()));
        let parts = text.as_bytes().split(|&byte| byte == self.delimiter as u8);
        row.items.extend(parts.take(MAX_ITEMS).map(small_number));
        if row.items.contains(&Item::Foreign) {
            let is_usual = text.contains(self.delimiter);
            let delimiter = if is_usual { self.delimiter } else { delimiter(text) };
            row.items = cells(text, delimiter).map(token::item).collect();
            // Prose may follow a table that is printed, or drawn with bars.
            let is_printed = self.delimiter == ' ' && !self.is_native();
            let has_ended = is_printed || (self.delimiter == '|' && !is_usual);
            let has_words = row.values() * 2 <= row.items.len();
            let is_prose =
                has_ended && has_words && !text.trim_start().starts_with(char::is_numeric);
            if is_prose || !text.contains(|c: char| c.is_alphanumeric() || "?*".contains(c)) {
                return None;
            }
        }
        let orbit = self.orbit.map(|at| row.items.get(at).map_or(0, |it| it.extent()));
        row.orbit = orbit.map(|orbit| orbit.try_into().unwrap_or(0));
        if self.width > self.places.len() || !self.places.is_sorted() {
            let picked = self.places.iter().filter_map(|&at| row.items.get(at));
            row.items = picked.chain(row.items.iter().skip(self.width)).copied().collect();
        }
        if matches!(row.items[..], [Item::Number(_), ..]) {
            Some(row)
        } else {
            self.unless_repeated(line, row)
        }
    }

    /// Where files were joined, the header may come again.
    fn unless_repeated(&self, line: &Line, mut row: Record) -> Option<Record> {
        let other = Self::parse(line).filter(|it| it.stem == self.stem || it.is_native());
        let Some(other) = other else { return Some(row) };
        let is_turned = (other.stem == "row") != (self.stem == "row");
        let is_in_order = other.places.is_sorted() && self.places.is_sorted();
        let why = "changes what the columns mean; split the file there";
        row.spoil(format!("the header on line {} {why}", line.number));
        row.is_fatal = is_turned || !(is_in_order || other.places == self.places);
        row.is_fatal.then_some(row)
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
    let present = [',', ';', '\t', '|'].into_iter().filter(|&mark| text.contains(mark));
    present.max_by_key(|&mark| text.matches(mark).count()).unwrap_or(' ')
}

fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    // A spreadsheet that did not split the line saves it as one quoted cell.
    let whole = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let parts = whole.filter(|inside| !inside.contains('"')).unwrap_or(line).split(move |c| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    });
    let unquoted = parts.map(|cell| cell.trim_matches([' ', '\t', '"', '\'', '#', ']']));
    unquoted.filter(move |cell| delimiter != ' ' || !cell.is_empty()).take(MAX_ITEMS)
}

/// A shortcut for the numbers below 20, of which files have millions.
fn small_number(cell: &[u8]) -> Item {
    match *cell {
        [ones @ b'0'..=b'9'] => Item::Number(i32::from(ones - b'0')),
        [b'1', ones @ b'0'..=b'9'] => Item::Number(i32::from(10 + ones - b'0')),
        _ => Item::Foreign,
    }
}

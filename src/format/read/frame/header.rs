//! Tables: a line that picks the columns of the queens, and under it a record on every line.

use super::check_limits;
use crate::Result;
use crate::board::column_name;
use crate::format::read::{Frame, Item, Line, Rank, Record, refuse, token};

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
    pub fn parse(line: &Line) -> Option<Self> {
        let text = Some(&line.text).filter(|it| it.contains(['1', 'b', 'B']))?.to_lowercase();
        let delimiter = delimiter(&text);
        let cells: Vec<_> = cells(&text, delimiter).take(1 << 20).collect();
        let mut names: Vec<_> = cells.iter().zip(0..).filter_map(name).collect();
        if let Some(start) = cells.windows(2).position(|pair| pair == ["a", "b"]) {
            let is_lettered = |&at: &usize| cells[at] == column_name(at - start);
            let places = (start..cells.len()).take_while(is_lettered);
            names = places.map(|at| ("col", at - start, at)).collect();
        }
        names.sort_unstable();
        let run = names.chunk_by(|a, b| a.0 == b.0).max_by_key(|run| run.len())?;
        let (stem, first, _) = run[0];
        let places = run.iter().map(|name| name.2).collect();
        let orbit = cells.iter().position(|&cell| cell == "orbit");
        let width = cells.len();
        let header = Self { line: line.number, stem: stem.into(), places, delimiter, orbit, width };
        let counts_up = first < 2 && run.iter().zip(first..).all(|(name, it)| name.1 == it);
        let is_long = run.len() > 1 || (header.is_native() && width <= 2);
        let is_named = stem.starts_with(char::is_alphabetic) && !names[0].0.is_empty();
        let is_numbered = stem.is_empty() && !text.contains([']', ')', '}']);
        (counts_up && is_long && (is_named || is_numbered)).then_some(header)
    }

    /// The header, if the `lines` below bear it out. `0,1,2,3` and `a1,a2,a3,a4` are also wrong
    /// boards, and `Q1` is a title.
    pub fn confirm(mut self, lines: &[Line]) -> Option<Self> {
        let data = lines.iter().take(8).filter(|it| it.text.contains(char::is_alphanumeric));
        let items =
            |line: &Line| cells(&line.text, self.delimiter).take(1 << 21).map(item).collect();
        let rows: Vec<Vec<Item>> = data.map(items).collect();
        // A data frame leaves its index without a name.
        let indexed = rows.iter().filter(|row| row.get(self.width).is_some_and(|it| it.is_value()));
        if indexed.count() * 2 > rows.len() + usize::from(self.is_native()) {
            self.places.iter_mut().for_each(|place| *place += 1);
            self.width += 1;
        }
        let is_ours = self.is_native() && (self.places.len() > 1 || lines.is_empty());
        (is_ours || rows.into_iter().any(|row| self.fits(&self.record(0, row)))).then_some(self)
    }

    fn fits(&self, row: &Record) -> bool {
        let is_from_0 = self.delimiter != ' ' && row.items.contains(&Item::Number(0));
        let is_frame = self.places[0] > 0 || (is_from_0 && row.rank() == Rank::Solution);
        match row.items[..] {
            [Item::Number(0 | 1)] => self.is_native(),
            _ if self.stem.is_empty() && !(is_frame && self.places.is_sorted()) => false,
            [Item::Number(_), ..] => row.rank() >= Rank::Whole,
            _ => false,
        }
    }

    /// Whether the names are the ones that this library writes.
    fn is_native(&self) -> bool {
        matches!(&*self.stem, "q" | "row")
    }

    fn record(&self, line: u64, cells: Vec<Item>) -> Record {
        let mut record = Record::drawn(line, self.places.len());
        let orbit = self.orbit.map(|at| cells.get(at).map_or(0, |it| it.extent()));
        record.orbit = orbit.map(|orbit| orbit.try_into().unwrap_or(0));
        if self.width == self.places.len() && self.places.is_sorted() {
            record.items = cells;
        } else {
            let surplus = cells.iter().skip(self.width);
            record.items.extend(self.places.iter().filter_map(|&at| cells.get(at)).chain(surplus));
        }
        record
    }
}

impl Frame for Header {
    fn read(&mut self, line: &Line, out: &mut Vec<Record>) -> Result<bool> {
        if line.number <= self.line || line.is_comment() {
            return Ok(line.number == self.line);
        }
        let is_repeat = |it: &Self| !it.stem.is_empty() && (it.stem == self.stem || it.is_native());
        if let Some(cells) = bare_numbers(&line.text, self.delimiter, self.width) {
            out.push(self.record(line.number, cells));
        } else if let Some(other) = Self::parse(line).filter(is_repeat) {
            let in_order = other.places.is_sorted() && self.places.is_sorted();
            let turns = (other.stem == "row") != (self.stem == "row");
            if turns || !(in_order || other.places == self.places) {
                let why = "changes what the columns mean; split the file there";
                return refuse(format!("the header on line {} {why}", line.number));
            }
        } else if line.text.contains(|c: char| c.is_alphanumeric() || "?*".contains(c)) {
            let is_usual = line.text.contains(self.delimiter);
            let delimiter = if is_usual { self.delimiter } else { delimiter(&line.text) };
            check_limits(line, cells(&line.text, delimiter).count(), out)?;
            let record = self.record(line.number, cells(&line.text, delimiter).map(item).collect());
            // A Markdown table ends where its bars do, and prose may follow.
            if self.delimiter == '|' && !is_usual && record.values() < 2 {
                return Ok(false);
            }
            out.push(record);
        }
        Ok(true)
    }
}

/// `row_3` as `row`, 3 and its place on the line.
fn name<'a>((cell, place): (&&'a str, usize)) -> Option<(&'a str, usize, usize)> {
    let stem = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((
        stem.trim_end_matches([' ', '_', '-', '.', '[']),
        cell[stem.len()..].parse().ok()?,
        place,
    ))
}

/// A shortcut for `2,4,1,3`, of which files have millions.
fn bare_numbers(text: &str, delimiter: char, width: usize) -> Option<Vec<Item>> {
    let mut items = Vec::with_capacity(width.min(text.len()));
    let mut number = None;
    for byte in text.bytes() {
        if byte.is_ascii_digit() && number < Some(1_000_000) {
            number = Some(number.unwrap_or(0) * 10 + i32::from(byte - b'0'));
        } else if byte == delimiter as u8 && items.len() < width {
            items.push(Item::Number(number.take()?));
        } else {
            return None;
        }
    }
    items.push(Item::Number(number?));
    Some(items)
}

fn delimiter(text: &str) -> char {
    let present = [',', ';', '\t', '|'].into_iter().filter(|&mark| text.contains(mark));
    present.max_by_key(|&mark| text.matches(mark).count()).unwrap_or(' ')
}

fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    // A spreadsheet that did not split the line saves it as one quoted cell.
    let whole = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let parts = whole.filter(|inside| !inside.contains('"')).unwrap_or(line).split(move |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    let unquoted = parts.map(|cell| cell.trim_matches([' ', '\t', '"', '\'', '#', ']']));
    unquoted.filter(move |cell| delimiter != ' ' || !cell.is_empty())
}

fn item(cell: &str) -> Item {
    match token::items(cell).take(3).collect::<Vec<_>>()[..] {
        [] if cell.is_empty() => Item::Blank,
        [item] => item,
        _ => Item::Word,
    }
}

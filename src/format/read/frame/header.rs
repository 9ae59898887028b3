//! Tables: a line that names the columns, and under it a record on every line.

use super::{Frame, check_limits, is_comment};
use crate::board::column_name;
use crate::format::read::lines::Line;
use crate::format::read::record::{Rank, Record, rank};
use crate::format::read::token::{Item, Token, tokens};
use crate::{Error, Result};

/// A run of names such as `q1,…,qN`, `"Row 0";"Row 1";…`, `a b c d` or `0,1,2,3`, among others.
#[derive(Clone)]
pub struct Header {
    pub line: u64,
    /// What the names share, in lower case.
    stem: String,
    /// For each queen, its cell of the line. A sorted table has `q10` before `q2`.
    places: Vec<usize>,
    orbit: Option<usize>,
    width: usize,
    delimiter: char,
}

impl Header {
    pub fn parse(line: &Line) -> Option<Self> {
        let text = Some(&line.text).filter(|it| it.contains(['1', 'b', 'B']))?.to_lowercase();
        let delimiter = [',', ';', '\t', '|'].into_iter().filter(|&mark| text.contains(mark));
        let delimiter = delimiter.max_by_key(|&mark| text.matches(mark).count()).unwrap_or(' ');
        let cells: Vec<_> = cells(&text, delimiter).take(1 << 20).collect();
        let names: Vec<_> = cells.iter().map(|cell| split_name(cell)).zip(0..).collect();
        let is_bracketed = text.contains(['[', '(']);
        let is_numbering = |run: &&[((&str, Item), usize)]| {
            let numbers: Vec<_> = run.iter().map(|(name, _)| name.1).collect();
            let is_named = run[0].0.0.starts_with(char::is_alphabetic);
            let ascends = numbers.is_sorted_by_key(|it| it.extent()) && !is_bracketed;
            let is_long = run.len() > 1 || (matches!(run[0].0.0, "q" | "row") && cells.len() <= 2);
            is_long && (is_named || ascends) && rank(&numbers) >= Rank::Whole
        };
        let numbered = names.chunk_by(|left, right| left.0.0 == right.0.0).find(is_numbering);
        let (stem, places): (_, Vec<_>) = match numbered.map(<[_]>::to_vec) {
            Some(mut run) => {
                run.sort_unstable_by_key(|(name, _)| name.1.extent());
                (run[0].0.0, run.into_iter().map(|(_, at)| at).collect())
            }
            None => {
                let start = cells.windows(2).position(|pair| pair == ["a", "b"])?;
                let is_lettered = |&at: &usize| cells[at] == column_name(at - start);
                ("column", (start..cells.len()).take_while(is_lettered).collect())
            }
        };
        let numbers = names.iter().filter(|(name, _)| name.0.is_empty()).count();
        let orbit = cells.iter().position(|&cell| cell == "orbit");
        (numbers == if stem.is_empty() { places.len() } else { 0 }).then(|| Self {
            line: line.number,
            stem: stem.into(),
            places,
            orbit,
            width: cells.len(),
            delimiter,
        })
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn is_numbered(&self) -> bool {
        self.stem.is_empty()
    }

    pub fn is_delimited(&self) -> bool {
        self.delimiter != ' '
    }

    /// Whether a cell stands before the names, as above the index of a data frame.
    pub fn has_corner(&self) -> bool {
        self.is_delimited() && self.places[0] > 0
    }

    /// Whether the names say that the list goes by row, or by column. `V1,V2,…` says neither.
    pub fn by_row(&self) -> Option<bool> {
        matches!(&*self.stem, "row" | "q" | "col" | "column").then_some(self.stem == "row")
    }

    /// Whether the names are the ones that this library writes.
    pub fn is_native(&self) -> bool {
        matches!(&*self.stem, "q" | "row")
    }

    fn record(&self, line: &Line, cells: Vec<Item>) -> Record {
        let mut record = Record { line: line.number, certain: true, ..Record::default() };
        record.size = Some(self.places.len());
        record.orbit = self.orbit.map(|at| cells.get(at).copied().unwrap_or(Item::Blank));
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
        if line.number <= self.line || is_comment(line) {
            return Ok(line.number == self.line);
        }
        if let Some(cells) = bare_numbers(&line.text, self.delimiter, self.width) {
            out.push(self.record(line, cells));
            return Ok(true);
        }
        let is_repeat = |it: &Self| !it.stem.is_empty() && (it.stem == self.stem || it.is_native());
        if let Some(other) = Self::parse(line).filter(is_repeat) {
            let in_order = other.places.is_sorted() && self.places.is_sorted();
            let turns = (other.stem == "row") != (self.stem == "row");
            if turns || !(in_order || other.places == self.places) {
                return Err(Error::Invalid(format!(
                    "the header on line {} changes what the columns mean; split the file there",
                    line.number
                )));
            }
        } else if line.text.contains(|c: char| c.is_alphanumeric() || c == '?') {
            let mut delimiters = [self.delimiter, ',', ';', '\t', '|'].into_iter();
            let delimiter = delimiters.find(|&mark| line.text.contains(mark)).unwrap_or(' ');
            check_limits(line, cells(&line.text, delimiter).count(), out)?;
            let record = self.record(line, cells(&line.text, delimiter).map(item).collect());
            // A Markdown table ends where its bars do, and prose may follow.
            if self.delimiter == '|' && delimiter != '|' && record.values() < 2 {
                return Ok(false);
            }
            out.push(record);
        }
        Ok(true)
    }
}

/// A shortcut for `2,4,1,3`, of which files have millions.
fn bare_numbers(text: &str, delimiter: char, width: usize) -> Option<Vec<Item>> {
    let mut items = Vec::with_capacity(width.min(text.len()));
    let mut number = None;
    for byte in text.bytes() {
        match number.unwrap_or(0) {
            sum @ ..1_000_000 if byte.is_ascii_digit() => {
                number = Some(sum * 10 + i32::from(byte - b'0'))
            }
            _ if byte == delimiter as u8 && items.len() < width => {
                items.push(Item::Number(number.take()?))
            }
            _ => return None,
        }
    }
    items.push(Item::Number(number?));
    Some(items)
}

fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    // A spreadsheet that did not split the line saves it as one quoted cell.
    let whole = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let parts = whole.filter(|inside| !inside.contains('"')).unwrap_or(line).split(move |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    let unquoted = parts.map(|cell| cell.trim_matches([' ', '\t', '"', '\'', '#', '[', ']']));
    unquoted.filter(move |cell| delimiter != ' ' || !cell.is_empty())
}

fn item(cell: &str) -> Item {
    let is_content = |token: &Token| matches!(token, Token::Item(_) | Token::Chain | Token::Stamp);
    match tokens(cell).map(|it| it.0).filter(is_content).take(3).collect::<Vec<_>>()[..] {
        [] if cell.is_empty() => Item::Blank,
        [Token::Item(item)] => item,
        [Token::Item(Item::Number(a)), Token::Item(Item::Number(b))] => Item::Pair(a, b),
        _ => Item::Foreign,
    }
}

/// `row_3` as `row` and 3.
fn split_name(name: &str) -> (&str, Item) {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name[stem.len()..].parse() {
        Ok(number) => (stem.trim_end_matches([' ', '_', '-', '.', '[']), Item::Number(number)),
        Err(_) => ("-", Item::Word),
    }
}

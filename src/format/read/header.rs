//! The line that names a table's columns.

use super::list::{Field, List, is_permutation};
use crate::board::column_name;

/// A run of names such as `q1,…,qN`, `"Row 0";"Row 1";…` or `a b c d`, among other columns.
pub(super) struct Header {
    /// What the names share, in lower case.
    stem: String,
    /// For each queen, its cell of the line. A sorted table has `q10` before `q2`.
    places: Vec<usize>,
    width: usize,
    delimiter: char,
    /// Whether the line could as well be a wrong board, as `c1,c2,c3,c4` could.
    pub resembles_squares: bool,
}

impl Header {
    pub fn parse(line: &str) -> Option<Self> {
        if !line.bytes().any(|byte| byte.is_ascii_alphabetic()) {
            return None;
        }
        let delimiter = [',', ';', '\t', '|'].into_iter().filter(|&mark| line.contains(mark));
        let delimiter = delimiter.max_by_key(|&mark| line.matches(mark).count()).unwrap_or(' ');
        let line = line.to_lowercase();
        let cells: Vec<_> = cells(&line, delimiter).collect();
        if cells.iter().any(|cell| cell.parse::<i32>().is_ok()) {
            return None;
        }
        let names: Vec<_> = cells.iter().enumerate().map(|(at, it)| (split_name(it), at)).collect();
        let numbered = names.chunk_by(|(left, _), (right, _)| left.0 == right.0).find(|run| {
            let ((stem, number), _) = run[0];
            let alone = matches!((stem, number), ("q" | "row", Some(1))) && cells.len() <= 2;
            let numbers = run.iter().map(|(name, _)| name.1.map_or(Field::Word, Field::Number));
            (run.len() > 1 || alone)
                && stem.starts_with(char::is_alphabetic)
                && is_permutation(&numbers.collect::<Vec<_>>())
        });
        let (stem, places): (_, Vec<_>) = match numbered.map(<[_]>::to_vec) {
            Some(mut run) => {
                run.sort_unstable();
                (run[0].0.0, run.into_iter().map(|(_, at)| at).collect())
            }
            None => {
                let start = cells.windows(2).position(|pair| pair == ["a", "b"])?;
                let lettered = |&at: &usize| cells[at] == column_name(at - start);
                ("column", (start..cells.len()).take_while(lettered).collect())
            }
        };
        let only_names =
            matches!(stem, "row" | "col") || (stem == "q" && places.len() == cells.len());
        let resembles_squares =
            !only_names && cells.iter().all(|cell| matches!(Field::parse(cell), Field::Square(..)));
        Some(Self { stem: stem.into(), places, width: cells.len(), delimiter, resembles_squares })
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    /// Whether the names say that the list goes by row, or by column. `V1,V2,…` says neither.
    pub fn by_row(&self) -> Option<bool> {
        match self.stem.as_str() {
            "row" => Some(true),
            "q" | "col" | "column" => Some(false),
            _ => None,
        }
    }

    /// Whether the names are the ones that this library writes.
    pub fn is_native(&self) -> bool {
        matches!(self.stem.as_str(), "q" | "row")
    }

    /// Whether the queens' columns are in another order than under `earlier`.
    pub fn reorders(&self, earlier: Option<&Self>) -> bool {
        match earlier {
            Some(earlier) if !earlier.places.is_sorted() => self.places != earlier.places,
            _ => !self.places.is_sorted(),
        }
    }

    /// The queens' cells of a line, if only the header can tell which they are.
    pub fn select(&self, line: &str) -> Option<List> {
        let has_others = self.width > self.size() && self.delimiter != ' ';
        if (self.places.is_sorted() && !has_others) || !line.contains(self.delimiter) {
            return None;
        }
        let cells: Vec<_> = cells(line, self.delimiter).collect();
        let surplus = cells.iter().skip(self.width).filter(|cell| !cell.is_empty());
        let kept = self.places.iter().filter_map(|&at| cells.get(at)).chain(surplus);
        let fields = kept.map(|cell| Field::parse(cell)).collect();
        Some(List { fields, delimited: true, ..List::default() })
    }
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

/// `row_3` as `row` and 3.
fn split_name(name: &str) -> (&str, Option<i32>) {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.trim_end_matches([' ', '_', '-', '.', '[']), name[stem.len()..].parse().ok())
}

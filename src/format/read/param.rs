//! The parameter files of CSPLib problems 079, queens completion, and 080, blocked queens.

use super::lines::{Line, MAX_LINE};
use super::record::Record;
use super::token::Item;
use crate::{Error, Problem, Result, Square};
use std::collections::BTreeMap;

const NAMES: [&str; 5] = ["n", "blocks", "init", "diags", "numdiags"];

/// Whether the line sets what only such a file does. A log may have an `init = …` of its own.
pub(super) fn is_setting(line: &Line, puzzle: bool) -> bool {
    let mut words = line.text.split([' ', '\t', '=']).filter(|word| !word.is_empty());
    match words.next() {
        Some("letting") => words.next().is_some_and(|name| NAMES[1..].contains(&name)),
        Some("numdiags" | "diags") => line.text.contains('='),
        Some("blocks" | "init") => puzzle && line.text.contains("[["),
        _ => false,
    }
}

fn invalid(why: &str) -> Error {
    Error::Invalid(format!("this is no puzzle of CSPLib 079 or 080: {why}"))
}

pub(super) fn record(lines: impl Iterator<Item = Result<Line>>) -> Result<Record> {
    let values = values(lines)?;
    let size = values.get("n").and_then(|size| size.parse().ok());
    let size = Problem::new(size.ok_or_else(|| invalid("it needs `letting n = SIZE`"))?)?.size();
    let pairs = |name, noun, first, ends| pairs(&values, name, noun, first, ends);
    let mut record = Record::drawn(1, size);
    for [row, column] in pairs("blocks", "block", 1, [size; 2])? {
        record.blocked.push(Square::new(column, row));
    }
    for [row, column] in pairs("init", "queen", 0, [size; 2])? {
        record.items.push(Item::Square(column as i32, row as i32));
    }
    let mut diagonals = pairs("diags", "diagonal", 0, [2 * size - 1, 2])?;
    if values.get("numdiags").is_some_and(|count| count.parse() != Ok(diagonals.len())) {
        return Err(invalid(&format!(
            "`numdiags` is not {}, the length of `diags`",
            diagonals.len()
        )));
    }
    diagonals.sort_unstable();
    diagonals.dedup();
    for [diagonal, is_sum] in diagonals {
        Problem::new(size)?.block(Square::new(0, 0))?;
        for row in diagonal.saturating_sub(size - 1)..size.min(diagonal + 1) {
            let column = if is_sum == 1 { diagonal - row } else { row + size - 1 - diagonal };
            record.blocked.push(Square::new(column, row));
        }
    }
    record.blocked.sort_unstable();
    record.blocked.dedup();
    Ok(record)
}

/// The text that is given to each name, without its spaces.
fn values(lines: impl Iterator<Item = Result<Line>>) -> Result<BTreeMap<&'static str, String>> {
    let mut text = String::new();
    for line in lines {
        let line = line?.text;
        let code = line.split(['$', '%']).next().filter(|it| !it.starts_with("language"));
        text.extend([&code.unwrap_or_default().replace(['=', ';'], " "), " "]);
        if text.len() > MAX_LINE {
            return Err(Error::Limit("a .param file may take up to 16 MiB".into()));
        }
    }
    let mut values = BTreeMap::<_, String>::new();
    let mut name = None;
    for word in text.split_whitespace().filter(|word| !matches!(*word, "letting" | "be")) {
        if word.starts_with(char::is_alphabetic) {
            name = NAMES.into_iter().find(|&name| name == word && !values.contains_key(name));
        }
        let known = name.ok_or_else(|| {
            invalid("it may set only `n`, `blocks`, `init`, `diags` and `numdiags`, each once")
        })?;
        *values.entry(known).or_default() += if word == known { "" } else { word };
    }
    Ok(values)
}

/// The pairs of `[[1,2],[3,4]]`, counted from 0 and each below its end.
fn pairs(
    values: &BTreeMap<&str, String>,
    name: &str,
    noun: &str,
    first: usize,
    ends: [usize; 2],
) -> Result<Vec<[usize; 2]>> {
    let list = values.get(name).map_or("[]", String::as_str);
    let list = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let list = list.ok_or_else(|| invalid(&format!("it needs `letting {name} = [[…,…], …]`")))?;
    let index =
        |text: &str, end| text.parse::<usize>().ok()?.checked_sub(first).filter(|&it| it < end);
    let parse = |pair: &str| {
        let (a, b) =
            pair.trim_start_matches(',').strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
        Some([index(a, ends[0])?, index(b, ends[1])?])
    };
    let [a, b] = ends.map(|end| end - 1 + first);
    let wanted = format!("a pair from [{first},{first}] to [{a},{b}]");
    let mut pairs = Vec::new();
    for (pair, count) in list.trim_end_matches(',').split_inclusive(']').zip(1..) {
        pairs.push(parse(pair).ok_or_else(|| invalid(&format!("{noun} {count} is not {wanted}")))?);
    }
    Ok(pairs)
}

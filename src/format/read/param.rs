//! The parameter files of CSPLib problems 079, queens completion, and 080, blocked queens.

use super::{Item, Line, Record, Token, refuse, token};
use crate::{Problem, Result, Square};
use std::collections::{BTreeMap, BTreeSet};

const NAMES: [&str; 5] = ["n", "blocks", "init", "diags", "numdiags"];

/// Whether the line sets what only such a file does. A log may have an `init = …` of its own.
pub(super) fn is_setting(line: &Line, puzzle: bool) -> bool {
    let mut words = line.text.split([' ', '\t', '=']).filter(|word| !word.is_empty());
    match words.next() {
        Some("letting") => words.next().is_some_and(|name| NAMES[1..].contains(&name)),
        Some("numdiags" | "diags") => line.text.contains('='),
        name => puzzle && matches!(name, Some("blocks" | "init")) && line.text.contains("[["),
    }
}

fn invalid<T>(why: &str) -> Result<T> {
    refuse(format!("this is no puzzle of CSPLib 079 or 080: {why}"))
}

pub(super) fn record(lines: &[Line]) -> Result<Record> {
    let code = lines.iter().filter_map(|line| line.text.split(['$', '%']).next());
    let text = Vec::from_iter(code.filter(|it| !it.starts_with("language"))).join(" ");
    let mut values = values(&text)?;
    let Some(&[Item::Number(size @ 0..)]) = values.remove("n").as_deref() else {
        return invalid("it needs `letting n = SIZE`");
    };
    let mut record = Record::drawn(1, Problem::new(size as usize)?.size());
    let count = values.get("diags").map_or(0, Vec::len);
    if values.remove("numdiags").is_some_and(|it| it != [Item::Number(count as i32)]) {
        return invalid(&format!("`numdiags` is not {count}, the length of `diags`"));
    }
    let mut blocked = BTreeSet::new();
    for (name, items) in values {
        for (item, place) in items.into_iter().zip(1..) {
            match (name, item) {
                ("init", Item::Pair(row, column)) if row.max(column) < size => {
                    record.items.push(Item::Square(column, row));
                }
                ("blocks", Item::Pair(row @ 1.., column @ 1..)) if row.max(column) <= size => {
                    blocked.insert([column - 1, row - 1]);
                }
                ("diags", Item::Pair(line, is_sum @ ..=1)) if line < 2 * size - 1 => {
                    Problem::new(size as usize)?.block(Square::new(0, 0))?;
                    let column = |row| if is_sum == 1 { line - row } else { row + size - 1 - line };
                    blocked.extend((0..size).map(|row| [column(row), row]).filter(|it| it[0] >= 0));
                }
                _ => {
                    return invalid(&format!(
                        "{} {place} is no pair on the board",
                        name.trim_end_matches('s')
                    ));
                }
            }
        }
    }
    record.blocked.extend(blocked.iter().map(|it| Square::new(it[0] as usize, it[1] as usize)));
    Ok(record)
}

/// The items that are given to each name.
fn values(text: &str) -> Result<BTreeMap<&str, Vec<Item>>> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    let mut name = "n";
    let mut depth = 0;
    for (token, spelling) in token::tokens(text) {
        match token {
            Token::Mark(mark) => depth += i32::from(mark == '[') - i32::from(mark == ']'),
            _ if matches!(spelling, "letting" | "be") => {}
            _ if NAMES.contains(&spelling) && !values.contains_key(spelling) => name = spelling,
            Token::Item(item) if item.is_value() => values.entry(name).or_default().push(item),
            _ => return invalid(&format!("it may set only {}, each once", NAMES.join(", "))),
        }
    }
    let is_ended = text.trim_end().ends_with(|c: char| c.is_ascii_digit() || "];".contains(c));
    if depth == 0 && is_ended {
        Ok(values)
    } else {
        invalid(&format!("it needs `letting {name} = [[…], …]`"))
    }
}

//! The parameter files of CSPLib problems 079, queens completion, and 080, blocked queens.

use crate::format::read::{Item, Line, Lines, Record, refuse, token::Token};
use crate::{Problem, Result, Square};
use itertools::Itertools;
use logos::Logos;
use std::collections::{BTreeMap, BTreeSet};

const NAMES: [&str; 5] = ["n", "numdiags", "blocks", "init", "diags"];

/// Whether the line sets what only such a file does. A log may have an `init = …` of its own.
pub fn is_setting(line: &Line) -> bool {
    let mut words = line.text.split([' ', '\t', '=']).filter(|word| !word.is_empty());
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let sets_pairs = NAMES[2..].contains(&first) && second.starts_with("[[");
    sets_pairs || first == "numdiags" || (first == "letting" && NAMES[1..].contains(&second))
}

/// The whole file as one board.
pub fn record(lines: Lines) -> Result<Record> {
    let code = lines.filter(|line| !line.text.starts_with("language"));
    let text = code.map(|line| line.text.split(['$', '%']).take(1).join("")).join(" ");
    let mut values = values(&text)?;
    let Some(&[Item::Number(size @ 0..)]) = values.remove("n").as_deref() else {
        return invalid("it needs `letting n = SIZE`");
    };
    let problem = Problem::new(size as usize)?;
    let count = values.get("diags").map_or(0, Vec::len);
    if values.remove("numdiags").is_some_and(|it| it != [Item::Number(count as i32)]) {
        return invalid(&format!("`numdiags` is not {count}, the length of `diags`"));
    }
    let mut record = Record { line: 1, last_line: u64::MAX, ..Record::default() };
    record.size = Some(problem.size());
    let mut blocked = BTreeSet::new();
    for (name, items) in values {
        for (item, place) in items.into_iter().zip(1..) {
            match (name.trim_end_matches('s'), item) {
                ("init", Item::Pair(row, column)) => record.items.push(Item::Square(column, row)),
                ("block", Item::Pair(row @ 1.., column @ 1..)) if row.max(column) <= size => {
                    blocked.insert([column - 1, row - 1]);
                }
                ("diag", Item::Pair(line, is_sum @ ..=1)) if line < 2 * size - 1 => {
                    // This refuses a board that is too large for a puzzle.
                    problem.clone().block(Square::new(0, 0))?;
                    let column = |row| if is_sum == 1 { line - row } else { row + size - 1 - line };
                    blocked.extend((0..size).map(|row| [column(row), row]).filter(|it| it[0] >= 0));
                }
                (name, _) => return invalid(&format!("{name} {place} is no pair on the board")),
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
    for (token, span) in Token::lexer(text).spanned() {
        match (token, &text[span]) {
            (Ok(Token::Mark(_)), _) | (_, "letting" | "be") => {}
            (_, word) if NAMES.contains(&word) && !values.contains_key(word) => name = word,
            (Ok(Token::Cell(item) | Token::Pair(item)), _) if item.is_value() => {
                values.entry(name).or_default().push(item);
            }
            _ => return invalid(&format!("it may set only {}, each once", NAMES.join(", "))),
        }
    }
    let is_closed = text.matches('[').count() == text.matches(']').count();
    if !is_closed || !text.trim_end().ends_with(|c: char| c.is_ascii_digit() || "];".contains(c)) {
        return invalid(&format!("it needs `letting {name} = [[…], …]`"));
    }
    Ok(values)
}

fn invalid<T>(why: &str) -> Result<T> {
    refuse(format!("this is no puzzle of CSPLib 079 or 080: {why}"))
}

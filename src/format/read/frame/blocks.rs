//! Boards that go on from line to line: neighbours with the same first word, or none, are joined.

use crate::format::read::{Item, Item::Number, Item::Pair, Record, Records, token};
use itertools::Itertools;
use regex::regex;

pub fn values(lines: Records) -> Records {
    Box::new(lines.update(Record::lex).coalesce(join))
}

/// A line with N, and then N values.
pub fn counted(lines: Records) -> Records {
    let lexed = lines.update(Record::lex);
    Box::new(lexed.coalesce(|block, next| match (block.size, &block.items[..]) {
        (None, &[Number(size @ 1..)]) if next.values() > 0 => {
            Ok(Record { line: block.line, size: Some(size as usize), ..next })
        }
        _ => join(block, next),
    }))
}

/// Each line is a queen: `(0, 1)` or `Queen 1: row 2, column 1`. A cut one stays, as damage.
pub fn pairs(lines: Records) -> Records {
    let queens = lines.update(Record::lex).map(|line| {
        let is_cut = line.is_last && (line.items.len() == 1 || line.setting.label.is_some());
        let rest = token::numbers(&line.text).next().filter(|_| is_cut).map(|it| Pair(it, it));
        Record { items: pair(&line.text.to_lowercase()).or(rest).into_iter().collect(), ..line }
    });
    let count = |it: &Record| token::numbers(it.text.lines().next().unwrap_or_default()).count();
    let alike = move |a: &Record, b: &Record| count(a) == count(b);
    Box::new(queens.coalesce(move |a, b| if alike(&a, &b) { join(a, b) } else { Err((a, b)) }))
}

/// The last two of two or three numbers, as column and row unless `text` names them otherwise.
fn pair(text: &str) -> Option<Item> {
    // Prose is longer, `_ 4 _ 5` is a list, and `a2 c6` has squares where `q1 = 2` has a name.
    let other = regex!(r".{60}|_ |[a-z][0-9]+ *([^ =:0-9]|$)|[0-9]\.[0-9]|(^|[^0-9])-[0-9]");
    let numbers = token::numbers(text).take(4).collect_vec();
    let ([a, b] | [_, a, b]) = numbers[..] else { return None };
    let [column, row] = if regex!("row.*col").is_match(text) { [b, a] } else { [a, b] };
    (!other.is_match(text)).then_some(Pair(column, row))
}

fn join(block: Record, mut next: Record) -> Result<Record, (Record, Record)> {
    let length = block.items.len();
    let have_values = next.values() > 0 && block.items.iter().rev().any(|it| it.is_value());
    let follows = have_values && next.line == block.last_line + 1 && next.setting == block.setting;
    // Down a column, a whole board ends where its values come again.
    let is_column = follows && length < 100 && next.line == block.line + length as u64;
    let is_new = is_column && next.within(length - block.count(0).min(1)) == 1 && block.is_whole();
    next.size = is_new.then_some(length);
    // A 0 after a negative literal ends a SAT model.
    let has_literal = block.items.iter().rev().take(3).any(|it| matches!(it, Number(..0)));
    let is_model = has_literal && block.items.ends_with(&[Number(0)]);
    let has_room = length < block.size.unwrap_or(token::MAX_ITEMS);
    let is_size = length == 1 && next.is_whole();
    block.join_if(follows && has_room && !is_new && !is_model && !is_size, next)
}

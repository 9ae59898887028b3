//! The parameter files of CSPLib problem 080, blocked queens.

use super::Entry;
use super::lines::{Line, MAX_LINE};
use crate::{Error, Problem, Result, Square};

pub(super) fn starts(line: &str) -> bool {
    line.split_whitespace().next() == Some("letting")
        && (line.contains('=') || line.contains(" be "))
}

/// Reads `letting n = 4` and `letting blocks = [[1,2], …]`: rows and columns, from 1.
pub(super) fn entry(lines: impl Iterator<Item = Result<Line>>) -> Result<Entry> {
    let mut text = String::new();
    for line in lines {
        text.extend([line?.text.split('$').next().unwrap_or_default(), " "]);
        if text.len() > MAX_LINE {
            return Err(Error::Limit("a .param file may take up to 16 MiB".into()));
        }
    }
    let invalid = |why: &str| Error::Invalid(format!("this is no CSPLib 080 puzzle: {why}"));
    let (mut size, mut blocks) = (None, None);
    for statement in text.split("letting").skip(1) {
        let (name, value) = statement.split_once('=').or(statement.split_once(" be ")).unzip();
        let slot = match name.map(str::trim) {
            Some("n") => &mut size,
            Some("blocks") => &mut blocks,
            _ => return Err(invalid("it may set only `n` and `blocks`")),
        };
        if slot.replace(value.unwrap_or_default().replace(char::is_whitespace, "")).is_some() {
            return Err(invalid("it sets a name twice"));
        }
    }
    let size = size.and_then(|size| size.parse().ok());
    let size = Problem::new(size.ok_or_else(|| invalid("it needs `letting n = SIZE`"))?)?.size();
    let pairs = blocks.as_ref().and_then(|it| it.strip_prefix('[')?.strip_suffix(']'));
    let pairs = pairs.ok_or_else(|| invalid("it needs `letting blocks = [[ROW,COLUMN], …]`"))?;
    let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < size);
    let square = |pair: &str| {
        let pair = pair.trim_start_matches(',').strip_prefix('[')?.strip_suffix(']')?;
        let (row, column) = pair.split_once(',')?;
        Some(Square::new(index(column)?, index(row)?))
    };
    let blocked = pairs.trim_end_matches(',').split_inclusive(']').zip(1..).map(|(pair, count)| {
        let why = || format!("block {count} is not [ROW,COLUMN] with both from 1 to {size}");
        square(pair).ok_or_else(|| invalid(&why()))
    });
    Entry::new(1, size, Vec::new(), blocked.collect::<Result<_>>()?, None)
}

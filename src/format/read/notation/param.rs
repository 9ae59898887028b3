//! The parameter files of CSPLib problems 079, queens completion, and 080, blocked queens.

use super::{Kind, Syntax};
use crate::format::read::{Item, Record, refuse, token::numbers};
use crate::{Problem, Result, Square};
use itertools::{Itertools, iproduct};
use regex::regex;
use std::{collections::HashSet, iter::once};

const FORM: &str = "a puzzle of CSPLib 079 or 080 must set n, and may set only init, numdiags, \
                    diags and blocks besides, each once, as in `letting blocks = [[1,3]]`";

/// Whether the line sets what only such a file does. A log may have an `init = …` of its own.
pub fn is_setting(line: &Record) -> bool {
    regex!(r"^(letting +(blocks|init)|(blocks|init|diags)[ =]+\[\[|numdiags)").is_match(&line.text)
}

/// The whole file as one board.
pub fn syntax(lines: &[Record]) -> Result<Syntax> {
    let filler = regex!(r"^language.*|[$%].*|letting|[ \t;]");
    let text: String = lines.iter().map(|line| filler.replace_all(&line.text, "")).collect();
    let pattern = regex!(r"(?-u)(n|numdiags|blocks|init|diags)(?:=|be)(\d+|\[(?:\[\d+,\d+],?)*])");
    let settings = pattern.captures_iter(&text).map(|it| it.extract().1).take(6).collect_vec();
    let value = |name| numbers(settings.iter().find(|it| it[0] == name).map_or("", |it| it[1]));
    let mut names = settings.iter().map(|[name, _]| name);
    let is_all = pattern.split(&text).all(str::is_empty) && names.all_unique();
    let (Ok(size), true) = (value("n").exactly_one(), is_all) else { return refuse(FORM) };
    // This refuses a board that is too large for a puzzle.
    Problem::new(size as usize)?.block(Square::new(0, 0))?;
    let count = value("diags").count() / 2;
    if value("numdiags").any(|number| number as usize != count) {
        return refuse(format!("`numdiags` is not {count}, the length of `diags`"));
    } else if let Some(at) = value("blocks").position(|number| !(1..=size).contains(&number)) {
        return refuse(format!("block {} is off the board, which runs from 1", at / 2 + 1));
    } else if let Some(at) = value("diags").tuples().position(|(a, b)| a > 2 * size - 2 || b > 1) {
        return refuse(format!("diagonal {} is off the board", at + 1));
    }
    let blocks: HashSet<(_, _)> = value("blocks").tuples().collect();
    let diagonals: HashSet<(_, _)> = value("diags").tuples().collect();
    let blocked = iproduct!(0..size, 0..size).filter(|&(column, row)| {
        let lines = [(row + column, 1), (row - column + size - 1, 0)];
        blocks.contains(&(row + 1, column + 1)) || lines.iter().any(|it| diagonals.contains(it))
    });
    let mut board = Record { line: 1, last_line: u64::MAX, ..Record::default() };
    board.size = Some(size as usize);
    board.items.extend(value("init").tuples().map(|(row, column)| Item::Square(column, row)));
    board.blocked.extend(blocked.map(|(column, row)| Square::new(column as usize, row as usize)));
    Ok(Syntax::new(Kind::Named("a CSPLib puzzle"), false, move |_| Box::new(once(board.clone()))))
}

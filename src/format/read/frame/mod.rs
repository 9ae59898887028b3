//! Frames say where a record begins and ends.

pub mod blocks;
pub mod grid;
pub mod lists;
pub mod param;
pub mod rows;
pub mod symbols;
pub mod table;

use super::{Line, Lines, Record};
use crate::board::column_name;
use itertools::Itertools;
use lists::Unit;

#[derive(Clone)]
pub enum Frame {
    Lists(Unit),
    /// Lists that stand side by side, with only a gap between them.
    Beside,
    Blocks(blocks::Joint),
    Table(table::Header),
    Grid(grid::Grid),
    Param,
}

impl Frame {
    pub fn records<'a>(self, lines: Lines<'a>) -> Box<dyn Iterator<Item = Record> + 'a> {
        // A row of a grid may begin with `# `.
        let is_grid = matches!(self, Self::Grid(_));
        let lines = lines.filter(move |line| is_grid || !line.is_comment());
        match self {
            Self::Lists(Unit::Pairs) => {
                Box::new(lists::records(lines.coalesce(rejoin), Unit::Pairs))
            }
            Self::Lists(unit) => Box::new(lists::records(lines, unit)),
            Self::Beside => Box::new(lists::records(lines.map(lists::part), Unit::Cells)),
            Self::Blocks(joint) => Box::new(blocks::records(lines, joint)),
            Self::Table(header) => Box::new(lines.filter_map(move |line| header.row(&line))),
            Self::Grid(grid) => Box::new(grid.records(Box::new(lines))),
            Self::Param => Box::new(param::record(Box::new(lines)).into_iter()),
        }
    }

    /// Whether a line is more than a header, a border, coordinates or an empty row.
    pub fn has_content(&self, text: &str) -> bool {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        match self {
            Self::Table(header) if text == header.line.text => false,
            Self::Grid(_) => {
                words.zip(0..).any(|(word, at)| word.to_lowercase() != column_name(at))
            }
            _ => text.contains(|c: char| !c.is_whitespace() && !",;\"[]\x1a".contains(c)),
        }
    }
}

/// Joins the lines over which indented JSON spreads a pair.
fn rejoin(line: Line, next: Line) -> Result<Line, (Line, Line)> {
    let is_open = line.text.trim_end_matches(|c| !"[]{}".contains(c)).ends_with(['[', '{']);
    if is_open && line.text.len() < 200 && !next.text.contains(['[', '{', '(', '/']) {
        let text = format!("{} {}", line.text, next.text);
        return Ok(Line { text, number: line.number, is_last: next.is_last });
    }
    Err((line, next))
}

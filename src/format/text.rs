//! One board as text.

use super::{Format, Style, grid};
use crate::{Board, Error, Problem, Result, Square};
use std::io::Write;

/// The line that starts a CSV file, if the style has one.
pub(crate) fn header(style: &Style, size: usize, orbits: bool) -> String {
    if style.format != Format::Csv || style.no_header {
        return String::new();
    }
    let stem = if style.by_row { "row" } else { "q" };
    let names: Vec<_> = (1..=size).map(|number| format!("{stem}{number}")).collect();
    names.join(",") + if orbits { ",orbit\n" } else { "\n" }
}

/// What stands between two boards.
pub(crate) fn separator(format: Format) -> &'static str {
    if matches!(format, Format::Grid | Format::Matrix) { "\n" } else { "" }
}

/// Appends `board` and a line end. Only CSV has a place for `orbit`.
pub(crate) fn append(
    out: &mut Vec<u8>,
    style: &Style,
    problem: &Problem,
    board: &Board,
    orbit: Option<u8>,
) -> Result<()> {
    match style.format {
        Format::Csv | Format::Jsonl => numbers(out, style, board, orbit)?,
        Format::Squares => {
            let names: Vec<_> = board.queens().iter().map(Square::to_string).collect();
            writeln!(out, "{}", names.join(" "))?;
        }
        Format::Fen => fen(out, board)?,
        Format::Matrix => matrix(out, board),
        Format::Grid => grid::append(out, problem, board, style)?,
        Format::Svg | Format::Png => unreachable!("pictures are drawn whole"),
    }
    Ok(())
}

/// A line with no queen gets an empty field, or `null`. One with two cannot be written.
fn numbers(out: &mut Vec<u8>, style: &Style, board: &Board, orbit: Option<u8>) -> Result<()> {
    let mut values = vec![None; board.size()];
    for queen in board.queens() {
        let (position, value, line) = match style.by_row {
            true => (board.size() - 1 - queen.row, queen.column, "row"),
            false => (queen.column, queen.row, "column"),
        };
        if values[position].replace(value + usize::from(!style.zero_based)).is_some() {
            return Err(Error::Invalid(format!(
                "{queen} shares its {line} with another queen, which a list of numbers cannot \
                 show; use --format grid or squares"
            )));
        }
    }
    let json = style.format == Format::Jsonl;
    out.extend(json.then_some(b'['));
    for value in values {
        match value {
            Some(value) => write!(out, "{value},")?,
            None => out.extend(if json { &b"null,"[..] } else { b"," }),
        }
    }
    out.pop();
    match orbit {
        _ if json => writeln!(out, "]")?,
        Some(orbit) => writeln!(out, ",{orbit}")?,
        None => writeln!(out)?,
    }
    Ok(())
}

/// For each row from the top, whether each of its squares holds a queen.
fn rows_from_top(board: &Board) -> Vec<Vec<bool>> {
    let mut rows = vec![vec![false; board.size()]; board.size()];
    for queen in board.queens() {
        rows[board.size() - 1 - queen.row][queen.column] = true;
    }
    rows
}

fn fen(out: &mut Vec<u8>, board: &Board) -> Result<()> {
    for row in rows_from_top(board) {
        for run in row.chunk_by(|left, right| !left && !right) {
            if run[0] { out.push(b'Q') } else { write!(out, "{}", run.len())? }
        }
        out.push(b'/');
    }
    out.pop();
    out.push(b'\n');
    Ok(())
}

fn matrix(out: &mut Vec<u8>, board: &Board) {
    for (index, row) in rows_from_top(board).into_iter().enumerate() {
        out.extend(if index == 0 { b"[[" } else { b" [" });
        out.extend(row.into_iter().flat_map(|queen| [b'0' + u8::from(queen), b' ']));
        out.pop();
        out.extend(if index + 1 == board.size() { &b"]]\n"[..] } else { b"]\n" });
    }
}

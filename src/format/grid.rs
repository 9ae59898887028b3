//! A board for the terminal: plain characters, or a coloured chessboard.

use super::{Style, attacks};
use crate::board::column_name;
use crate::{Board, Problem, Result, Square};
use std::io::Write;

const MAX_NAMED_PAIRS: usize = 10;

/// Entries of the 256-colour palette, which unlike the first 16 do not vary with the theme.
mod palette {
    pub const LIGHT: u8 = 223;
    pub const DARK: u8 = 137;
    pub const FIXED: u8 = 32;
    pub const BLOCKED: u8 = 243;
    pub const ATTACKED: u8 = 203;
    pub const SHADED_LIGHT: u8 = 240;
    pub const SHADED_DARK: u8 = 238;
    pub const BLACK: u8 = 16;
    pub const WHITE: u8 = 231;
}

/// Appends the board with its coordinates, and a line that names any attacking pairs.
pub fn append(out: &mut Vec<u8>, problem: &Problem, board: &Board, style: &Style) -> Result<()> {
    let colour = style.colour;
    let size = board.size();
    let (margin, width) = (size.to_string().len(), column_name(size - 1).len());
    let lines = attacks::lines(board);
    let attacked = attacks::queens(&lines);
    let shaded = if style.attacks { attacks::squares(board) } else { Vec::new() };
    for row in (0..size).rev() {
        write!(out, "{:>margin$}{}", row + 1, if colour { " " } else { "" })?;
        for column in 0..size {
            let among =
                |squares: &[Square]| squares.binary_search(&Square::new(column, row)).is_ok();
            let (queen, blocked) = (among(board.queens()), among(problem.blocked()));
            let shaded = among(&shaded);
            let symbol = |[on_queen, on_blocked, on_shaded, on_empty]: [char; 4]| match queen {
                true => on_queen,
                _ if blocked => on_blocked,
                _ if shaded => on_shaded,
                _ => on_empty,
            };
            if !colour {
                write!(out, " {:>width$}", symbol(['Q', 'x', '*', '.']))?;
                continue;
            }
            let fixed = among(problem.placed());
            let ink = if fixed || blocked || shaded { palette::WHITE } else { palette::BLACK };
            let ground = match (column + row) % 2 {
                _ if among(&attacked) => palette::ATTACKED,
                _ if fixed => palette::FIXED,
                _ if blocked => palette::BLOCKED,
                0 if shaded => palette::SHADED_DARK,
                _ if shaded => palette::SHADED_LIGHT,
                0 => palette::DARK,
                _ => palette::LIGHT,
            };
            write!(out, "\x1b[38;5;{ink};48;5;{ground}m {} ", symbol(['♛', 'x', '·', ' ']))?;
        }
        writeln!(out, "{}", if colour { "\x1b[0m" } else { "" })?;
    }
    write!(out, "{:margin$}", "")?;
    let width = if colour { 2 } else { width };
    (0..size).try_for_each(|column| write!(out, " {:>width$}", column_name(column)))?;
    writeln!(out)?;
    name_pairs(out, &attacked, lines.iter().map(|line| line.len() * (line.len() - 1) / 2).sum())
}

/// Names the first of the `total` attacking pairs among the `queens`.
fn name_pairs(out: &mut Vec<u8>, queens: &[Square], total: usize) -> Result<()> {
    let pairs = queens.iter().enumerate().flat_map(|(index, first)| {
        let targets = queens[index..].iter().filter(|&&second| first.attacks(second));
        targets.map(move |second| format!("{first}-{second}"))
    });
    let named: Vec<_> = pairs.take(MAX_NAMED_PAIRS).collect();
    match total - named.len() {
        _ if total == 0 => {}
        0 => writeln!(out, "attacks: {}", named.join(", "))?,
        rest => writeln!(out, "attacks: {} and {rest} more", named.join(", "))?,
    }
    Ok(())
}

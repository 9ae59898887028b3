//! How many solutions use each square.

use super::{Printable, csv, json};
use anyhow::Result;
use queens::format::{Format, heat_map};
use queens::{Problem, Square};
use serde::Serialize;

pub struct BySquare<'a> {
    pub problem: &'a Problem,
    /// By column and then by row.
    pub counts: Vec<Vec<u128>>,
}

#[derive(Serialize)]
struct SquareCount {
    column: usize,
    row: usize,
    solutions: u128,
}

impl BySquare<'_> {
    fn squares(&self) -> Vec<SquareCount> {
        let mut squares = Vec::new();
        for (counts, column) in self.counts.iter().zip(1..) {
            for (&solutions, row) in counts.iter().zip(1..) {
                squares.push(SquareCount { column, row, solutions });
            }
        }
        squares
    }
}

impl Printable for BySquare<'_> {
    const NOUN: &'static str = "table";

    fn text(&self, _is_first: bool) -> String {
        let size = self.counts.len();
        let digits = self.counts.iter().flatten().map(|count| count.to_string().len());
        let width = digits.fold(2, usize::max);
        let mut text = String::new();
        for row in (0..size).rev() {
            text += &format!("{:>2}", row + 1);
            text.extend(self.counts.iter().map(|column| format!(" {:>width$}", column[row])));
            text += "\n";
        }
        text += "  ";
        for column in 0..size {
            let letters = Square::new(column, 0).to_string().replace('1', "");
            text += &format!(" {letters:>width$}");
        }
        text + "\n"
    }

    fn csv(&self, is_first: bool) -> Result<Vec<u8>> {
        csv(self.squares(), is_first)
    }

    fn json(&self) -> Result<String> {
        json(self.squares())
    }

    fn chart(&self, format: Format) -> queens::Result<Vec<u8>> {
        heat_map(self.problem, &self.counts, format)
    }
}

//! The flags that describe a puzzle.

use super::common::Common;
use super::messages::printable;
use super::reading::hush_parquet_panics;
use anyhow::{Context, Result, bail};
use queens::format::{Notation, Reading};
use queens::{Problem, Square};
use std::path::{Path, PathBuf};
use std::{fs::File, io};

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Puzzle {
    /// Fix queens on these squares, such as b4,d5
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    place: Vec<Square>,
    /// Forbid these squares, such as a1,h8
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    block: Vec<Square>,
    /// Read both from a grid (Q or 1 a queen, x blocked), a list or a CSPLib .param file
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Whether the numbers in a file count from 0 or from 1 [default: decided from the file]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub base: Option<u8>,
    /// What the rarer symbol is in a grid of two symbols with no Q or 1
    #[arg(long, requires = "board")]
    marks: Option<Marks>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Marks {
    Queens,
    Blocked,
}

/// A problem, and how the file of `--board` writes it.
pub struct Posed {
    pub problem: Problem,
    notation: Option<Notation>,
}

impl Posed {
    /// Whether `--base` and `--by-row` had numbers to apply to.
    pub fn has_numbers(&self) -> bool {
        self.notation.is_some_and(|notation| notation.base.is_some())
    }

    /// Whether the file was read by row.
    pub fn is_by_row(&self) -> bool {
        self.notation.is_some_and(|notation| notation.by_row)
    }
}

impl Puzzle {
    /// The problem that the flags and the size describe together, for a command that reads no
    /// other boards.
    pub fn problem(&self, size: Option<usize>, by_row: bool, common: &Common) -> Result<Posed> {
        let posed = self.pose(size, by_row, common)?;
        if self.base.is_some() && !posed.has_numbers() {
            bail!("--base goes only with a --board file of numbers");
        }
        Ok(posed)
    }

    /// Like [`problem`](Self::problem), but `--base` may be meant for other files.
    pub fn pose(&self, size: Option<usize>, by_row: bool, common: &Common) -> Result<Posed> {
        let Posed { problem, notation } = match &self.board {
            Some(path) => self
                .read(path, size, by_row, common)
                .with_context(|| format!("--board {}", printable(path)))?,
            None => {
                let size = size.context("give the board size N, or --board FILE")?;
                Posed { problem: Problem::new(size)?, notation: None }
            }
        };
        let problem = self.place.iter().copied().try_fold(problem, Problem::place)?;
        let problem = self.block.iter().copied().try_fold(problem, Problem::block)?;
        Ok(Posed { problem, notation })
    }

    /// Whether `--place` or `--block` is given.
    pub fn has_squares(&self) -> bool {
        !(self.place.is_empty() && self.block.is_empty())
    }

    fn read(
        &self,
        path: &Path,
        size: Option<usize>,
        by_row: bool,
        common: &Common,
    ) -> Result<Posed> {
        hush_parquet_panics();
        let mut reading = Reading::default();
        reading.size = size;
        reading.base = self.base;
        reading.by_row = by_row;
        reading.marks_are_queens = self.marks.map(|marks| marks == Marks::Queens);
        let (problem, notation, note) = match path == "-" {
            true => reading.read_puzzle(io::stdin())?,
            false => reading.read_puzzle(File::open(path)?)?,
        };
        if let Some(note) = note {
            common.note(format_args!("{}: {note}", printable(path)));
        }
        Ok(Posed { problem, notation: Some(notation) })
    }
}

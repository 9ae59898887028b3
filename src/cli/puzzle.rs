//! The flags that describe a puzzle.

use super::common::Common;
use super::messages::printable;
use super::reading::{Marks, hush_parquet_panics, note_marks};
use anyhow::{Context, Result, bail};
use queens::format::{Notation, Reading, read_puzzle};
use queens::{Error, Problem, Square};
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

/// A problem, and how the file of `--board` writes it.
pub struct GivenPuzzle {
    pub problem: Problem,
    notation: Option<Notation>,
}

impl GivenPuzzle {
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
    pub fn problem(
        &self,
        size: Option<usize>,
        by_row: bool,
        common: &Common,
    ) -> Result<GivenPuzzle> {
        let given = self.given(size, by_row, common)?;
        if self.base.is_some() && !given.has_numbers() {
            bail!("--base goes only with a --board file of numbers");
        }
        Ok(given)
    }

    /// Like [`problem`](Self::problem), but `--base` may be meant for other files.
    pub fn given(&self, size: Option<usize>, by_row: bool, common: &Common) -> Result<GivenPuzzle> {
        let GivenPuzzle { problem, notation } = match &self.board {
            Some(path) => self
                .read(path, size, by_row, common)
                .with_context(|| format!("--board {}", printable(path)))?,
            None => {
                let size = size.context("give the board size N, or --board FILE")?;
                GivenPuzzle { problem: Problem::new(size)?, notation: None }
            }
        };
        let problem = self.place.iter().copied().try_fold(problem, Problem::place)?;
        let problem = self.block.iter().copied().try_fold(problem, Problem::block)?;
        Ok(GivenPuzzle { problem, notation })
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
    ) -> Result<GivenPuzzle> {
        hush_parquet_panics();
        let mut reading = Reading::default();
        reading.size = size;
        reading.base = self.base;
        reading.by_row = by_row;
        reading.marks_are_queens = self.marks.map(Marks::are_queens);
        let read = match path == "-" {
            true => read_puzzle(io::stdin(), reading),
            false => read_puzzle(File::open(path)?, reading),
        };
        let puzzle = match read {
            Ok(puzzle) => puzzle,
            // Most commands take N as an argument, and have no `--size`.
            Err(error @ Error::UnknownSize(_)) => {
                bail!("{error}; give N in the command, or on a first line")
            }
            Err(error @ Error::OtherSize { .. }) => bail!("{error}"),
            Err(error) => bail!(error),
        };
        note_marks(path, puzzle.marks, common);
        Ok(GivenPuzzle { problem: puzzle.problem, notation: Some(puzzle.notation) })
    }
}

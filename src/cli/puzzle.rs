//! The flags that describe a puzzle.

use anyhow::{Context, Result};
use queens::{Problem, Square};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Puzzle {
    /// Fix queens on these squares, such as b4,d5
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    place: Vec<Square>,
    /// Forbid these squares, such as a1,h8
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    block: Vec<Square>,
    /// Read both from a grid (Q or 1 a queen, x blocked) or a CSPLib .param file; N may be left out
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
}

impl Puzzle {
    /// Whether any puzzle flag is given.
    pub fn is_given(&self) -> bool {
        !self.place.is_empty() || !self.block.is_empty() || self.board.is_some()
    }

    /// The problem that the flags and the size describe together.
    pub fn problem(&self, size: Option<usize>) -> Result<Problem> {
        let problem = Problem::new(size.context("give the board size N, or --board FILE")?)?;
        let problem =
            self.place.iter().try_fold(problem, |problem, &queen| problem.place(queen))?;
        Ok(self.block.iter().try_fold(problem, |problem, &square| problem.block(square))?)
    }
}

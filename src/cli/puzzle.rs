//! The flags that describe a puzzle.

use super::reading::printable;
use anyhow::{Context, Result, bail};
use queens::format::read_puzzle;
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
    /// Read both from a grid (Q or 1 a queen, x blocked) or a CSPLib .param file; N may be left out
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
}

impl Puzzle {
    /// The problem that the flags and the size describe together.
    pub fn problem(&self, size: Option<usize>) -> Result<Problem> {
        let problem = match &self.board {
            Some(path) => {
                read(path, size).with_context(|| format!("--board {}", printable(path)))?
            }
            None => Problem::new(size.context("give the board size N, or --board FILE")?)?,
        };
        let problem =
            self.place.iter().try_fold(problem, |problem, &queen| problem.place(queen))?;
        Ok(self.block.iter().try_fold(problem, |problem, &square| problem.block(square))?)
    }
}

fn read(path: &Path, size: Option<usize>) -> Result<Problem> {
    let problem =
        if path == "-" { read_puzzle(io::stdin()) } else { read_puzzle(File::open(path)?) }?;
    if let Some(size) = size.filter(|&size| size != problem.size()) {
        bail!("the board has N = {}, not {size}; leave the size out", problem.size());
    }
    Ok(problem)
}

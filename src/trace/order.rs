//! The order in which a search takes the squares of a problem.

use crate::board::column_name;
use crate::engine::backtrack::Node;
use crate::format::picture::wording::conditions;
use crate::{Error, Problem, Result, Square};

/// A problem as *lines*, its columns or its rows, each of which offers a choice of squares.
///
/// The masks are the problem's own. Those of a count are emptied where it is plain that nothing
/// fits, which would hide the dead ends.
#[derive(Clone, Debug)]
pub struct SearchOrder {
    pub problem: Problem,
    pub by_row: bool,
    /// For each line, the mask of the choices that the problem allows.
    pub allowed: Vec<u32>,
}

impl SearchOrder {
    pub fn new(problem: &Problem, by_row: bool) -> Result<Self> {
        let size = problem.size();
        if size > u32::BITS as usize {
            return Err(Error::Limit(format!("a trace takes N from 1 to 32, not {size}")));
        }
        let rows = problem.allowed_rows();
        let mut order = Self { problem: problem.clone(), by_row, allowed: vec![0; size] };
        for line in 0..size {
            for choice in 0..size {
                let Square { column, row } = order.square(line, choice);
                order.allowed[line] |= ((rows[column] >> row & 1) as u32) << choice;
            }
        }
        Ok(order)
    }

    pub fn size(&self) -> usize {
        self.problem.size()
    }

    pub fn square(&self, line: usize, choice: usize) -> Square {
        match self.by_row {
            true => Square::new(choice, self.size() - 1 - line),
            false => Square::new(line, choice),
        }
    }

    /// The safe choices of `line`, where `node` has the lines before it. Past the last, none.
    pub fn choices(&self, node: Node, line: usize) -> u32 {
        self.allowed.get(line).map_or(0, |allowed| node.safe() & allowed)
    }

    /// `column a`, or `row 8`.
    pub fn line_name(&self, line: usize) -> String {
        match self.by_row {
            true => format!("row {}", self.size() - line),
            false => format!("column {}", column_name(line)),
        }
    }

    /// `8×8 board, b4 fixed`.
    pub fn board_name(&self) -> String {
        let board = format!("{0}×{0} board", self.size());
        conditions(&self.problem).map_or(board.clone(), |puzzle| format!("{board}, {puzzle}"))
    }

    pub fn direction(&self) -> &'static str {
        if self.by_row { "row by row" } else { "column by column" }
    }
}

//! A rough model of a problem's search tree.
//!
//! It decides how a seeded sample is drawn, so it must never change. `auto` goes by it too.
//! It uses only the arithmetic that IEEE 754 makes the same on every machine.

use crate::Problem;

/// What filling the free columns from the left would meet, if every queen fell at random.
pub(crate) struct Forecast {
    /// The safe placements at all depths.
    pub nodes: f64,
    /// Those at the last.
    pub solutions: f64,
}

impl Forecast {
    /// N must be at most 64.
    pub fn of(problem: &Problem) -> Self {
        let mut choices = problem.allowed_rows();
        for queen in problem.placed().iter().rev() {
            choices.remove(queen.column);
        }
        // The chance that two queens share no diagonal, fitted to the totals of N = 18 and 27.
        let apart = 1.0 - 1.87 / (problem.size() as f64 + 0.7);
        let mut forecast = Self { nodes: 0.0, solutions: 1.0 };
        let mut apart_from_all = 1.0;
        for (filled, rows) in choices.iter().enumerate() {
            let open_share = (choices.len() - filled) as f64 / choices.len() as f64;
            forecast.solutions *= f64::from(rows.count_ones()) * open_share * apart_from_all;
            forecast.nodes += forecast.solutions;
            apart_from_all *= apart;
        }
        forecast
    }
}

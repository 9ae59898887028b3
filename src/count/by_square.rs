//! How many solutions use each square.

use super::Count;
use crate::engine::backtrack::BacktrackPlan;
use crate::error::Capability;
use crate::run::{self, Plan, Schedule};
use crate::{Engine, Options, Problem, Result, Shard};

impl Problem {
    /// For each column and then each row, the number of solutions with a queen there.
    pub fn count_by_square(&self, options: &Options) -> Result<Vec<Vec<u128>>> {
        if let engine @ (Engine::Recursive | Engine::Split | Engine::Bundle) = options.engine {
            return Err(engine.lacks(Capability::BySquare));
        }
        let by_classes = !self.is_puzzle();
        let plan = BacktrackPlan::new(Count::new(self, options)?.backtracker(by_classes));
        let tasks = if self.is_refuted(&options.progress) { 0 } else { plan.tasks() };
        let schedule = Schedule::new(tasks, Shard::WHOLE);
        let mut sums = vec![vec![0; self.size()]; self.size()];
        options.progress.begin(0, schedule.steps);
        let parts = run::share_out(schedule.steps, &options.progress, |steps| {
            let mut part = sums.clone();
            steps.for_each(|step| plan.add_by_square(schedule.task(step), &mut part));
            part
        })?;
        for part in parts {
            let squares = sums.iter_mut().flatten().zip(part.into_iter().flatten());
            squares.for_each(|(sum, solutions)| *sum += solutions);
        }
        Ok(if by_classes { mean_of_images(&sums) } else { sums })
    }
}

/// Spreads the thirds that some members of each class were credited with over the whole class:
/// each square gets the mean of its eight images.
fn mean_of_images(sums: &[Vec<u128>]) -> Vec<Vec<u128>> {
    let last = sums.len() - 1;
    let mut means = sums.to_vec();
    for (column, means) in means.iter_mut().enumerate() {
        for (row, mean) in means.iter_mut().enumerate() {
            let mirrored = [column, last - column].map(|x| [(x, row), (x, last - row)]).concat();
            let thirds: u128 = mirrored.iter().map(|&(x, y)| sums[x][y] + sums[y][x]).sum();
            *mean = thirds / 3 / 8;
        }
    }
    means
}

//! The search of the tutorials, on every core.
//!
//! 1. Each placement in the first column is one rayon task.
//! 2. Each task runs the recursive backtracker to the last column.
//! 3. The results are merged in order, and may then be reduced by symmetry.
//!
//! It shares no search code with the fast engines, and the tests hold them to it.

use crate::run::Tally;
use crate::{Batch, Error, Options, Problem, Progress, Result, Solution, Square};
use rayon::prelude::*;

/// More tasks would take more time and memory to hand out than to run.
const MOST_TASKS: usize = 1 << 20;
/// Progress counts the placements of so many columns, so it moves within a task too.
const PROGRESS_DEPTH: usize = 3;
/// A search of so many columns is over in a moment, so it need not look out for a cancellation.
const QUICK_COLUMNS: usize = 12;

/// Three masks of the rows that the queens so far attack in the next column. Bit 0 is the lowest row.
#[derive(Clone, Copy, Default)]
struct Attacks {
    along_rows: u32,
    rising: u32,
    falling: u32,
}

impl Attacks {
    fn all(self) -> u32 {
        self.along_rows | self.rising | self.falling
    }

    /// The attacks on the column after a queen in this `row`. Diagonals move one row for each column.
    fn after(self, row: u32) -> Self {
        let queen = 1 << row;
        Self {
            along_rows: self.along_rows | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }
}

/// Queens in the first columns.
#[derive(Clone, Copy, Default)]
pub(crate) struct Queens {
    /// The row of the queen in each column that is filled.
    rows: [u8; 32],
    filled: usize,
    attacks: Attacks,
}

/// The recursion, and all that stays the same within it.
struct Search<'a> {
    engine: &'a Recursive,
    rows: [u8; 32],
    /// How many columns to fill.
    depth: usize,
    /// Gets each way to fill them.
    visit: &'a mut dyn FnMut(Queens),
}

impl Search<'_> {
    /// Tries a queen on each safe row of `column`, from the lowest, and goes on from there.
    fn fill(&mut self, column: usize, attacks: Attacks) {
        if column == self.depth {
            return (self.visit)(Queens { rows: self.rows, filled: column, attacks });
        }
        if column + QUICK_COLUMNS < self.depth && self.engine.progress.is_cancelled() {
            return;
        }
        let mut safe = self.engine.choices[column] & !attacks.all();
        while safe != 0 {
            let row = safe.trailing_zeros();
            // This clears the lowest bit that is set.
            safe &= safe - 1;
            self.rows[column] = row as u8;
            self.fill(column + 1, attacks.after(row));
        }
    }
}

/// The search of one problem, whose N must be at most 32.
pub(crate) struct Recursive {
    size: usize,
    is_puzzle: bool,
    /// For each column, a mask of the rows that are neither blocked nor attacked by a fixed queen.
    choices: [u32; 32],
    task_depth: usize,
    progress: Progress,
}

impl Recursive {
    pub fn new(problem: &Problem, options: &Options) -> Self {
        let size = problem.size();
        let mut choices = [0; 32];
        for (column, mask) in choices[..size].iter_mut().enumerate() {
            for row in 0..size {
                let square = Square::new(column, row);
                let is_attacked = problem.placed().iter().any(|fixed| fixed.attacks(square));
                if !is_attacked && !problem.blocked().contains(&square) {
                    *mask |= 1 << row;
                }
            }
        }
        Self {
            size,
            is_puzzle: problem.is_puzzle(),
            choices,
            task_depth: options.task_depth.clamp(1, size),
            progress: options.progress.clone(),
        }
    }

    /// Shows `visit` each way to go on from `queens` until `depth` columns are filled.
    fn backtrack(&self, queens: Queens, depth: usize, visit: &mut dyn FnMut(Queens)) {
        let mut search = Search { engine: self, rows: queens.rows, depth, visit };
        search.fill(queens.filled, queens.attacks);
    }

    /// The placements of the first column, or of as many columns as the task depth. Progress starts here.
    pub fn tasks(&self) -> Result<Vec<Queens>> {
        let mut tasks = vec![Queens::default()];
        for depth in 1..=self.task_depth {
            for shorter in std::mem::take(&mut tasks) {
                self.backtrack(shorter, depth, &mut |queens| tasks.push(queens));
                if tasks.len() > MOST_TASKS {
                    return Err(Error::TooManyTasks { deepest: depth - 1 });
                }
            }
        }
        let mut steps = 0;
        for &task in &tasks {
            self.backtrack(task, self.progress_depth(), &mut |_| steps += 1);
        }
        self.progress.begin(0, steps);
        Ok(tasks)
    }

    /// Gives `run` each task with its index, in parallel. The results come in the order of the tasks.
    pub fn in_parallel<T: Send>(
        &self,
        tasks: Vec<Queens>,
        run: impl Fn((usize, Queens)) -> T + Sync + Send,
    ) -> Result<Vec<T>> {
        let results = tasks.into_par_iter().enumerate().with_max_len(1).map(run).collect();
        self.progress.check().map(|()| results)
    }

    /// One task: it gives `found` the rows of each solution that starts with these queens.
    fn solve_from(&self, task: Queens, mut found: impl FnMut(&[u8])) {
        self.backtrack(task, self.progress_depth(), &mut |queens| {
            if !self.progress.is_cancelled() {
                self.backtrack(queens, self.size, &mut |solved| found(&solved.rows[..self.size]));
                self.progress.advance(1);
            }
        });
    }

    fn progress_depth(&self) -> usize {
        PROGRESS_DEPTH.clamp(self.task_depth, self.size)
    }

    /// Every solution in ascending order, or with `fundamental` the smallest of each class.
    pub fn list(&self, fundamental: bool) -> Result<Batch> {
        let parts = self.in_parallel(self.tasks()?, |(_, task)| {
            let mut part = Vec::new();
            self.solve_from(task, |rows| part.extend_from_slice(rows));
            part.into_boxed_slice()
        })?;
        let merged = parts.concat();
        if !fundamental {
            return Ok(Batch::of_values(self.size, merged));
        }
        let orbits: Vec<_> =
            merged.par_chunks(self.size).map(|rows| self.orbit_if_smallest(rows)).collect();
        let mut classes = Batch::new(self.size);
        for (rows, orbit) in merged.chunks(self.size).zip(orbits) {
            if orbit.is_some() {
                classes.push(rows, orbit);
            }
        }
        Ok(classes)
    }

    /// The number of solutions, and with `fundamental` that of their classes.
    pub fn count(&self, fundamental: bool) -> Result<Tally> {
        let parts =
            self.in_parallel(self.tasks()?, |(_, task)| self.count_from(task, fundamental))?;
        Ok(parts.into_iter().sum())
    }

    /// What one task counts. It keeps no solution.
    pub fn count_from(&self, task: Queens, fundamental: bool) -> Tally {
        let mut tally = Tally::default();
        self.solve_from(task, |rows| {
            tally.solutions += 1;
            if fundamental && let Some(orbit) = self.orbit_if_smallest(rows) {
                tally.add_class(orbit, self.is_puzzle);
            }
        });
        tally
    }

    /// The reduction. A solution's class is those of its turns and reflections that fit the problem.
    /// If it is the smallest of them, this gives their number.
    fn orbit_if_smallest(&self, rows: &[u8]) -> Option<u8> {
        let solution = Solution::unchecked(rows.iter().map(|&row| row.into()).collect());
        let mut class = solution.images().to_vec();
        class.retain(|image| {
            image.squares().all(|queen| self.choices[queen.column] & (1 << queen.row) != 0)
        });
        class.sort();
        class.dedup();
        (class[0] == solution).then_some(class.len() as u8)
    }
}

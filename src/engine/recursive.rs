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
use std::time::Instant;

/// More tasks would take more time and memory to hand out than to run.
const MOST_TASKS: usize = 1 << 20;
/// Progress counts the placements of so many columns, so it moves within a task too.
const PROGRESS_DEPTH: usize = 4;

/// Queens in the first columns, and a bit for each line that they hold.
#[derive(Clone, Copy, Default)]
struct Queens {
    /// The row of the queen in each column that is filled.
    rows: [u8; 32],
    filled: usize,
    held_rows: u64,
    held_falling: u64,
    held_rising: u64,
}

impl Queens {
    /// The row and the two diagonals through a square of the next column.
    fn lines_through(&self, row: usize) -> [u64; 3] {
        let column = self.filled;
        [1 << row, 1 << (row + column), 1 << (row + 31 - column)]
    }

    /// The safe test: no queen so far shares a line with that square.
    fn is_safe(&self, row: usize) -> bool {
        let [row, falling, rising] = self.lines_through(row);
        self.held_rows & row | self.held_falling & falling | self.held_rising & rising == 0
    }

    fn place(&mut self, row: usize) {
        self.toggle_lines(row);
        self.rows[self.filled] = row as u8;
        self.filled += 1;
    }

    fn take_back(&mut self, row: usize) {
        self.filled -= 1;
        self.toggle_lines(row);
    }

    fn toggle_lines(&mut self, row: usize) {
        let [row, falling, rising] = self.lines_through(row);
        self.held_rows ^= row;
        self.held_falling ^= falling;
        self.held_rising ^= rising;
    }
}

/// The search of one problem, whose N must be at most 32.
pub(crate) struct Recursive {
    size: usize,
    is_puzzle: bool,
    /// For each column, the rows that are neither blocked nor attacked by a fixed queen.
    choices: Vec<Vec<usize>>,
    task_depth: usize,
    progress: Progress,
}

impl Recursive {
    pub fn new(problem: &Problem, options: &Options) -> Self {
        let size = problem.size();
        let is_allowed = |square: Square| {
            let is_attacked = problem.placed().iter().any(|fixed| fixed.attacks(square));
            !is_attacked && !problem.blocked().contains(&square)
        };
        let rows_of = |column| (0..size).filter(move |&row| is_allowed(Square::new(column, row)));
        Self {
            size,
            is_puzzle: problem.is_puzzle(),
            choices: (0..size).map(|column| rows_of(column).collect()).collect(),
            task_depth: options.task_depth.clamp(1, size),
            progress: options.progress.clone(),
        }
    }

    /// The recursion. It shows `visit` each way to go on until `depth` columns are filled.
    fn backtrack(&self, queens: &mut Queens, depth: usize, visit: &mut dyn FnMut(&mut Queens)) {
        if queens.filled == depth {
            return visit(queens);
        }
        if self.progress.is_cancelled() {
            return;
        }
        for &row in &self.choices[queens.filled] {
            if queens.is_safe(row) {
                queens.place(row);
                self.backtrack(queens, depth, visit);
                queens.take_back(row);
            }
        }
    }

    /// The placements of the first column, or of as many columns as the task depth.
    fn tasks(&self) -> Result<Vec<Queens>> {
        let mut tasks = vec![Queens::default()];
        for depth in 1..=self.task_depth {
            for mut shorter in std::mem::take(&mut tasks) {
                self.backtrack(&mut shorter, depth, &mut |queens| tasks.push(*queens));
                if tasks.len() > MOST_TASKS {
                    return Err(Error::TooManyTasks { deepest: depth - 1 });
                }
            }
        }
        Ok(tasks)
    }

    /// Runs `task` on each of those, in parallel. The results come in the order of the tasks.
    fn in_parallel<T: Send>(&self, task: impl Fn(Queens) -> T + Sync + Send) -> Result<Vec<T>> {
        let tasks = self.tasks()?;
        let mut steps = 0;
        self.backtrack(&mut Queens::default(), self.progress_depth(), &mut |_| steps += 1);
        self.progress.begin(0, steps);
        let results = tasks.into_par_iter().with_max_len(1).map(task).collect();
        self.progress.check().map(|()| results)
    }

    /// One task: it gives `found` the rows of each solution that starts with `queens`.
    fn solve_from(&self, mut queens: Queens, mut found: impl FnMut(&[u8])) {
        self.backtrack(&mut queens, self.progress_depth(), &mut |queens| {
            self.backtrack(queens, self.size, &mut |solved| found(&solved.rows[..self.size]));
            self.progress.advance(1);
        });
    }

    fn progress_depth(&self) -> usize {
        PROGRESS_DEPTH.clamp(self.task_depth, self.size)
    }

    /// Every solution in ascending order, or with `fundamental` the smallest of each class.
    pub fn list(&self, fundamental: bool) -> Result<Batch> {
        let parts = self.in_parallel(|queens| {
            let mut part = Vec::new();
            self.solve_from(queens, |rows| part.extend_from_slice(rows));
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

    /// What each task counts, and how long it takes. Counting keeps no solution.
    pub fn count(&self, fundamental: bool) -> Result<Vec<Tally>> {
        self.in_parallel(|queens| {
            let started = Instant::now();
            let mut tally = Tally::default();
            self.solve_from(queens, |rows| {
                tally.solutions += 1;
                if fundamental && let Some(orbit) = self.orbit_if_smallest(rows) {
                    tally.add_class(orbit, self.is_puzzle);
                }
            });
            Tally { time: started.elapsed(), ..tally }
        })
    }

    /// The reduction. A solution's class is those of its turns and reflections that fit the problem.
    /// If it is the smallest of them, this gives their number.
    fn orbit_if_smallest(&self, rows: &[u8]) -> Option<u8> {
        let solution = Solution::unchecked(rows.iter().map(|&row| row.into()).collect());
        let mut class = solution.images().to_vec();
        class.retain(|image| {
            image.squares().all(|queen| self.choices[queen.column].contains(&queen.row))
        });
        class.sort();
        class.dedup();
        (class[0] == solution).then_some(class.len() as u8)
    }
}

//! The solutions that a half turn or a quarter turn keeps, from which the classes follow.

use crate::Progress;
use crate::board::{bits, low_bits};
use crate::run::{Plan, Tally, Worker};

/// The search fills the left half of the board, and a half turn gives the right half.
pub(crate) struct TurnSearch<'a> {
    pub size: usize,
    pub progress: &'a Progress,
}

/// The lines that hold a queen.
#[derive(Clone, Copy)]
struct Held {
    rows: u64,
    falling: u64,
    rising: u64,
}

impl Plan for TurnSearch<'_> {
    /// A task fixes the rows of the first columns: they are the digits of its number in base N.
    fn tasks(&self) -> u64 {
        (self.size as u64).pow(self.fixed_columns() as u32)
    }

    fn worker(&self) -> Worker<'_> {
        Box::new(|task| self.run(task))
    }
}

impl TurnSearch<'_> {
    pub fn run(&self, task: u64) -> Tally {
        let (size, last) = (self.size as u64, self.size - 1);
        // On the long diagonals and the middle row, a queen would attack its own image, unless it
        // stands in the centre. On an odd board one must.
        let start = Held { rows: (size % 2) << (last / 2), falling: 1 << last, rising: 1 << last };
        let mut allowed = vec![low_bits(self.size); self.size / 2];
        for (column, rows) in allowed[..self.fixed_columns()].iter_mut().enumerate() {
            *rows = 1 << (task / size.pow(column as u32) % size);
        }
        let mut tally = Tally::default();
        self.fill(start, &allowed, &mut vec![last / 2; self.size], 0, &mut tally);
        tally
    }

    fn fixed_columns(&self) -> usize {
        self.size / 8
    }

    fn fill(
        &self,
        held: Held,
        allowed: &[u64],
        rows: &mut [usize],
        column: usize,
        tally: &mut Tally,
    ) {
        let last = self.size - 1;
        if column == allowed.len() {
            tally.half_turn += 1;
            tally.quarter_turn +=
                u128::from((0..=last).all(|column| rows[rows[column]] == last - column));
            return;
        }
        let attacked = held.rows | held.falling >> column | held.rising >> (last - column);
        if self.progress.is_cancelled() {
            return;
        }
        for row in bits(allowed[column] & !attacked) {
            (rows[column], rows[last - column]) = (row, last - row);
            let with_image = |line: usize, last_line: usize| 1 << line | 1 << (last_line - line);
            let held = Held {
                rows: held.rows | with_image(row, last),
                falling: held.falling | with_image(row + column, 2 * last),
                rising: held.rising | with_image(row + last - column, 2 * last),
            };
            self.fill(held, allowed, rows, column + 1, tally);
        }
    }
}

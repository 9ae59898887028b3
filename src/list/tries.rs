//! Sampling by rejection: place queens at random, and start again at the first that fails.
//!
//! A try draws from the same number of choices whatever came before, and fails if it draws one
//! that is not there. So every solution has the same chance. Seeded samples depend on all of this.

use super::nth_bit::nth_bit;
use super::random::Random;
use super::stages::WHOLE;
use crate::board::bits;
use crate::engine::backtrack::Rows;
use crate::run::in_parallel;
use crate::{Problem, Progress, Result};
use std::collections::BTreeSet;

/// The most placements of the first columns to keep in a table.
const MOST_OPENINGS: usize = 1 << 18;
/// The tries that share a stream of random numbers: about a millisecond's.
pub(super) const ROUND: u64 = 1 << 15;
/// The tries whose openings are fetched together, so that their cache misses overlap.
const GROUP: usize = 64;

pub(super) struct Tries {
    /// The most constrained first, so that a try fails early.
    columns: Vec<Column>,
    /// How many of those the openings fill.
    opened: usize,
    /// Every safe placement on them, and apart from that its rows, which few tries need.
    openings: Vec<Held>,
    opening_rows: Vec<Rows>,
}

struct Column {
    index: usize,
    allowed: u64,
    /// No placement on the earlier columns leaves it more safe rows than this.
    choices: u64,
}

/// The lines that hold a queen.
#[derive(Clone, Copy, Default)]
struct Held {
    rows: u64,
    falling: u64,
    rising: u64,
}

impl Held {
    #[inline(always)]
    fn safe(self, column: &Column) -> u64 {
        let diagonals = self.falling >> column.index | self.rising >> (31 - column.index);
        column.allowed & !(self.rows | diagonals)
    }

    #[inline(always)]
    fn place(self, column: &Column, row: usize) -> Self {
        Self {
            rows: self.rows | 1 << row,
            falling: self.falling | 1 << (row + column.index),
            rising: self.rising | 1 << (row + 31 - column.index),
        }
    }
}

impl Tries {
    pub fn new(problem: &Problem) -> Self {
        let mut tries = Self::from_empty_board(problem);
        while let Some(next) = tries.columns.get(tries.opened)
            && tries.openings.len() * next.choices as usize <= MOST_OPENINGS
        {
            tries.open_next_column();
        }
        tries
    }

    /// Tries whose only opening has no queen.
    pub fn from_empty_board(problem: &Problem) -> Self {
        let size = problem.size();
        let mut order: Vec<_> = problem.allowed_rows().into_iter().enumerate().collect();
        order.sort_by_key(|&(index, rows)| (rows.count_ones(), (2 * index).abs_diff(size - 1)));
        let columns = order.into_iter().enumerate().map(|(filled, (index, allowed))| {
            let choices = allowed.count_ones().min((size - filled) as u32).max(1).into();
            Column { index, allowed, choices }
        });
        Self {
            columns: columns.collect(),
            opened: 0,
            openings: vec![Held::default()],
            opening_rows: vec![Rows::default()],
        }
    }

    /// Adds a queen to each opening, in every safe way.
    pub fn open_next_column(&mut self) {
        let column = &self.columns[self.opened];
        let openings = std::mem::take(&mut self.openings);
        for (held, mut rows) in openings.into_iter().zip(std::mem::take(&mut self.opening_rows)) {
            for row in bits(held.safe(column)) {
                rows[column.index] = row as u8;
                self.openings.push(held.place(column, row));
                self.opening_rows.push(rows);
            }
        }
        self.opened += 1;
        if let Some(next) = self.columns.get_mut(self.opened) {
            let choices = self.openings.iter().map(|held| held.safe(next).count_ones());
            next.choices = choices.fold(1, u32::max).into();
        }
    }

    /// A try gives any one solution once in this many times.
    pub fn outcomes(&self) -> f64 {
        let later = self.columns[self.opened..].iter();
        later.fold(self.openings.len() as f64, |product, column| product * column.choices as f64)
    }

    /// The first `wanted` different solutions of the tries in order, if `most_rounds` rounds give
    /// so many. A solution is expected every `rounds_each` rounds, which sets the progress.
    pub fn draw(
        &self,
        wanted: u128,
        seed: u64,
        most_rounds: u64,
        rounds_each: f64,
        progress: &Progress,
    ) -> Result<Option<Vec<Rows>>> {
        let mut found = BTreeSet::new();
        let mut done = 0;
        progress.begin(0, WHOLE);
        while (found.len() as u128) < wanted {
            if done == most_rounds || self.openings.is_empty() {
                return Ok(None);
            }
            let end =
                most_rounds.min(done + (done + 1).min(32) * rayon::current_num_threads() as u64);
            let rounds =
                in_parallel((end - done) as usize, |index| self.round(seed, done + index as u64));
            for rows in rounds.into_iter().flatten() {
                if (found.len() as u128) < wanted {
                    found.insert(rows);
                }
            }
            done = end;
            progress.check()?;
            // Tries have no memory, so what is left depends only on the solutions still missing.
            // The expected pace counts as four that were found.
            let pace = (done as f64 + 4.0 * rounds_each) / (found.len() + 4) as f64;
            let left = (wanted - found.len() as u128) as f64 * pace;
            progress.reach((done as f64 / (done as f64 + left) * WHOLE as f64) as u64);
        }
        Ok(Some(found.into_iter().collect()))
    }

    fn round(&self, seed: u64, round: u64) -> Vec<Rows> {
        let mut random = Random::new(seed, round);
        let mut found = Vec::new();
        for _ in 0..ROUND / GROUP as u64 {
            let openings = [(); GROUP].map(|()| random.below(self.openings.len() as u64) as usize);
            let fetched = openings.map(|opening| self.openings[opening]);
            for (&opening, &held) in openings.iter().zip(&fetched) {
                if let Some(rows) = self.attempt(opening, held, &mut random) {
                    found.push(rows);
                }
            }
        }
        found
    }

    /// Goes on from an opening, which holds the lines `held`.
    #[inline(always)]
    fn attempt(&self, opening: usize, mut held: Held, random: &mut Random) -> Option<Rows> {
        let mut rows = Rows::default();
        for column in &self.columns[self.opened..] {
            let choice = random.below(column.choices) as u32;
            let row = nth_bit(held.safe(column) as u32, choice)?;
            rows[column.index] = row as u8;
            held = held.place(column, row);
        }
        rows.iter_mut().zip(self.opening_rows[opening]).for_each(|(row, first)| *row |= first);
        Some(rows)
    }
}

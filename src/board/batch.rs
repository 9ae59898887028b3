//! Many solutions of one size, as bytes.

use crate::Solution;
use std::ops::Range;

/// A stretch of a list, with a byte for each queen: the form that fills an array fastest.
///
/// ```
/// # use queens::{List, Options, Problem};
/// let mut values = Vec::new();
/// for batch in List::default().batches(&Problem::new(4)?, &Options::default())? {
///     values.extend_from_slice(batch?.values());
/// }
/// assert_eq!(values, [1, 3, 0, 2, 2, 0, 3, 1]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    size: usize,
    values: Vec<u8>,
    orbits: Vec<u8>,
}

impl Batch {
    /// The number of solutions.
    pub fn len(&self) -> usize {
        self.values.len() / self.size
    }

    /// Whether there is no solution.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// N, the number of values that each solution has.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The solutions end to end, in ascending order. Each is the row of each column's queen, from 0.
    /// In a list [by row](crate::format::Style::by_row) it is the column of each row's, from the top.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// In a list of classes, the size of each solution's class. Otherwise it is empty.
    pub fn orbits(&self) -> &[u8] {
        &self.orbits
    }

    pub(crate) fn new(size: usize) -> Self {
        Self::of_values(size, Vec::new())
    }

    pub(crate) fn of_values(size: usize, values: Vec<u8>) -> Self {
        Self { size, values, orbits: Vec::new() }
    }

    /// Adds a solution. Either all have an orbit, or none has.
    pub(crate) fn push(&mut self, values: &[u8], orbit: Option<u8>) {
        self.values.extend_from_slice(values);
        self.orbits.extend(orbit);
    }

    /// The values of one solution, and its orbit.
    pub(crate) fn get(&self, index: usize) -> (&[u8], Option<u8>) {
        (&self.values[index * self.size..][..self.size], self.orbits.get(index).copied())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[u8], Option<u8>)> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each solution, with its orbit. With `by_row`, the values are columns from the top row down.
    pub(crate) fn solutions(&self, by_row: bool) -> impl Iterator<Item = (Solution, Option<u8>)> {
        self.iter().map(move |(values, orbit)| (solution(values, by_row), orbit))
    }

    /// A copy of some of the solutions.
    pub(crate) fn part(&self, range: Range<usize>) -> Self {
        let values = self.values[range.start * self.size..range.end * self.size].to_vec();
        let orbits = self.orbits.get(range).unwrap_or_default().to_vec();
        Self { size: self.size, values, orbits }
    }

    /// The first values, as far as all the solutions have the same.
    pub(crate) fn shared_start(&self) -> &[u8] {
        let mut solutions = self.values.chunks(self.size);
        let first = solutions.next().unwrap_or_default();
        // They are in order, so what the first and the last share, all do.
        let last = solutions.next_back().unwrap_or(first);
        &first[..first.iter().zip(last).take_while(|(ours, theirs)| ours == theirs).count()]
    }
}

fn solution(values: &[u8], by_row: bool) -> Solution {
    let mut rows: Vec<_> = values.iter().map(|&row| usize::from(row)).collect();
    if by_row {
        for (row, &column) in values.iter().rev().enumerate() {
            rows[usize::from(column)] = row;
        }
    }
    Solution::unchecked(rows)
}

//! Which tasks a run does, and in what order.

use crate::{Error, Result};
use std::{fmt, str::FromStr};

/// One of several disjoint parts of a count, of about equal cost. It parses and prints as `I/M`.
///
/// ```
/// # use queens::Shard;
/// let shard: Shard = "3/16".parse()?;
/// assert_eq!((shard.index(), shard.count()), (3, 16));
/// assert!(Shard::new(16, 16).is_err());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// The only part of one: the whole count.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Part `index` of `count`, from 0.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if index >= count {
            let message = format!("a shard I/M needs 0 ≤ I < M, which {index}/{count} is not");
            return Err(Error::Invalid(message));
        }
        Ok(Self { index, count })
    }

    /// Which part this is, from 0.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> u64 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(Error::Invalid(format!("{text:?} is not a shard: give I/M, such as 0/16"))),
        }
    }
}

/// The tasks of a shard in the order that they start. Checkpoints store steps of this order.
///
/// Neighbouring tasks cost about the same, so a shard takes every Mth, and a run strides through
/// those by the golden ratio: any stretch of it is then a fair sample, and the time left is right.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    shard: Shard,
    pub steps: u64,
    stride: u64,
}

impl Schedule {
    pub fn new(tasks: u64, shard: Shard) -> Self {
        let steps = tasks.saturating_sub(shard.index).div_ceil(shard.count);
        let mut stride = ((u128::from(steps) * 0x9e37_79b9_7f4a_7c15) >> 64) as u64;
        while greatest_common_divisor(stride, steps) != 1 {
            stride += 1;
        }
        Self { shard, steps, stride }
    }

    pub fn task(&self, step: u64) -> u64 {
        let position = u128::from(step) * u128::from(self.stride) % u128::from(self.steps);
        self.shard.index + position as u64 * self.shard.count
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_task_once() {
        for (tasks, count) in (0..70).flat_map(|tasks| (1..12).map(move |count| (tasks, count))) {
            let schedules = (0..count).map(|index| Schedule::new(tasks, Shard { index, count }));
            let mut seen: Vec<_> = schedules
                .flat_map(|schedule| (0..schedule.steps).map(move |step| schedule.task(step)))
                .collect();
            seen.sort_unstable();
            assert_eq!(seen, (0..tasks).collect::<Vec<_>>());
        }
    }
}

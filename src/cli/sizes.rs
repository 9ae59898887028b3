//! A range of sizes, and working through it under one progress bar.

use super::common::{Common, parse_size, split_range};
use anyhow::{Result, bail};
use queens::{Options, Problem, Progress};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Sizes {
    One(usize),
    Range(usize, usize),
}

pub fn parse_sizes(text: &str) -> Result<Sizes> {
    let Some((first, last)) = split_range(text) else {
        return parse_size(text).map(Sizes::One);
    };
    match (parse_size(first)?, parse_size(last)?) {
        (first, last) if first <= last => Ok(Sizes::Range(first, last)),
        (first, last) => bail!("a range goes upwards, as in {last}..{first}"),
    }
}

/// The same work on each of some problems, which are in the order of their sizes.
pub struct Sweep<'a> {
    /// What the bar calls the work.
    pub verb: &'static str,
    pub problems: &'a [Problem],
    /// How many times as long the work takes at each size as at the size before.
    pub growth_of_time: f64,
}

impl Sweep<'_> {
    /// Gives `report` each result of `work` as soon as it is known, with the time that it took.
    pub fn run<T>(
        &self,
        options: &Options,
        common: &Common,
        work: impl Fn(&Problem, &Options) -> Result<T>,
        mut report: impl FnMut(T, Duration) -> Result<()>,
    ) -> Result<()> {
        let meter = common.meter(self.label(), &Progress::default());
        let timed = |index: usize| -> Result<_> {
            let mut options = options.clone();
            options.progress = Progress::default();
            meter.show_part(&options.progress, self.share(index)..self.share(index + 1));
            let started = Instant::now();
            let result = work(&self.problems[index], &options)?;
            Ok((result, started.elapsed()))
        };
        let last = self.problems.len() - 1;
        for index in 0..last {
            let (result, time) = timed(index)?;
            report(result, time)?;
        }
        // The last result takes the place of the bar.
        let (result, time) = timed(last)?;
        meter.finish();
        report(result, time)
    }

    fn label(&self) -> String {
        match self.problems {
            [first, .., last] => format!("{} {}..{}", self.verb, first.size(), last.size()),
            _ => format!("{} {}", self.verb, self.problems[0].size()),
        }
    }

    /// The share of all the time that so many of the first `problems` take.
    fn share(&self, problems: usize) -> f64 {
        let time_of = |problems: usize| {
            (0..problems as i32).fold(0.0, |sum, index| sum + self.growth_of_time.powi(index))
        };
        time_of(problems) / time_of(self.problems.len())
    }
}

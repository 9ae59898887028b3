//! Drawing a sample, by tries or by ranks. Seeded samples depend on which it is, so that choice and
//! the drawing of ranks must never change.

use super::WHOLE;
use super::errand::{Errand, Span};
use super::random::Random;
use super::ranks::Picker;
use super::request::List;
use super::tries::{MOST_OPENINGS, ROUND, Tries};
use crate::backtrack::Rows;
use crate::board::Forecast;
use crate::{Error, Options, Phrase, Problem, Progress, Result};
use std::collections::BTreeSet;

/// Sampling by ranks takes about as long as one try for this many solutions of the problem.
const SOLUTIONS_PER_TRY: f64 = 8.0;
/// Tries give way to ranks after this many times their expected number, or more.
const PATIENCE: f64 = 3.0;
/// The stream of random numbers that no round of tries has.
const RANK_STREAM: u64 = u64::MAX;
/// About what a drawn solution takes, as a rank, as rows and on its way out.
const BYTES_EACH: u128 = 100;

/// Solutions in ascending order, with their orbits if they stand for classes.
pub(super) type Drawn = Vec<(Rows, Option<u8>)>;

/// `wanted` different rows of a list, or `None` if it has no more than that.
pub(super) fn draw(
    problem: &Problem,
    list: &List,
    wanted: u128,
    options: &Options,
) -> Result<Option<Drawn>> {
    let forecast = Forecast::of(problem).solutions;
    // An empty board's forecast is good enough to refuse by, without waiting for its count.
    if !problem.is_puzzle() && 64.0 * (wanted as f64) < forecast {
        check_memory(wanted, options)?;
    }
    let drawn = match wanted {
        0 => Some(Vec::new()),
        _ if list.fundamental => None,
        _ => by_tries(problem, forecast, wanted, list.seed, options)?,
    };
    // Whether the tries succeed does not depend on which solutions they find, so both ways together
    // are as fair as each.
    let drawn = match drawn {
        None => by_ranks(problem, list, wanted, options)?,
        drawn => drawn,
    };
    options.progress.begin(WHOLE, WHOLE);
    Ok(drawn)
}

/// `None` if ranks promise to be quicker, or if the problem has far fewer solutions than forecast.
fn by_tries(
    problem: &Problem,
    forecast: f64,
    wanted: u128,
    seed: u64,
    options: &Options,
) -> Result<Option<Drawn>> {
    let affordable_rounds = forecast / SOLUTIONS_PER_TRY / ROUND as f64;
    if affordable_rounds < 1.0 {
        return Ok(None);
    }
    let tries = Tries::new(problem, MOST_OPENINGS, ROUND);
    let rounds_each = tries.outcomes() / forecast / ROUND as f64;
    if wanted as f64 * rounds_each > affordable_rounds {
        return Ok(None);
    }
    let most_rounds = (PATIENCE * affordable_rounds) as u64;
    let found = tries.draw(wanted, seed, most_rounds, rounds_each, &options.progress)?;
    Ok(found.map(|found| found.into_iter().map(|rows| (rows, None)).collect()))
}

pub(super) fn by_ranks(
    problem: &Problem,
    list: &List,
    wanted: u128,
    options: &Options,
) -> Result<Option<Drawn>> {
    let List { fundamental, seed, short_walk, .. } = *list;
    // Symmetry makes an empty board's total a smaller part of the work.
    let [counting, picking] = Span::WHOLE.split(if problem.is_puzzle() { 0.25 } else { 0.03 });
    Errand::run(options, |errand| {
        let total = errand.count(problem, fundamental, counting)?;
        if total <= wanted {
            return Ok(None);
        }
        check_memory(wanted, options)?;
        let ranks = &draw_ranks(wanted, total, seed, &options.progress)?;
        let mut picker = Picker { errand, fundamental, short_walk, ranks, picked: Vec::new() };
        picker.pick(problem, 0, [0, total], picking)?;
        Ok(Some(picker.picked))
    })
}

/// `wanted` different numbers below `total`, in ascending order, by Floyd's method.
fn draw_ranks(wanted: u128, total: u128, seed: u64, progress: &Progress) -> Result<Vec<u128>> {
    let mut random = Random::new(seed, RANK_STREAM);
    let mut ranks = BTreeSet::new();
    for most in total - wanted..total {
        progress.check()?;
        if !ranks.insert(random.up_to(most)) {
            ranks.insert(most);
        }
    }
    Ok(ranks.into_iter().collect())
}

fn check_memory(wanted: u128, options: &Options) -> Result<()> {
    let most = u128::from(options.memory) / BYTES_EACH;
    if wanted > most {
        return Err(Error::Limit(format!(
            "{} {wanted} is more than the {most} solutions that the memory limit holds; \
             draw fewer, or raise {}",
            Phrase::SampleOf,
            Phrase::Memory
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_stops_the_drawing_of_ranks() {
        let progress = Progress::default();
        assert_eq!(draw_ranks(5, 9, 1, &progress).unwrap().len(), 5);
        progress.cancel();
        assert!(matches!(draw_ranks(5, 9, 1, &progress), Err(Error::Cancelled)));
    }
}

//! Drawing a sample, by tries or by ranks. Seeded samples depend on which it is, so that choice and
//! the drawing of ranks must never change.

use super::random::Random;
use super::ranks;
use super::stages::WHOLE;
use super::stages::{Span, Stages};
use super::tries::{ROUND, Tries};
use crate::board::Forecast;
use crate::error::MemoryUse;
use crate::{Batch, Options, Problem, Progress, Result};
use std::collections::BTreeSet;

/// Sampling by ranks takes about as long as one try for this many solutions of the problem.
const SOLUTIONS_PER_TRY: f64 = 8.0;
/// Tries give way to ranks after this many times their expected number, or more.
const PATIENCE: f64 = 3.0;
/// The stream of random numbers that no round of tries has.
const RANK_STREAM: u64 = u64::MAX;
/// About what a drawn solution takes, as a rank, as rows and on its way out.
const BYTES_EACH: u128 = 100;

/// What decides a sample.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub wanted: u128,
    pub fundamental: bool,
    pub seed: u64,
}

/// `wanted` different rows of a list, or `None` if it has no more than that.
pub(super) fn draw(problem: &Problem, draw: Draw, options: &Options) -> Result<Option<Batch>> {
    let Draw { wanted, fundamental, seed } = draw;
    if let Err(refusal) = check_memory(wanted, options) {
        // Only the whole list can be given, since that is never held.
        let has_more = problem.is_clearly_longer(wanted, fundamental, options)?
            || Stages::begin(options)?.count(problem, fundamental, Span::WHOLE)? > wanted;
        return if has_more { Err(refusal) } else { Ok(None) };
    }
    let forecast = Forecast::of(problem).solutions;
    let drawn = match wanted {
        0 => Some(Batch::new(problem.size())),
        _ if fundamental => None,
        _ => by_tries(problem, forecast, wanted, seed, options)?,
    };
    // Whether the tries succeed does not depend on which solutions they find, so both ways together
    // are as fair as each.
    let drawn = match drawn {
        None => by_ranks(problem, draw, options)?,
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
) -> Result<Option<Batch>> {
    let affordable_rounds = forecast / SOLUTIONS_PER_TRY / ROUND as f64;
    if affordable_rounds < 1.0 {
        return Ok(None);
    }
    let tries = Tries::new(problem);
    let rounds_each = tries.outcomes() / forecast / ROUND as f64;
    if wanted as f64 * rounds_each > affordable_rounds {
        return Ok(None);
    }
    let most_rounds = (PATIENCE * affordable_rounds) as u64;
    let found = tries.draw(wanted, seed, most_rounds, rounds_each, &options.progress)?;
    let size = problem.size();
    let values = found.map(|found| found.iter().flat_map(|rows| &rows[..size]).copied().collect());
    Ok(values.map(|values| Batch::of_values(size, values)))
}

pub(super) fn by_ranks(problem: &Problem, draw: Draw, options: &Options) -> Result<Option<Batch>> {
    let Draw { wanted, fundamental, seed } = draw;
    // Symmetry makes an empty board's total a smaller part of the work.
    let [counting, picking] = Span::WHOLE.split(if problem.is_puzzle() { 0.25 } else { 0.03 });
    let stages = &Stages::begin(options)?;
    let total = stages.count(problem, fundamental, counting)?;
    if total <= wanted {
        return Ok(None);
    }
    let ranks = &draw_ranks(wanted, total, seed, &options.progress)?;
    ranks::pick(problem, fundamental, ranks, total, stages, picking).map(Some)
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
    let needed = wanted.saturating_mul(BYTES_EACH).try_into().unwrap_or(u64::MAX);
    options.check_memory(MemoryUse::Sample, needed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn cancelling_stops_the_drawing_of_ranks() {
        let progress = Progress::default();
        assert_eq!(draw_ranks(5, 9, 1, &progress).unwrap().len(), 5);
        progress.cancel();
        assert!(matches!(draw_ranks(5, 9, 1, &progress), Err(Error::Cancelled)));
    }
}

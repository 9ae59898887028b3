//! How long a list is, or that it is too long, without making it.

use super::descents::estimate_if_over;
use crate::board::Forecast;
use crate::{Engine, Error, Options, Problem, Result};

/// A problem with a smaller forecast is counted in less time than an estimate takes.
const FEWEST_NODES_TO_ESTIMATE: f64 = 1e8;
/// One descent for so many nodes of the search takes a small share of the search's time.
const NODES_PER_DESCENT: f64 = 1e4;
/// So many descents take a few tenths of a second at the largest size.
const QUICK_DESCENTS: u64 = 1 << 17;
/// A list whose forecast is this many times shorter than a length is not worth a closer look.
const FORECAST_DOUBT: f64 = 100.0;

impl Problem {
    /// The number of solutions or of classes, for work that offers no choice of engine. Where the
    /// tables would pass the memory limit it takes the backtracker, which has none.
    pub(crate) fn list_length(&self, fundamental: bool, options: &Options) -> Result<u128> {
        let count = if fundamental { Self::classes_with } else { Self::count_with };
        match count(self, options) {
            Err(Error::Memory { .. }) => {
                count(self, &Options { engine: Engine::Backtrack, ..options.clone() })
            }
            counted => counted,
        }
    }

    /// That number, unless it is more than `most`. One that is clearly more is not counted, which
    /// could take years.
    pub(crate) fn list_length_within(
        &self,
        most: u128,
        fundamental: bool,
        options: &Options,
    ) -> Result<Option<u128>> {
        if self.is_clearly_longer(most, fundamental, options)? {
            return Ok(None);
        }
        Ok(Some(self.list_length_unwatched(fundamental, options)?).filter(|&length| length <= most))
    }

    /// Whether an estimate leaves no doubt that the list has more than `most` rows. One that is
    /// quick to count gets no estimate.
    pub(crate) fn is_clearly_longer(
        &self,
        most: u128,
        fundamental: bool,
        options: &Options,
    ) -> Result<bool> {
        self.check_searchable()?;
        let nodes = Forecast::of(self).nodes;
        if nodes < FEWEST_NODES_TO_ESTIMATE || self.is_refuted(&options.progress) {
            return Ok(false);
        }
        let descents = (nodes / NODES_PER_DESCENT) as u64;
        Ok(estimate_if_over(self, fundamental, most as f64, descents, &options.progress)?.is_some())
    }

    /// About how many rows the list has, if a fraction of a second shows that they are more than
    /// `most`. That takes a small share of the time that listing them would.
    pub(crate) fn list_length_if_over(
        &self,
        most: u128,
        fundamental: bool,
        options: &Options,
    ) -> Result<Option<f64>> {
        self.check_searchable()?;
        let Forecast { nodes, solutions } = Forecast::of(self);
        if solutions * FORECAST_DOUBT < most as f64 {
            return Ok(None);
        }
        if nodes < FEWEST_NODES_TO_ESTIMATE {
            let length = self.list_length_unwatched(fundamental, options)?;
            return Ok((length > most).then_some(length as f64));
        }
        let descents = QUICK_DESCENTS.min((nodes / NODES_PER_DESCENT) as u64);
        estimate_if_over(self, fundamental, most as f64, descents, &options.progress)
    }

    fn list_length_unwatched(&self, fundamental: bool, options: &Options) -> Result<u128> {
        let unwatched = options.with_progress(options.progress.child());
        self.list_length(fundamental, &Options { engine: Engine::Auto, ..unwatched })
    }
}

//! How long a list is, or that it is too long, without making it.

use super::Count;
use crate::board::Forecast;
use crate::{Engine, Error, Options, Problem, Result};
use std::time::Duration;

/// A problem with a smaller forecast is counted in less time than an estimate takes.
const FEWEST_NODES_TO_ESTIMATE: f64 = 1e9;
/// An estimate from fewer tasks may be far off without its margin showing that.
const FEWEST_TASKS: u64 = 20;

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

    /// That number, unless it is more than `most`. One that is far more is not counted, which could
    /// take years.
    pub(crate) fn list_length_within(
        &self,
        most: u128,
        fundamental: bool,
        options: &Options,
    ) -> Result<Option<u128>> {
        let options =
            &Options { engine: Engine::Auto, ..options.with_progress(options.progress.child()) };
        if self.is_far_longer(most, fundamental, options)? {
            return Ok(None);
        }
        Ok(Some(self.list_length(fundamental, options)?).filter(|&length| length <= most))
    }

    fn is_far_longer(&self, length: u128, fundamental: bool, options: &Options) -> Result<bool> {
        // It builds no tables, and its samples take milliseconds at every size.
        let options = Options { engine: Engine::Backtrack, ..options.clone() };
        let count = Count::new(self, &options)?.fundamental(fundamental);
        if Forecast::of(self).nodes < FEWEST_NODES_TO_ESTIMATE {
            return Ok(false);
        }
        let mut duration = Duration::from_millis(10);
        loop {
            let estimate = count.estimate(duration)?;
            let rows = estimate.fundamental.unwrap_or(estimate.total);
            let margin = estimate.fundamental_margin.unwrap_or(estimate.total_margin);
            let is_sound = estimate.sampled_tasks >= FEWEST_TASKS;
            if is_sound && rows - margin > 2.0 * length as f64 {
                return Ok(true);
            }
            let is_quick_to_count = estimate.wall_seconds < 10.0 * duration.as_secs_f64();
            if is_quick_to_count || (is_sound && margin < rows / 2.0) {
                return Ok(false);
            }
            duration *= 2;
        }
    }
}

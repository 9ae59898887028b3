//! The counts that one copy of a rate finished, and when. Times are seconds from the point's start.

use super::timing::Run;

#[derive(Default)]
pub(super) struct Laps {
    pub finished: u64,
    /// When the last of them ended.
    time: f64,
    /// How many counts fell in each second. One that spans two is shared between them by its time.
    by_second: Vec<f64>,
    /// When the next one was cut off.
    whole_time: f64,
    /// The copy's processor time until then.
    processor: f64,
    /// The different answers that they gave.
    pub totals: Vec<u128>,
}

impl Laps {
    /// Notes a count that gave `total`, and ended at `time`.
    pub fn finish(&mut self, total: u128, time: f64) {
        if !self.totals.contains(&total) {
            self.totals.push(total);
        }
        self.spread(1.0, time);
        self.time = time;
        self.finished += 1;
    }

    /// Notes that the count under way was cut off at `whole_time`.
    pub fn stop(&mut self, whole_time: f64, processor: f64) {
        (self.whole_time, self.processor) = (whole_time, processor);
        // Without its share of that count, the last second would look like a machine that slows down.
        if self.finished > 0 {
            self.spread(((whole_time - self.time) / self.mean_seconds()).min(1.0), whole_time);
        }
    }

    /// Shares so much of a count among the seconds from the end of the last one until `end`.
    fn spread(&mut self, counts: f64, end: f64) {
        let start = self.time;
        self.by_second.resize(end as usize + 1, 0.0);
        for second in start as usize..=end as usize {
            let overlap = end.min(second as f64 + 1.0) - start.max(second as f64);
            let share = if end > start { overlap / (end - start) } else { 1.0 };
            self.by_second[second] += counts * share;
        }
    }

    /// The count that was cut off adds neither work nor time, so how far it got does not matter.
    /// The exception is a copy that stalled in it, whose mean would be higher had it just finished.
    fn mean_seconds(&self) -> f64 {
        let finished = self.finished as f64;
        (self.time / finished).max(self.whole_time / (finished + 1.0))
    }

    /// The copy as a run. It must have finished a count.
    pub fn as_run(&self) -> Run {
        let [work, processor] =
            [self.whole_time, self.processor].map(|sum| sum / self.finished as f64);
        Run { seconds: self.mean_seconds(), work, processor, repeats: self.finished }
    }
}

/// The counts of all `copies` in each whole second before the first of them stopped.
pub(super) fn counts_by_second(copies: &[Laps]) -> Vec<f64> {
    let seconds = copies.iter().map(|laps| laps.whole_time as usize).min().unwrap_or(0);
    (0..seconds).map(|second| copies.iter().map(|laps| laps.by_second[second]).sum()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn laps(ends: &[f64], whole_time: f64) -> Laps {
        let mut laps = Laps::default();
        ends.iter().for_each(|&end| laps.finish(92, end));
        laps.stop(whole_time, whole_time);
        laps
    }

    #[test]
    fn the_count_that_is_cut_off_matters_only_if_it_stalled() {
        for (whole_time, mean) in [(8.0, 2.0), (9.0, 2.0), (10.0, 2.0), (20.0, 4.0)] {
            assert_eq!(laps(&[2.0, 4.0, 6.0, 8.0], whole_time).as_run().seconds, mean);
        }
    }

    #[test]
    fn a_steady_copy_scores_the_same_in_every_second() {
        assert_eq!(counts_by_second(&[laps(&[2.0, 4.0], 5.5)]), [0.5; 5]);
        assert_eq!(counts_by_second(&[laps(&[0.5, 1.0, 1.5, 2.0], 2.25)]), [2.0; 2]);
    }

    #[test]
    fn a_copy_that_slows_down_shows_in_the_sum() {
        let throttled = laps(&[0.25, 0.5, 0.75, 1.0, 1.5, 2.5, 3.5], 3.5);
        let steady = laps(&[1.0, 2.0, 3.0, 4.0], 4.0);
        assert_eq!(counts_by_second(&[throttled, steady]), [5.0, 2.5, 2.0]);
    }
}

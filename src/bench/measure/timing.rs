//! The figures of one number of threads, from the times of its runs.

use crate::bench::{Mode, Point};

/// One run, or in [`Mode::Rate`] one copy. Its times are in seconds, and are those of one count.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub seconds: f64,
    /// What the threads spent in the work, together.
    pub work: f64,
    /// The processor time in that.
    pub processor: f64,
    pub repeats: u64,
}

/// A number of threads, and what was measured on them.
#[derive(Default)]
pub(super) struct Timing {
    pub threads: usize,
    pub runs: Vec<Run>,
    pub pinned_cpus: Option<Vec<usize>>,
    /// In [`Mode::Rate`], the counts that all copies did in each whole second.
    pub counts_by_second: Option<Vec<f64>>,
}

/// How fast the threads of a timing were, and where their time went.
struct Pace {
    counts_per_second: f64,
    busy: f64,
    cpu_share: f64,
    /// The processor time of one count.
    processor: f64,
}

impl Timing {
    fn sorted(&self) -> Vec<Run> {
        let mut runs = self.runs.clone();
        runs.sort_by(|left, right| left.seconds.total_cmp(&right.seconds));
        runs
    }

    /// The middle run, or the mean of the two in the middle.
    fn median(&self) -> Run {
        let sorted = self.sorted();
        let (lower, upper) = (sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2]);
        Run {
            seconds: lower.seconds.midpoint(upper.seconds),
            work: lower.work.midpoint(upper.work),
            processor: lower.processor.midpoint(upper.processor),
            repeats: lower.repeats,
        }
    }

    fn pace(&self, mode: Mode) -> Pace {
        let (counts_per_second, Run { seconds, work, processor, .. }) = match mode {
            Mode::Speed => (self.median().seconds.recip(), self.median()),
            Mode::Rate => {
                (self.runs.iter().map(|copy| copy.seconds.recip()).sum(), self.all_copies())
            }
        };
        Pace {
            counts_per_second,
            busy: work / (self.threads as f64 * seconds),
            cpu_share: processor / work,
            processor: processor / seconds / counts_per_second,
        }
    }

    /// The whole point of [`Mode::Rate`] as one run, which lasts until the last copy stops.
    fn all_copies(&self) -> Run {
        let mut whole = Run { seconds: 0.0, work: 0.0, processor: 0.0, repeats: 1 };
        for copy in &self.runs {
            let repeats = copy.repeats as f64;
            whole.seconds = whole.seconds.max(copy.work * repeats);
            whole.work += copy.work * repeats;
            whole.processor += copy.processor * repeats;
        }
        whole
    }
}

/// A point for each timing that has a run. Each count finds `total` solutions. What follows from
/// these figures is left to `Report::fill_in_derived`.
pub(super) fn points(mode: Mode, timings: &[Timing], total: u128) -> Vec<Point> {
    let timed = timings.iter().filter(|timing| !timing.runs.is_empty());
    let Some(first) = timed.clone().min_by_key(|timing| timing.threads) else {
        return Vec::new();
    };
    let first_pace = first.pace(mode);
    let scores = |counts: &Vec<f64>| {
        counts.iter().map(|counts| (counts * total as f64).round()).collect::<Vec<_>>()
    };
    let point = |timing: &Timing| {
        let (sorted, median, pace) = (timing.sorted(), timing.median(), timing.pace(mode));
        let speedup = pace.counts_per_second / first_pace.counts_per_second;
        Point {
            threads: timing.threads,
            median_seconds: median.seconds,
            min_seconds: sorted[0].seconds,
            max_seconds: sorted[sorted.len() - 1].seconds,
            speedup,
            efficiency: speedup * first.threads as f64 / timing.threads as f64,
            solutions_per_second: total as f64 * pace.counts_per_second,
            serial_fraction: None,
            seconds: timing.runs.iter().map(|run| run.seconds).collect(),
            busy: Some(pace.busy),
            cpu_share: Some(pace.cpu_share),
            core_speed: Some(first_pace.processor / pace.processor),
            disturbed: None,
            repeats: Some(median.repeats),
            pinned_cpus: timing.pinned_cpus.clone(),
            by_second: timing.counts_by_second.as_ref().map(scores),
        }
    };
    timed.map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run is its seconds, its work and its processor time.
    fn timing(threads: usize, runs: &[[f64; 3]]) -> Timing {
        let run = |&[seconds, work, processor]: &[f64; 3]| Run {
            seconds,
            work,
            processor,
            repeats: (8.0 / seconds).ceil() as u64,
        };
        Timing { threads, runs: runs.iter().map(run).collect(), ..Timing::default() }
    }

    fn timed(threads: usize, seconds: &[f64]) -> Timing {
        timing(threads, &Vec::from_iter(seconds.iter().map(|&seconds| [seconds; 3])))
    }

    #[test]
    fn points_are_relative_to_the_fewest_threads() {
        let points = points(Mode::Speed, &[timed(8, &[3.0, 1.0]), timed(2, &[9.0, 6.0, 5.0])], 60);
        let Point { median_seconds, min_seconds, max_seconds, .. } = points[0];
        assert_eq!((min_seconds, median_seconds, max_seconds), (1.0, 2.0, 3.0));
        assert_eq!((points[0].speedup, points[0].efficiency), (3.0, 0.75));
        assert_eq!((points[1].speedup, points[1].solutions_per_second), (1.0, 10.0));
        assert_eq!(points[0].seconds, [3.0, 1.0]);
    }

    #[test]
    fn the_rates_of_copies_add_up() {
        let point = &points(Mode::Rate, &[timed(1, &[0.5]), timed(3, &[2.0, 0.5, 2.0])], 60)[1];
        assert_eq!((point.min_seconds, point.median_seconds), (0.5, 2.0));
        assert_eq!(
            (point.solutions_per_second, point.speedup, point.efficiency),
            (180.0, 1.5, 0.5)
        );
    }

    #[test]
    fn the_three_factors_come_from_the_median_run() {
        for (median, factors) in [
            ([4.0, 8.0, 8.0], [0.5, 1.0, 1.0]),
            ([8.0, 32.0, 8.0], [1.0, 0.25, 1.0]),
            ([4.0, 16.0, 16.0], [1.0, 1.0, 0.5]),
        ] {
            let shared = timing(4, &[[90.0, 1.0, 1.0], median, [1.0, 4.0, 1.0]]);
            let point = &points(Mode::Speed, &[timed(1, &[8.0]), shared], 1)[1];
            assert_eq!(point.factors(), Some(factors));
            assert_eq!(point.repeats, Some((8.0 / median[0]) as u64));
        }
    }

    #[test]
    fn copies_that_get_half_a_processor_each_are_busy_and_no_slower() {
        let crowded = timing(4, &[[4.0, 4.0, 2.0]; 4]);
        let points = points(Mode::Rate, &[timing(1, &[[2.0; 3]]), crowded], 1);
        assert_eq!((points[1].factors(), points[1].efficiency), (Some([1.0, 0.5, 1.0]), 0.5));
    }

    #[test]
    fn efficiency_is_the_product_of_the_factors_over_that_of_the_first_point() {
        let mut random = fastrand::Rng::with_seed(5);
        for mode in [Mode::Speed, Mode::Rate] {
            let timings = [2, 3, 8, 9].map(|threads| {
                let run = |_| [(); 3].map(|()| 0.1 + random.f64());
                timing(threads, &Vec::from_iter((0..threads).map(run)))
            });
            let points = points(mode, &timings, 1);
            let product = |point: &Point| point.factors().unwrap().iter().product::<f64>();
            for point in &points {
                assert!(
                    (product(point) / product(&points[0]) / point.efficiency - 1.0).abs() < 1e-12
                );
            }
        }
    }
}

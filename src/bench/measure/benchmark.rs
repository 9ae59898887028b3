//! What to time, and on which threads.

use crate::system::machine;
use crate::system::topology::Topology;
use crate::{Engine, Options};

/// A benchmark that is ready to [`run`](Self::run) or to [`rate`](Self::rate).
///
/// ```
/// use queens::{Engine, Options, bench::Benchmark};
///
/// let mut benchmark = Benchmark::new(8, &[Engine::Recursive], &[1, 2], &Options::default());
/// benchmark.task_depths = vec![1, 2];
/// let reports = benchmark.run(1, |_| {})?;
/// assert_eq!((reports[0].tasks, reports[1].tasks), (8, 42));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Benchmark {
    /// The size of the empty board that is counted.
    pub size: usize,
    /// Each gets a report.
    pub engines: Vec<Engine>,
    /// [`Engine::Recursive`] gets a report for each. At first it is the one depth of the options.
    pub task_depths: Vec<usize>,
    /// The numbers of threads. Each is a point of every report.
    pub sweep: Vec<usize>,
    /// Whether to hold each thread on one CPU: separate physical cores first, the fastest kind
    /// first, and their siblings last. Outside Linux the benchmark then fails.
    pub pin: bool,
    /// A name that the reports keep.
    pub label: Option<String>,
    /// The instruction set, the memory limit, and the handle to watch or cancel the work.
    pub options: Options,
}

impl Benchmark {
    /// A benchmark with no label, whose threads are free to move.
    pub fn new(size: usize, engines: &[Engine], sweep: &[usize], options: &Options) -> Self {
        Self {
            size,
            engines: engines.into(),
            task_depths: vec![options.task_depth],
            sweep: sweep.into(),
            pin: false,
            label: None,
            options: options.clone(),
        }
    }
}

/// 1, 2, 4, … and `most` threads, with the number of physical cores if that is fewer.
pub fn default_sweep(most: usize) -> Vec<usize> {
    doublings(most, physical_cores(Topology::here().as_ref()))
}

/// Those among this process's CPUs, or where those are not known, those of the machine.
pub(super) fn physical_cores(topology: Option<&Topology>) -> Option<usize> {
    topology.map(Topology::physical_cores).or_else(machine::physical_cores)
}

fn doublings(most: usize, physical_cores: Option<usize>) -> Vec<usize> {
    let powers = (0..usize::BITS).map(|power| 1 << power);
    let fewer = powers.chain(physical_cores).filter(|threads| (1..most).contains(threads));
    let mut sweep: Vec<_> = fewer.chain([most]).collect();
    sweep.sort_unstable();
    sweep.dedup();
    sweep
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sweep_passes_the_physical_cores_and_ends_at_the_machine() {
        assert_eq!(doublings(1, Some(1)), [1]);
        assert_eq!(doublings(8, Some(4)), [1, 2, 4, 8]);
        assert_eq!(doublings(12, None), [1, 2, 4, 8, 12]);
        assert_eq!(doublings(32, Some(24)), [1, 2, 4, 8, 16, 24, 32]);
        assert_eq!(doublings(6, Some(96)), [1, 2, 4, 6]);
    }
}

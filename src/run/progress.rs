//! The handle through which work is watched and cancelled.

use super::lock;
use crate::{Error, Result};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Watches and cancels a search from any thread. Clones share one state.
///
/// ```
/// # use queens::{Error, Options, Problem};
/// let options = Options::default();
/// let progress = options.progress.clone();
/// std::thread::spawn(move || progress.cancel());
/// let outcome = Problem::new(21)?.count_with(&options);
/// assert!(matches!(outcome, Err(Error::Cancelled)));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress {
    meter: Arc<Meter>,
    cancellation: Arc<Cancellation>,
}

#[derive(Debug, Default)]
struct Meter {
    done: AtomicU64,
    total: AtomicU64,
    /// When the work began, and how much of it an earlier run had done. Workers never lock this.
    start: Mutex<Option<(Instant, u64)>>,
    /// The stage that is under way, and the units that it is worth.
    stage: Mutex<Option<(Arc<Meter>, Range<u64>)>>,
}

impl Meter {
    fn done(&self) -> u64 {
        if let Some((stage, units)) = &*lock(&self.stage) {
            let within = stage.fraction() * (units.end - units.start) as f64;
            self.done.fetch_max(units.start + within as u64, Relaxed);
        }
        self.done.load(Relaxed)
    }

    fn fraction(&self) -> f64 {
        match self.total.load(Relaxed) {
            0 => f64::from(lock(&self.start).is_some()),
            total => (self.done() as f64 / total as f64).min(1.0),
        }
    }
}

#[derive(Debug, Default)]
struct Cancellation {
    is_set: AtomicBool,
    parent: Option<Arc<Cancellation>>,
}

impl Progress {
    /// The share of the work that is done, from 0 to 1. Work restored from a checkpoint counts.
    pub fn fraction(&self) -> f64 {
        self.meter.fraction()
    }

    /// The time that the rest should take at the pace of this run, once there is a pace.
    pub fn time_left(&self) -> Option<Duration> {
        let (started, restored) = (*lock(&self.meter.start))?;
        let done = self.meter.done();
        let left = self.meter.total.load(Relaxed).saturating_sub(done);
        let ratio = left as f64 / done.saturating_sub(restored) as f64;
        Duration::try_from_secs_f64(started.elapsed().as_secs_f64() * ratio).ok()
    }

    /// Stops the work, which then fails with [`Error::Cancelled`]. This cannot be undone.
    pub fn cancel(&self) {
        self.cancellation.is_set.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        let mut lineage =
            std::iter::successors(Some(&*self.cancellation), |child| child.parent.as_deref());
        lineage.any(|cancellation| cancellation.is_set.load(Relaxed))
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// A handle with a meter of its own. Cancelling this one cancels it, but not the reverse.
    pub(crate) fn child(&self) -> Self {
        let parent = Some(self.cancellation.clone());
        let cancellation = Arc::new(Cancellation { parent, ..Cancellation::default() });
        Self { meter: Arc::default(), cancellation }
    }

    /// A [`child`](Self::child) whose whole work shows here as these units, until the next stage.
    pub(crate) fn stage(&self, units: Range<u64>) -> Self {
        let child = self.child();
        self.reach(units.start);
        *lock(&self.meter.stage) = Some((child.meter.clone(), units));
        child
    }

    /// `items`, which a cancellation may cut short, and then the error if it did.
    pub(crate) fn ending_in_cancellation<I: Iterator>(
        &self,
        items: I,
    ) -> impl Iterator<Item = Result<I::Item>> + use<I> {
        let progress = self.clone();
        let cancellation = std::iter::once_with(move || progress.check().err()).flatten();
        items.map(Ok).chain(cancellation.map(Err))
    }

    /// Starts `total` units of work, of which an earlier run did `restored`.
    pub(crate) fn begin(&self, restored: u64, total: u64) {
        *lock(&self.meter.stage) = None;
        let mut start = lock(&self.meter.start);
        *start = Some((Instant::now(), restored));
        self.meter.done.store(restored, Relaxed);
        self.meter.total.store(total, Relaxed);
    }

    pub(crate) fn reach(&self, units: u64) {
        self.meter.done.fetch_max(units, Relaxed);
    }

    pub(crate) fn advance(&self, units: u64) {
        self.meter.done.fetch_add(units, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_fills_its_units_and_never_goes_back() {
        let whole = Progress::default();
        whole.begin(0, 100);
        let stage = whole.stage(20..60);
        assert_eq!(whole.fraction(), 0.2);
        stage.begin(5, 10);
        assert_eq!(whole.fraction(), 0.4);
        stage.begin(0, 10);
        assert_eq!(whole.fraction(), 0.4);
    }

    #[test]
    fn cancellation_passes_down_and_not_up() {
        let parent = Progress::default();
        let [first, second] = [parent.child(), parent.child().child()];
        first.cancel();
        assert!(!parent.is_cancelled() && !second.is_cancelled());
        parent.cancel();
        assert!(second.is_cancelled());
    }
}

//! The handle through which work is watched and cancelled.

use super::lock;
use crate::{Error, Result};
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
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
    /// When the work began, and how much of it an earlier run had done. Workers never lock this.
    start: Mutex<Option<(Instant, u64)>>,
}

impl Progress {
    /// The share of the work that is done, from 0 to 1. Work restored from a checkpoint counts.
    pub fn fraction(&self) -> f64 {
        match self.0.total.load(Relaxed) {
            0 => f64::from(lock(&self.0.start).is_some()),
            total => (self.0.done.load(Relaxed) as f64 / total as f64).min(1.0),
        }
    }

    /// The time that the rest should take at the pace of this run, once there is a pace.
    pub fn time_left(&self) -> Option<Duration> {
        let (started, restored) = (*lock(&self.0.start))?;
        let done = self.0.done.load(Relaxed);
        let left = self.0.total.load(Relaxed).saturating_sub(done);
        let ratio = left as f64 / done.saturating_sub(restored) as f64;
        Duration::try_from_secs_f64(started.elapsed().as_secs_f64() * ratio).ok()
    }

    /// Stops the work, which then fails with [`Error::Cancelled`]. This cannot be undone.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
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
        let mut start = lock(&self.0.start);
        *start = Some((Instant::now(), restored));
        self.0.done.store(restored, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    pub(crate) fn reach(&self, units: u64) {
        self.0.done.fetch_max(units, Relaxed);
    }

    pub(crate) fn advance(&self, units: u64) {
        self.0.done.fetch_add(units, Relaxed);
    }
}

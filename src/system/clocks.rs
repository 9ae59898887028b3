//! Telling the time that a thread ran from the time that it waited for a processor.

use cpu_time::ThreadTime;
use std::time::{Duration, Instant};

/// Windows moves a thread's clock in steps of this many seconds, so a shorter wait means nothing.
const CLOCK_STEP: f64 = if cfg!(windows) { 1.0 / 64.0 } else { 0.0 };

/// The wall clock, and the clock that moves only while the calling thread runs.
///
/// Reading the second is a system call, and a system call is a likely place to lose the processor.
/// So both methods keep that call within the stretch of wall time that they measure.
#[derive(Clone, Copy)]
pub(crate) struct Clocks {
    pub wall: Instant,
    processor: Duration,
}

impl Clocks {
    /// The start of a stretch of this thread's work, which began or was due at `wall`.
    pub fn start(wall: Instant) -> Self {
        Self { wall, processor: ThreadTime::now().as_duration() }
    }

    /// Ends the stretch and starts the next. Gives the seconds of it in which this thread did not run.
    pub fn lap(&mut self) -> f64 {
        let processor = ThreadTime::now().as_duration();
        let earlier = std::mem::replace(self, Self { wall: Instant::now(), processor });
        let ran = processor.saturating_sub(earlier.processor);
        (self.wall - earlier.wall).as_secs_f64() - ran.as_secs_f64()
    }
}

/// The processor time in so many seconds of a thread's `work`, whose laps add up to `waited`.
pub(crate) fn processor_seconds(work: f64, waited: f64) -> f64 {
    /// Work that was done took some time, however coarse the clock. This keeps ratios finite.
    const LEAST_SHARE: f64 = 1e-6;
    (work - waited + CLOCK_STEP).clamp(work * LEAST_SHARE, work)
}

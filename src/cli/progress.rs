//! The progress bar on a terminal, and progress lines in a log.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use queens::Progress;
use std::cell::Cell;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const BAR_DELAY: Duration = Duration::from_millis(500);
const BAR_TICK: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;
/// Log lines come at doubling intervals between these.
const LOG_INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

thread_local! {
    /// Whether this thread has put the bar aside, and so holds indicatif's lock.
    static IS_ABOVE_BAR: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum When {
    Auto,
    Always,
    Never,
}

/// Shows progress from a thread of its own, so that it ticks during long tasks. Dropping it clears
/// the bar.
pub struct Meter {
    part: Arc<Mutex<Part>>,
    display: Option<(Sender<()>, JoinHandle<()>)>,
}

/// The work that is under way, and the stretch of the whole, from 0 to 1, that it is worth.
#[derive(Clone)]
struct Part {
    progress: Progress,
    share: Range<f64>,
}

const WHOLE: Range<f64> = 0.0..1.0;

impl Meter {
    pub fn start(when: When, label: String, progress: &Progress) -> Self {
        let part = Arc::new(Mutex::new(Part { progress: progress.clone(), share: WHOLE }));
        let terminal = !ProgressDrawTarget::stderr().is_hidden();
        if when == When::Never || (when == When::Auto && !terminal) {
            return Self { part, display: None };
        }
        let (end, ended) = mpsc::channel();
        let watch = Watch { label, part: part.clone(), started: Instant::now(), ended };
        // Made here, a bar that is always shown is up before the work starts.
        let bar = (terminal && when == When::Always).then(|| watch.show_bar());
        let show = move || match bar {
            Some(bar) => watch.draw_to_the_end(&bar),
            None if terminal => watch.draw_if_slow(),
            None => watch.write_log(),
        };
        // The work matters more than its display, so it goes on if this thread cannot start.
        let display = thread::Builder::new().spawn(show).ok().map(|thread| (end, thread));
        Self { part, display }
    }

    /// Shows `progress` from now on, as this stretch of the whole, which runs from 0 to 1.
    pub fn show_part(&self, progress: &Progress, share: Range<f64>) {
        *lock(&self.part) = Part { progress: progress.clone(), share };
    }

    /// Ends the display of work that has succeeded. A bar that is always shown stays, finished.
    pub fn finish(self) {
        if let Some((end, _)) = &self.display {
            let _ = end.send(());
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((end, thread)) = self.display.take() {
            drop(end);
            let _ = thread.join();
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    Finished,
    Abandoned,
}

struct Watch {
    label: String,
    part: Arc<Mutex<Part>>,
    started: Instant,
    /// A message says that the work has succeeded. Otherwise its sender is just dropped.
    ended: Receiver<()>,
}

impl Watch {
    fn state_after(&self, pause: Duration) -> State {
        match self.ended.recv_timeout(pause) {
            Ok(()) => State::Finished,
            Err(RecvTimeoutError::Timeout) => State::Running,
            Err(RecvTimeoutError::Disconnected) => State::Abandoned,
        }
    }

    fn fraction(&self) -> f64 {
        let Part { progress, share } = lock(&self.part).clone();
        share.start + progress.fraction() * (share.end - share.start)
    }

    /// The parts that are still to come are taken to go at the pace of all so far.
    fn time_left(&self) -> Option<Duration> {
        let Part { progress, share } = lock(&self.part).clone();
        let later = self.started.elapsed().as_secs_f64() * (1.0 - share.end) / self.fraction();
        match share.end < WHOLE.end {
            true => progress.time_left()?.checked_add(Duration::try_from_secs_f64(later).ok()?),
            false => progress.time_left(),
        }
    }

    fn status(&self, state: State) -> String {
        let (fraction, left) = match state {
            State::Finished => (1.0, Some(Duration::ZERO)),
            _ => (self.fraction(), self.time_left()),
        };
        let percent = (fraction * 1000.0).floor() / 10.0;
        let elapsed = clock(self.started.elapsed());
        let left = left.map_or("?".into(), clock);
        format!("{percent:5.1}% done, {elapsed} elapsed, {left} left")
    }

    fn show_bar(&self) -> ProgressBar {
        let template = ProgressStyle::with_template("{spinner} {prefix} [{wide_bar}] {msg}");
        let style = template.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_prefix(self.label.clone());
        *shown_bar() = Some(bar.clone());
        self.update(&bar);
        bar
    }

    fn update(&self, bar: &ProgressBar) {
        bar.set_message(self.status(State::Running));
        bar.set_position((self.fraction() * BAR_STEPS as f64) as u64);
        bar.tick();
    }

    /// Keeps the bar moving, and says how the work ended.
    fn follow(&self, bar: &ProgressBar) -> State {
        loop {
            match self.state_after(BAR_TICK) {
                State::Running => self.update(bar),
                ended => return ended,
            }
        }
    }

    fn draw_if_slow(&self) {
        if self.state_after(BAR_DELAY) == State::Running {
            self.follow(&self.show_bar());
            clear_bar();
        }
    }

    fn draw_to_the_end(&self, bar: &ProgressBar) {
        if self.follow(bar) != State::Finished {
            return clear_bar();
        }
        *shown_bar() = None;
        bar.finish_with_message(self.status(State::Finished));
        // The bar leaves the cursor at the end of its line.
        let _ = io::stderr().write_all(b"\n");
    }

    fn write_log(&self) {
        let [mut interval, longest] = LOG_INTERVALS;
        let mut state = State::Running;
        while state == State::Running {
            state = self.state_after(interval);
            let line = format!("{}: {}\n", self.label, self.status(state).trim_start());
            let _ = io::stderr().write_all(line.as_bytes());
            interval = longest.min(interval * 2);
        }
    }
}

/// Runs `print` with the bar out of the way. Calls may nest.
pub fn above_bar<T>(print: impl FnOnce() -> T) -> T {
    if IS_ABOVE_BAR.replace(true) {
        return print();
    }
    let bar = shown_bar().clone();
    let printed = match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    };
    IS_ABOVE_BAR.set(false);
    printed
}

/// This waits for any printing, which waits for the terminal.
pub fn clear_bar() {
    let bar = shown_bar().take();
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}

fn shown_bar() -> MutexGuard<'static, Option<ProgressBar>> {
    lock(&BAR)
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `4:05`, `3:04:05` or `2d 3:04:05`.
fn clock(time: Duration) -> String {
    let seconds = time.as_secs_f64().round() as u64;
    let (minutes, seconds, hours) = (seconds / 60 % 60, seconds % 60, seconds / 3600);
    match (hours / 24, hours % 24) {
        (0, 0) => format!("{minutes}:{seconds:02}"),
        (0, hours) => format!("{hours}:{minutes:02}:{seconds:02}"),
        (days, hours) => format!("{days}d {hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printing_above_the_bar_may_nest() {
        *shown_bar() = Some(ProgressBar::hidden());
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || above_bar(|| above_bar(|| sender.send(()))));
        assert_eq!(receiver.recv_timeout(Duration::from_secs(60)), Ok(()));
    }
}

//! The progress bar on a terminal, and progress lines in a log.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use queens::Progress;
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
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
pub struct Meter(Option<(Sender<()>, JoinHandle<()>)>);

impl Meter {
    pub fn start(when: When, label: String, progress: &Progress) -> Self {
        let terminal = !ProgressDrawTarget::stderr().is_hidden();
        if when == When::Never || (when == When::Auto && !terminal) {
            return Self(None);
        }
        let (end, ended) = mpsc::channel();
        let watch = Watch { label, progress: progress.clone(), started: Instant::now(), ended };
        // Made here, a bar that is always shown is up before the work starts.
        let bar = (terminal && when == When::Always).then(|| watch.show_bar());
        let show = move || match bar {
            Some(bar) => watch.draw_to_the_end(&bar),
            None if terminal => watch.draw_if_slow(),
            None => watch.write_log(),
        };
        // The work matters more than its display, so it goes on if this thread cannot start.
        Self(thread::Builder::new().spawn(show).ok().map(|thread| (end, thread)))
    }

    /// Ends the display of work that has succeeded. A bar that is always shown stays, finished.
    pub fn finish(self) {
        if let Some((end, _)) = &self.0 {
            let _ = end.send(());
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((end, thread)) = self.0.take() {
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
    progress: Progress,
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

    fn status(&self, state: State) -> String {
        let (fraction, left) = match state {
            State::Finished => (1.0, Some(Duration::ZERO)),
            _ => (self.progress.fraction(), self.progress.time_left()),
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
        bar.set_position((self.progress.fraction() * BAR_STEPS as f64) as u64);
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
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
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

//! The progress bar on a terminal, and progress lines in a log.

use super::signals::lock;
use indicatif::{ProgressBar, ProgressStyle};
use queens::Progress;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const BAR_DELAY: Duration = Duration::from_millis(500);
const BAR_TICK: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;
/// Log lines come at doubling intervals between these.
const LOG_INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum When {
    Auto,
    Always,
    Never,
}

/// Shows progress from a thread of its own, so that it ticks during long tasks, until dropped.
pub struct Meter(Option<(Sender<()>, JoinHandle<()>)>);

impl Meter {
    pub fn start(when: When, label: String, progress: &Progress) -> Self {
        let terminal = io::stderr().is_terminal()
            && std::env::var_os("TERM").is_some_and(|term| term != "dumb");
        if when == When::Never || (when == When::Auto && !terminal) {
            return Self(None);
        }
        let (stop, stopped) = mpsc::channel();
        let watch = Watch { label, progress: progress.clone(), started: Instant::now(), stopped };
        let delay = if when == When::Auto { BAR_DELAY } else { Duration::ZERO };
        let show = move || if terminal { watch.draw_bar(delay) } else { watch.write_log() };
        // The work matters more than its display, so it goes on if this thread cannot start.
        Self(thread::Builder::new().spawn(show).ok().map(|thread| (stop, thread)))
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

struct Watch {
    label: String,
    progress: Progress,
    started: Instant,
    stopped: Receiver<()>,
}

impl Watch {
    fn is_running_after(&self, pause: Duration) -> bool {
        self.stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
    }

    fn status(&self) -> String {
        let percent = (self.progress.fraction() * 1000.0).floor() / 10.0;
        let elapsed = clock(self.started.elapsed());
        let left = self.progress.time_left().map_or("?".into(), clock);
        format!("{percent:5.1}% done, {elapsed} elapsed, {left} left")
    }

    fn draw_bar(&self, delay: Duration) {
        if !self.is_running_after(delay) {
            return;
        }
        let template = ProgressStyle::with_template("{spinner} {prefix} [{wide_bar}] {msg}");
        let style = template.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_prefix(self.label.clone());
        *lock(&BAR) = Some(bar.clone());
        loop {
            bar.set_message(self.status());
            bar.set_position((self.progress.fraction() * BAR_STEPS as f64) as u64);
            bar.tick();
            if !self.is_running_after(BAR_TICK) {
                return clear_bar();
            }
        }
    }

    fn write_log(&self) {
        let [mut interval, longest] = LOG_INTERVALS;
        let mut running = true;
        while running {
            running = self.is_running_after(interval);
            super::say(format_args!("{}: {}", self.label, self.status().trim_start()));
            interval = longest.min(interval * 2);
        }
    }
}

/// Runs `print` with the bar out of the way.
pub fn above_bar<T>(print: impl FnOnce() -> T) -> T {
    let bar = lock(&BAR).clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub fn clear_bar() {
    if let Some(bar) = lock(&BAR).take() {
        bar.finish_and_clear();
    }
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

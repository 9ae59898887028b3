//! Stopping promptly and cleanly on a signal, whatever the other threads are doing.

use anyhow::{Context, Result};
use queens::Progress;
use signal_hook::{consts, flag};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;
use tempfile::TempPath;

const POLL: Duration = Duration::from_millis(20);
/// How long a count may take to save its checkpoint.
const GRACE: Duration = Duration::from_millis(800);

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static TEMPORARY_FILE: Mutex<Option<TempPath>> = Mutex::new(None);
static CHECKPOINTED_WORK: Mutex<Option<Progress>> = Mutex::new(None);

/// Starts the thread that ends the process on a signal.
pub fn watch() -> Result<()> {
    let mut signals = vec![consts::SIGINT, consts::SIGTERM];
    #[cfg(unix)]
    {
        signals.extend([consts::SIGHUP, consts::SIGQUIT].into_iter().filter(|&it| is_heeded(it)));
        // Passing a file size limit then fails the write instead of killing the process.
        flag::register(consts::SIGXFSZ, Arc::default())?;
    }
    for signal in signals {
        flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
    }
    let watcher = || {
        while RECEIVED.load(SeqCst) == 0 {
            thread::sleep(POLL);
        }
        if let Some(progress) = lock(&CHECKPOINTED_WORK).take() {
            progress.cancel();
            thread::sleep(GRACE);
        }
        exit_if_signalled();
    };
    let spawned = thread::Builder::new().spawn(watcher);
    spawned.map(drop).context("cannot start threads; raise the limit on processes or on memory")
}

/// Whether the process is known not to ignore `signal`, as it ignores SIGHUP under `nohup`.
#[cfg(unix)]
fn is_heeded(signal: i32) -> bool {
    static IGNORED: LazyLock<Option<u64>> = LazyLock::new(|| {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u64::from_str_radix(mask.trim(), 16).ok()
    });
    IGNORED.is_some_and(|mask| mask >> (signal - 1) & 1 == 0)
}

/// Makes a signal cancel `progress` and leave the work a moment to save itself.
pub fn cancel_first(progress: &Progress) {
    *lock(&CHECKPOINTED_WORK) = Some(progress.clone());
}

/// The unfinished output file, which a signal deletes.
pub fn temporary_file() -> MutexGuard<'static, Option<TempPath>> {
    lock(&TEMPORARY_FILE)
}

pub fn exit_if_signalled() {
    let signal = RECEIVED.load(SeqCst);
    if signal != 0 {
        // The lock stays held, so that no other file is started.
        let mut temporary = temporary_file();
        *temporary = None;
        super::progress::clear_bar();
        std::process::exit(128 + signal as i32);
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

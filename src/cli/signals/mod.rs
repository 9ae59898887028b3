//! Stopping promptly and cleanly on a signal, whatever the other threads are doing.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use super::progress::clear_bar;
use anyhow::{Context, Result};
use queens::Progress;
use queens::system::WholeFile;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{fs, io, thread};

const POLL: Duration = Duration::from_millis(20);
/// How long cancelled work may take to stop, and a count to save its checkpoint.
const SAVING_GRACE: Duration = Duration::from_millis(800);
/// How long the last printing may take. A stopped terminal or a full pipe would hold it for ever.
const PRINTING_GRACE: Duration = Duration::from_millis(500);

type LastWords = Box<dyn FnOnce() + Send>;

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static STAGED_FILE: Mutex<Option<PathBuf>> = Mutex::new(None);
static WORK_TO_CANCEL: Mutex<Option<Progress>> = Mutex::new(None);
static LAST_WORDS: Mutex<Option<LastWords>> = Mutex::new(None);

/// Starts the thread that ends the process on a signal.
pub fn watch() -> Result<()> {
    system::listen(RECEIVED.clone())?;
    let watcher = || {
        while RECEIVED.load(SeqCst) == 0 {
            thread::sleep(POLL);
        }
        if let Some(progress) = lock(&WORK_TO_CANCEL).take() {
            progress.cancel();
            thread::sleep(SAVING_GRACE);
        }
        exit_if_signalled();
    };
    let spawned = thread::Builder::new().spawn(watcher);
    spawned.map(drop).context("cannot start threads; raise the limit on processes or on memory")
}

/// Makes a signal cancel `progress` and leave the work a moment to save itself.
pub fn cancel_first(progress: &Progress) {
    *lock(&WORK_TO_CANCEL) = Some(progress.clone());
}

/// Makes a signal run `print`, in place of whatever was given before.
pub fn print_last(print: impl FnOnce() + Send + 'static) {
    *lock(&LAST_WORDS) = Some(Box::new(print));
}

/// Starts the output file, which a signal deletes for as long as it is hidden.
pub fn stage(destination: &Path) -> io::Result<WholeFile> {
    let mut registered = lock(&STAGED_FILE);
    let staged = WholeFile::create(destination)?;
    *registered = Some(staged.path().into());
    Ok(staged)
}

pub fn exit_if_signalled() {
    let signal = RECEIVED.load(SeqCst) as i32;
    if signal == 0 {
        return;
    }
    // The lock stays held, so that no other file is started, and no other thread gets this far.
    let staged = lock(&STAGED_FILE);
    if let Some(path) = &*staged {
        let _ = fs::remove_file(path);
    }
    finish_printing();
    system::die_of(signal);
}

/// Clears the bar and prints the last words, on a thread that can be left behind.
fn finish_printing() {
    let last_words = lock(&LAST_WORDS).take();
    let (printing, ended) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        clear_bar();
        if let Some(print) = last_words {
            print();
        }
        drop(printing);
    });
    let _ = ended.recv_timeout(PRINTING_GRACE);
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

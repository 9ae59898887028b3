//! Stopping promptly and cleanly on a signal, whatever the other threads are doing.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use super::progress::{clear_bar, lock};
use anyhow::{Context, Result};
use queens::Progress;
use queens::system::WholeFile;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{fs, io, thread};

const POLL: Duration = Duration::from_millis(20);
/// How long cancelled work may take to stop, and a count to save its checkpoint.
const SAVING_GRACE: Duration = Duration::from_millis(800);
/// How long the last printing may take. A stopped terminal or a full pipe would hold it for ever.
const PRINTING_GRACE: Duration = Duration::from_millis(500);

type LastWords = Box<dyn FnOnce() + Send>;

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static STAGED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// Whether an output file has its name. To die of a signal then would say that it has not.
static HAS_COMMITTED: AtomicBool = AtomicBool::new(false);
static WORK_TO_CANCEL: Mutex<Option<Progress>> = Mutex::new(None);
static LAST_WORDS: Mutex<Option<LastWords>> = Mutex::new(None);

/// Starts the thread that ends the process on a signal.
pub fn watch() -> Result<()> {
    system::listen(RECEIVED.clone())?;
    let watcher = || {
        while !is_signalled() {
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

/// Starts an output file, which a signal deletes for as long as it is hidden.
pub fn stage(destination: &Path) -> io::Result<WholeFile> {
    let mut registered = lock(&STAGED_FILES);
    let staged = WholeFile::create(destination)?;
    registered.push(staged.path().into());
    Ok(staged)
}

/// Gives an output file its name, unless a signal comes first. A later signal lets the command finish.
pub fn commit(mut staged: WholeFile) -> io::Result<()> {
    // This can take long, so a signal must not wait for it.
    staged.sync()?;
    let registered = lock(&STAGED_FILES);
    die_if_signalled(&registered);
    staged.commit_or_keep()?;
    HAS_COMMITTED.store(true, SeqCst);
    Ok(())
}

pub fn exit_if_signalled() {
    if is_signalled() {
        die_if_signalled(&lock(&STAGED_FILES));
    }
}

/// Runs `print`. Where a signal no longer ends the process, it ends the wait for a stopped terminal.
pub fn print_interruptibly(print: impl FnOnce() + Send + 'static) {
    if !HAS_COMMITTED.load(SeqCst) {
        return print();
    }
    let ended = print_apart(print);
    while ended.recv_timeout(PRINTING_GRACE) == Err(RecvTimeoutError::Timeout) && !is_signalled() {}
}

fn is_signalled() -> bool {
    RECEIVED.load(SeqCst) != 0
}

/// The caller holds the lock on `staged`, so that no other thread starts or commits a file meanwhile.
fn die_if_signalled(staged: &[PathBuf]) {
    if !is_signalled() || HAS_COMMITTED.load(SeqCst) {
        return;
    }
    for path in staged {
        let _ = fs::remove_file(path);
    }
    let last_words = lock(&LAST_WORDS).take();
    let ended = print_apart(move || {
        clear_bar();
        if let Some(print) = last_words {
            print();
        }
    });
    let _ = ended.recv_timeout(PRINTING_GRACE);
    system::die_of(RECEIVED.load(SeqCst) as i32);
}

/// Runs `print` on a thread that can be left behind. The channel closes when it has ended.
fn print_apart(print: impl FnOnce() + Send + 'static) -> Receiver<()> {
    let (printing, ended) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        print();
        drop(printing);
    });
    ended
}

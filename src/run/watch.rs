//! Doing something at intervals beside the work, however long its tasks are.

use crate::Result;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

const TICK: Duration = Duration::from_millis(25);

/// Runs `work` on this thread, and `tick` often on another until the work ends.
pub(crate) fn watch<T>(
    mut tick: impl FnMut() + Send,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        let watcher = thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        watcher.map_err(|cause| io::Error::other(format!("cannot start a thread: {cause}")))?;
        work()
    })
}

//! Sending a large file to the disk while it is still being written.

use super::sync_file;
use std::fs::File;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const POLL: Duration = Duration::from_millis(10);
/// A sync waits until the file has grown by this much.
const STEP_BYTES: u64 = 8 << 20;

/// A thread that syncs a file as it grows, so that the last sync has little left to do.
pub(super) struct WriteBack {
    /// The thread ends when this is dropped.
    alive: Sender<()>,
    thread: JoinHandle<io::Result<()>>,
}

impl WriteBack {
    pub fn start(file: File) -> io::Result<Self> {
        let (alive, ended) = mpsc::channel();
        let follow = move || {
            let mut synced = 0;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let length = file.metadata()?.len();
                if length >= synced + STEP_BYTES {
                    sync_file(&file)?;
                    synced = length;
                }
            }
            Ok(())
        };
        Ok(Self { alive, thread: thread::Builder::new().spawn(follow)? })
    }

    /// Gives the first error. The system reports each only once, so a later sync would miss it.
    pub fn finish(self) -> io::Result<()> {
        drop(self.alive);
        self.thread.join().expect("a sync does not panic")
    }
}

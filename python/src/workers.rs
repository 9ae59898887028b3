//! Running the library on threads of our own, while Python waits without the GIL.
//!
//! Each call has its own pool. A shared one would have no threads in a forked child, and one long
//! call would keep all others waiting.

use crate::arguments::{Integer, invalid};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use queens::{Error, Options};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How often a waiting call looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);
const MAX_THREADS: usize = 4096;
/// Idle rayon threads all poll each other, so thousands on a few cores are very slow to start.
const MOST_THREADS_BEYOND_CORES: usize = 512;

/// A pool of threads. Dropping it ends them, and their work.
pub struct Workers {
    /// `None` only while it is dropped.
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
    options: Options,
}

impl Workers {
    /// By default there are `RAYON_NUM_THREADS`, or else as many as cores.
    pub fn start(threads: Option<Integer>) -> PyResult<Self> {
        let mut builder = ThreadPoolBuilder::new();
        if let Some(threads) = threads {
            builder = builder.num_threads(thread_count(threads)?);
        }
        let mut threads = Vec::new();
        let pool = builder
            // Without a handler, rayon would abort the interpreter. `run` reports the failure.
            .panic_handler(drop)
            .spawn_handler(|worker| {
                let builder = thread::Builder::new().name("fastqueens".into());
                threads.push(builder.spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .map_err(|cause| {
                let message = format!("cannot start threads: {cause}; ask for fewer with threads=");
                PyRuntimeError::new_err(message)
            })?;
        Ok(Self { pool: Some(pool), threads, options: Options::default() })
    }

    /// Does `work` on the pool. If a signal's handler raises, that is the error, and the pool is
    /// cancelled for good.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Options) -> queens::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (sender, mut receiver) = mpsc::channel();
        let options = self.options.clone();
        let pool = self.pool.as_ref().expect("the pool lasts until it is dropped");
        // Sending fails only after an interruption, when nobody wants the result.
        pool.spawn(move || _ = sender.send(work(&options)));
        loop {
            // Only a unique reference to a receiver may leave the GIL behind.
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(TICK)) {
                Ok(result) => return result.map_err(exception),
                Err(RecvTimeoutError::Timeout) => {
                    py.check_signals().inspect_err(|_| self.options.progress.cancel())?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the search panicked; please report this"));
                }
            }
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let was_interrupted = self.options.progress.is_cancelled();
        self.options.progress.cancel();
        self.pool = None;
        // Ctrl-C does not wait for the work to notice it.
        if !was_interrupted {
            self.threads.drain(..).for_each(|thread| _ = thread.join());
        }
    }
}

fn thread_count(asked: Integer) -> PyResult<usize> {
    let asked = asked.within("threads", 1..=MAX_THREADS)?;
    if asked <= MOST_THREADS_BEYOND_CORES {
        return Ok(asked);
    }
    Ok(asked.min(queens::system::cores().max(MOST_THREADS_BEYOND_CORES)))
}

fn exception(error: Error) -> PyErr {
    match error {
        // Sizes are checked before any work, so the only limit left is that on memory.
        Error::Limit(message) => PyMemoryError::new_err(message),
        Error::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::Invalid(message) => invalid(message),
        error => PyRuntimeError::new_err(error.to_string()),
    }
}

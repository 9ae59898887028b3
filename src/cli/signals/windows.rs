//! Ctrl-C and Ctrl-Break, which stand for SIGINT on Windows.

use anyhow::Result;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

const SIGINT: usize = 2;

/// Makes those keys store a signal's number in `received`, and not end the process.
pub fn listen(received: Arc<AtomicUsize>) -> Result<()> {
    Ok(ctrlc::set_handler(move || received.store(SIGINT, SeqCst))?)
}

pub fn die_of(signal: i32) -> ! {
    std::process::exit(128 + signal)
}

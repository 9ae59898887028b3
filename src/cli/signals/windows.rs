//! Ctrl-C, Ctrl-Break and the closing of the console, which stand for SIGINT on Windows.

use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::{io, thread};
use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

const SIGINT: usize = 2;

static RECEIVED: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

/// Makes those events store a signal's number in `received`, and not end the process.
#[allow(unsafe_code)]
pub fn listen(received: Arc<AtomicUsize>) -> Result<()> {
    RECEIVED.get_or_init(|| received);
    // SAFETY: the handler has the signature that Windows calls, and may run on any thread.
    if unsafe { SetConsoleCtrlHandler(Some(handle), TRUE) } == FALSE {
        return Err(io::Error::last_os_error().into());
    }
    Ok(())
}

/// Windows runs this on a new thread for each event.
extern "system" fn handle(event: u32) -> BOOL {
    if let Some(received) = RECEIVED.get() {
        received.store(SIGINT, SeqCst);
    }
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return TRUE;
    }
    // After the other events Windows ends the process as soon as this returns, so it waits for the
    // clean-up to end the process instead.
    loop {
        thread::park();
    }
}

pub fn die_of(signal: i32) -> ! {
    std::process::exit(128 + signal)
}

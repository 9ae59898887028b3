//! Signals, as Unix has them.

use anyhow::Result;
use signal_hook::{consts, flag, low_level};
use std::process;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

/// What terminals, schedulers and limits send, besides SIGINT and SIGTERM.
const OTHER_SIGNALS: [i32; 8] = [
    consts::SIGHUP,
    consts::SIGQUIT,
    consts::SIGUSR1,
    consts::SIGUSR2,
    consts::SIGXCPU,
    consts::SIGALRM,
    consts::SIGVTALRM,
    consts::SIGPROF,
];

/// Makes each signal that would end the process store its number in `received` instead.
pub fn listen(received: Arc<AtomicUsize>) -> Result<()> {
    let others = OTHER_SIGNALS.into_iter().filter(|&signal| is_fatal(signal));
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(others) {
        flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    // Passing a file size limit then fails the write instead of killing the process.
    flag::register(consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

pub fn die_of(signal: i32) -> ! {
    // A shell stops a loop only if its command died of the signal. A container's first process cannot.
    if process::id() != 1 {
        let _ = low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal)
}

/// Whether `signal` still has its default action. `nohup` has SIGHUP ignored, for one.
#[allow(unsafe_code)]
fn is_fatal(signal: i32) -> bool {
    use nix::libc;
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

//! How much memory a result may take, beyond what the process holds already.

use super::{DEFAULT, cgroup_limit, process_limit};
use crate::Options;
use std::fs;
use std::path::Path;

impl Options {
    /// Three quarters of what the machine, the cgroup and the process's limits still leave. Where
    /// the system does not say, it is the default of [`memory`](Self::memory).
    // The Python module refuses arrays by this. It is no part of the interface.
    #[doc(hidden)]
    pub fn free_memory() -> u64 {
        free_on_linux().map_or(*DEFAULT, |free| free / 4 * 3)
    }
}

fn free_on_linux() -> Option<u64> {
    let machine = fs::read_to_string("/proc/meminfo").ok()?;
    let process = fs::read_to_string("/proc/self/status").ok()?;
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let cgroup = cgroup_limit(&membership, Path::new("/sys/fs/cgroup"));
    let left = [
        Some(bytes(&machine, "MemAvailable:")?),
        cgroup.map(|limit| limit.saturating_sub(bytes(&process, "RssAnon:").unwrap_or(0))),
        process_limit().map(|limit| limit.saturating_sub(bytes(&process, "VmSize:").unwrap_or(0))),
    ];
    left.into_iter().flatten().min()
}

/// The value of a line such as `MemAvailable:  1024 kB` (see proc(5)).
fn bytes(text: &str, name: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    let kibibytes: u64 = value.strip_suffix("kB")?.trim().parse().ok()?;
    Some(kibibytes * 1024)
}

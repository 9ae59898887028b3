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
    least_left(&machine, &process, cgroup, process_limit())
}

/// `machine` and `process` are the texts of `meminfo` and `status`, and the rest are limits.
fn least_left(machine: &str, process: &str, cgroup: Option<u64>, own: Option<u64>) -> Option<u64> {
    let left = [
        Some(bytes(machine, "MemAvailable:")?),
        cgroup.map(|limit| limit.saturating_sub(bytes(process, "RssAnon:").unwrap_or(0))),
        own.map(|limit| limit.saturating_sub(bytes(process, "VmSize:").unwrap_or(0))),
    ];
    left.into_iter().flatten().min()
}

/// The value of a line such as `MemAvailable:  1024 kB` (see proc(5)).
fn bytes(text: &str, name: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    let kibibytes: u64 = value.strip_suffix("kB")?.trim().parse().ok()?;
    Some(kibibytes * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_that_any_limit_leaves_is_free() {
        let machine = "MemTotal:       900 kB\nMemAvailable:   800 kB\n";
        let process = "VmSize:\t     300 kB\nRssAnon:\t     100 kB\n";
        for (cgroup, own, left) in [
            (None, None, 800 << 10),
            (Some(u64::MAX), Some(u64::MAX), 800 << 10),
            (Some(500 << 10), Some(u64::MAX), 400 << 10),
            (Some(500 << 10), Some(500 << 10), 200 << 10),
            (Some(50 << 10), None, 0),
        ] {
            assert_eq!(least_left(machine, process, cgroup, own), Some(left));
        }
        assert_eq!(least_left("", process, None, None), None);
    }
}

//! How much memory the machine and the limits on this process allow.

mod cgroup;
mod limits;

use super::machine;
use limits::ProcessLimits;
use std::fs;
use std::sync::LazyLock;

const MOST: u64 = 4 << 30;

/// What tables may take when the caller does not say. The rest of each limit is for code, stacks and
/// the allocator. The process's own limits also count address space that is only reserved, so they
/// leave less.
pub(crate) static DEFAULT: LazyLock<u64> = LazyLock::new(|| {
    let own = ProcessLimits::current();
    let own = [own.address_space, own.data].into_iter().flatten().min();
    let cgroup = cgroup::of_this_process().iter().map(|group| group.limit).min();
    let shares = [own.map(|limit| limit / 2), cgroup.map(|limit| limit / 4 * 3)];
    shares.into_iter().flatten().fold(MOST, u64::min)
});

/// The bytes that a result may take: three quarters of what the machine, the cgroup and the
/// process's limits still leave.
pub fn free_memory() -> u64 {
    let Some(in_machine) = machine::available_memory() else { return *DEFAULT };
    let in_groups = cgroup::of_this_process().iter().map(cgroup::Group::free).min();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    least_left(in_machine, in_groups, ProcessLimits::current(), &status) / 4 * 3
}

/// `status` is the text in which Linux says how much of its `own` limits the process uses.
fn least_left(in_machine: u64, in_groups: Option<u64>, own: ProcessLimits, status: &str) -> u64 {
    let under = |limit: Option<u64>, usage: &str| {
        Some(limit?.saturating_sub(bytes(status, usage).unwrap_or(0)))
    };
    let left = [in_groups, under(own.address_space, "VmSize:"), under(own.data, "VmData:")];
    left.into_iter().flatten().fold(in_machine, u64::min)
}

/// The value of a line such as `VmSize:  1024 kB` (see proc(5)).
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
        let status = "VmSize:\t     300 kB\nVmData:\t     100 kB\n";
        for (in_groups, address_space, data, left) in [
            (None, None, None, 800 << 10),
            (Some(u64::MAX), Some(u64::MAX), Some(u64::MAX), 800 << 10),
            (Some(400 << 10), Some(u64::MAX), None, 400 << 10),
            (Some(400 << 10), Some(500 << 10), None, 200 << 10),
            (None, None, Some(250 << 10), 150 << 10),
            (None, None, Some(50 << 10), 0),
        ] {
            let own = ProcessLimits { address_space, data };
            assert_eq!(least_left(800 << 10, in_groups, own, status), left);
        }
    }
}

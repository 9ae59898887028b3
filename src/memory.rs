//! How much memory tables may take when the caller does not say, and the refusal beyond a limit.

mod free;

use crate::{Error, Phrase, Result};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

const MOST: u64 = 4 << 30;

/// The rest of each limit is for code, stacks and the allocator. The process's own limits also
/// count address space that is only reserved, so they leave less.
pub(crate) static DEFAULT: LazyLock<u64> = LazyLock::new(|| {
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let cgroup = cgroup_limit(&membership, Path::new("/sys/fs/cgroup"));
    let shares = [process_limit().map(|limit| limit / 2), cgroup.map(|limit| limit / 4 * 3)];
    shares.into_iter().flatten().fold(MOST, u64::min)
});

/// Fails, with the `remedy` to try, if the tables of a count need more bytes than `limit`.
pub(crate) fn check_tables(
    size: usize,
    threads: usize,
    needed: u64,
    limit: u64,
    remedy: &str,
) -> Result<()> {
    if needed <= limit {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the tables for N = {size} with {} {threads} need at least {} KiB, over the memory \
         limit; {remedy}",
        Phrase::ThreadsOf,
        needed.div_ceil(1024)
    )))
}

/// The lower of `ulimit -v` and `ulimit -d`.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn process_limit() -> Option<u64> {
    use nix::sys::resource::{Resource, getrlimit};
    let limits = [Resource::RLIMIT_AS, Resource::RLIMIT_DATA].into_iter().flat_map(getrlimit);
    // A limit has only 32 bits on some systems.
    limits.map(|(soft, _)| soft as _).min()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn process_limit() -> Option<u64> {
    None
}

/// The lowest limit on the process's cgroup and those above it, where Slurm sets a job's. Each line
/// of `membership` is `id:controllers:path`, with no controllers in version 2 (see cgroups(7)).
fn cgroup_limit(membership: &str, mount: &Path) -> Option<u64> {
    let limits = membership.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let file = match controllers {
            "" => "memory.max",
            "memory" => "memory.limit_in_bytes",
            _ => return None,
        };
        let groups = Path::new(path).ancestors().map(|group| mount.join(controllers).join(group));
        groups
            .filter_map(|group| fs::read_to_string(group.join(file)).ok()?.trim().parse().ok())
            .min()
    });
    limits.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_the_process_holds() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/memory.max", "3000\n"),
            ("job/step/memory.max", "5000\n"),
            ("job/step/task/memory.max", "max\n"),
            ("other/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
            ("memory/job/memory.limit_in_bytes", "2000\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        for (membership, limit) in [
            ("0::/job/step/task\n", Some(3000)),
            ("0::/other\n", None),
            ("5:cpu,cpuacct:/other\n4:memory:/job\n0::/\n", Some(2000)),
            // A container sees its own group at the root, under the host's name for it.
            ("4:memory:/docker/1f3a\n", Some(7000)),
            ("", None),
        ] {
            assert_eq!(cgroup_limit(membership, mount.path()), limit, "{membership}");
        }
    }
}

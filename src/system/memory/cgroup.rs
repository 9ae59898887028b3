//! The limits that Linux's control groups put on memory, as Slurm and containers set them.
//!
//! sysinfo reads these too, but it overlooks `memory.high` and takes cached files for used memory.

use crate::system::kernel_file::number_in;
use std::fs;
use std::path::{Path, PathBuf};

/// What the files of a version of the memory controller are called (see cgroups(7)).
struct Names {
    /// Past any of these, a group's processes are killed or throttled.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The keys of `memory.stat` that count cached files, which the kernel drops to make room.
    cache: [&'static str; 2],
}

const VERSION_1: Names = Names {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};

const VERSION_2: Names = Names {
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// A group that has a limit.
pub(super) struct Group {
    pub limit: u64,
    folder: PathBuf,
    names: &'static Names,
}

impl Group {
    /// What the limit leaves, beside all that the group's processes hold.
    pub fn free(&self) -> u64 {
        let usage = number_in(&self.folder.join(self.names.usage)).unwrap_or(0);
        let statistics = fs::read_to_string(self.folder.join("memory.stat")).unwrap_or_default();
        let entries = statistics.lines().filter_map(|line| line.split_once(' '));
        let cache = entries.filter(|(key, _)| self.names.cache.contains(key));
        let cached: u64 = cache.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
        self.limit.saturating_sub(usage.saturating_sub(cached))
    }
}

/// Those of the process's group and the groups above it that have a limit.
pub(super) fn of_this_process() -> Vec<Group> {
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    limited_groups(&membership, Path::new("/sys/fs/cgroup"))
}

/// Each line of `membership` is `id:controllers:path`, with no controllers in version 2.
fn limited_groups(membership: &str, mount: &Path) -> Vec<Group> {
    let mut groups = Vec::new();
    let entries = membership.lines().filter_map(|line| line.split_once(':')?.1.split_once(":/"));
    for (controllers, path) in entries {
        let names = match controllers {
            "" => &VERSION_2,
            "memory" => &VERSION_1,
            _ => continue,
        };
        for group in Path::new(path).ancestors() {
            let folder = mount.join(controllers).join(group);
            let limit = names.limits.iter().filter_map(|name| number_in(&folder.join(name))).min();
            groups.extend(limit.map(|limit| Group { limit, folder, names }));
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_the_process_holds_less_what_its_group_uses() {
        let mount = tempfile::tempdir().unwrap();
        for (file, contents) in [
            ("job/memory.max", "3000\n"),
            ("job/memory.current", "1000\n"),
            ("job/memory.stat", "anon 700\nactive_file 100\ninactive_file 200\n"),
            ("job/step/memory.max", "5000\n"),
            ("job/step/task/memory.max", "max\n"),
            ("job/full/memory.max", "4000\n"),
            ("job/full/memory.current", "3900\n"),
            ("other/memory.max", "max\n"),
            ("throttled/memory.max", "9000\n"),
            ("throttled/memory.high", "600\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
            ("memory/job/memory.limit_in_bytes", "2000\n"),
            ("memory/job/memory.usage_in_bytes", "900\n"),
            ("memory/job/memory.stat", "inactive_file 1\ntotal_inactive_file 400\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        for (membership, limit_and_free) in [
            ("0::/job/step/task\n", Some((3000, 2300))),
            ("0::/job/full\n", Some((3000, 100))),
            ("0::/throttled\n", Some((600, 600))),
            ("0::/other\n", None),
            ("5:cpu,cpuacct:/other\n4:memory:/job\n0::/\n", Some((2000, 1500))),
            // A container sees its own group at the root, under the host's name for it.
            ("4:memory:/docker/1f3a\n", Some((7000, 7000))),
            ("", None),
        ] {
            let groups = limited_groups(membership, mount.path());
            let limit = groups.iter().map(|group| group.limit).min();
            let free = groups.iter().map(Group::free).min();
            assert_eq!(limit.zip(free), limit_and_free, "{membership}");
        }
    }
}

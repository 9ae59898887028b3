//! Which CPUs share a core or a memory node, and which are the fast ones.
//!
//! Only Linux is asked. It has a folder for each CPU, which the kernel's `sysfs-devices-system-cpu`
//! describes.

use super::kernel_file::number_in;
use super::processors;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The CPUs that this process may use, in ascending order. There is at least one.
pub(crate) struct Topology(Vec<Cpu>);

struct Cpu {
    number: usize,
    /// The list of the CPUs on its physical core, which serves as that core's name.
    core: String,
    node: usize,
    /// Its capacity, which tells big Arm cores from little ones, and then its highest clock.
    speed: (u64, u64),
    /// The bytes of its data cache at each level.
    caches: Vec<(u64, u64)>,
}

impl Topology {
    pub fn here() -> Option<Self> {
        Self::read(Path::new("/sys/devices/system/cpu"), &processors::allowed()?)
    }

    fn read(folder: &Path, allowed: &[usize]) -> Option<Self> {
        let cpus: Option<_> = allowed.iter().map(|&number| Cpu::read(folder, number)).collect();
        cpus.map(Self)
    }

    pub fn physical_cores(&self) -> usize {
        self.0.iter().map(|cpu| &cpu.core).collect::<BTreeSet<_>>().len()
    }

    pub fn numa_nodes(&self) -> usize {
        self.0.iter().map(|cpu| cpu.node).collect::<BTreeSet<_>>().len()
    }

    /// The bytes of the largest data cache at each level, under `L1`, `L2` and so on.
    pub fn caches(&self) -> BTreeMap<String, u64> {
        let mut largest = BTreeMap::new();
        for &(level, bytes) in self.0.iter().flat_map(|cpu| &cpu.caches) {
            let known = largest.entry(format!("L{level}")).or_default();
            *known = bytes.max(*known);
        }
        largest
    }

    /// The CPUs in the order that threads get them: one of each core, the fastest first and a node
    /// at a time, and then their siblings in the same order.
    pub fn pinning_order(&self) -> Vec<usize> {
        let earlier_siblings = |cpu: &Cpu| {
            self.0
                .iter()
                .filter(|other| other.core == cpu.core && other.number < cpu.number)
                .count()
        };
        let mut cpus: Vec<_> = self.0.iter().collect();
        cpus.sort_by_cached_key(|cpu| (earlier_siblings(cpu), Reverse(cpu.speed), cpu.node));
        cpus.iter().map(|cpu| cpu.number).collect()
    }
}

impl Cpu {
    fn read(folder: &Path, number: usize) -> Option<Self> {
        let folder = folder.join(format!("cpu{number}"));
        // A virtual machine has neither of these files, and its CPUs count as equally fast.
        let speed_in = |file: &str| number_in(&folder.join(file)).unwrap_or(0);
        let cache_folder = folder.join("cache");
        let caches = numbered(&cache_folder, "index").into_iter();
        Some(Self {
            number,
            core: fs::read_to_string(folder.join("topology/thread_siblings_list")).ok()?,
            node: numbered(&folder, "node").pop().unwrap_or(0),
            speed: (speed_in("cpu_capacity"), speed_in("cpufreq/cpuinfo_max_freq")),
            caches: caches
                .filter_map(|index| data_cache(&cache_folder.join(format!("index{index}"))))
                .collect(),
        })
    }
}

/// The level and the bytes of the cache that `folder` describes, unless it holds only instructions.
fn data_cache(folder: &Path) -> Option<(u64, u64)> {
    if fs::read_to_string(folder.join("type")).ok()?.trim() == "Instruction" {
        return None;
    }
    let size = fs::read_to_string(folder.join("size")).ok()?;
    let kibibytes: u64 = size.trim().strip_suffix('K')?.parse().ok()?;
    Some((number_in(&folder.join("level"))?, kibibytes << 10))
}

/// The numbers of the entries in `folder` that have names such as `node0` and `node1`.
fn numbered(folder: &Path, prefix: &str) -> Vec<usize> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.filter_map(|name| name.to_str()?.strip_prefix(prefix)?.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a machine in which each allowed CPU has the files that `describe` gives for it.
    fn machine(allowed: &[usize], describe: fn(usize) -> Vec<(String, String)>) -> Topology {
        let folder = tempfile::tempdir().unwrap();
        for &cpu in allowed {
            for (file, contents) in describe(cpu) {
                let path = folder.path().join(format!("cpu{cpu}/{file}"));
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, contents + "\n").unwrap();
            }
        }
        Topology::read(folder.path(), allowed).unwrap()
    }

    fn file(name: &str, contents: impl ToString) -> (String, String) {
        (name.into(), contents.to_string())
    }

    const SIBLINGS: &str = "topology/thread_siblings_list";

    /// 192 cores of two CPUs each, whose numbers alternate between the two sockets.
    fn server(cpu: usize) -> Vec<(String, String)> {
        let core = cpu % 192;
        vec![
            file(SIBLINGS, format!("{core},{}", core + 192)),
            file(&format!("node{}/cpulist", core % 2), ""),
            file("cpufreq/cpuinfo_max_freq", 3_700_000),
        ]
    }

    /// Eight fast cores of two CPUs each, and then sixteen slow ones with less cache.
    fn desktop(cpu: usize) -> Vec<(String, String)> {
        let (siblings, clock, cache) = match cpu {
            ..16 => (format!("{}-{}", cpu & !1, cpu | 1), 5_500_000, "48K"),
            16.. => (cpu.to_string(), 4_300_000, "32K"),
        };
        let mut files = vec![file(SIBLINGS, siblings), file("cpufreq/cpuinfo_max_freq", clock)];
        let caches = [("Data", 1, cache), ("Instruction", 1, "64K"), ("Unified", 3, "36864K")];
        for (index, (kind, level, size)) in caches.into_iter().enumerate() {
            files.push(file(&format!("cache/index{index}/type"), kind));
            files.push(file(&format!("cache/index{index}/level"), level));
            files.push(file(&format!("cache/index{index}/size"), size));
        }
        files
    }

    /// Cores with no siblings, and caches whose sizes the firmware does not give.
    fn arm_server(cpu: usize) -> Vec<(String, String)> {
        vec![
            file(SIBLINGS, cpu),
            file("cpu_capacity", 1024),
            file("cache/index0/type", "Data"),
            file("cache/index0/level", 1),
        ]
    }

    /// Four little cores and then four big ones, all with the same clock.
    fn arm_board(cpu: usize) -> Vec<(String, String)> {
        vec![file(SIBLINGS, cpu), file("cpu_capacity", if cpu < 4 { 414 } else { 1024 })]
    }

    #[test]
    fn a_server_fills_a_socket_then_the_other_and_then_the_siblings() {
        let topology = machine(&Vec::from_iter(0..384), server);
        let quarters = [0..192, 1..192, 192..384, 193..384].map(|cpus| cpus.step_by(2));
        assert_eq!(topology.pinning_order(), Vec::from_iter(quarters.into_iter().flatten()));
        assert_eq!((topology.physical_cores(), topology.numa_nodes()), (192, 2));
    }

    #[test]
    fn a_desktop_takes_its_slow_cores_before_the_siblings_of_its_fast_ones() {
        let topology = machine(&Vec::from_iter(0..32), desktop);
        let order = (0..16).step_by(2).chain(16..32).chain((1..16).step_by(2));
        assert_eq!(topology.pinning_order(), Vec::from_iter(order));
        assert_eq!((topology.physical_cores(), topology.numa_nodes()), (24, 1));
        assert_eq!(topology.caches(), [("L1".into(), 48 << 10), ("L3".into(), 36 << 20)].into());
    }

    #[test]
    fn arm_cores_go_in_order_unless_some_are_bigger() {
        let cpus = Vec::from_iter(0..80);
        let topology = machine(&cpus, arm_server);
        assert_eq!((topology.pinning_order(), topology.physical_cores()), (cpus.clone(), 80));
        assert!(topology.caches().is_empty());
        assert_eq!(machine(&cpus[..8], arm_board).pinning_order(), [4, 5, 6, 7, 0, 1, 2, 3]);
    }

    #[test]
    fn a_container_counts_only_its_own_cpus() {
        // The siblings of 7 on the desktop and of 197 on the server are not among them.
        let on_desktop = machine(&[2, 3, 7, 20, 21], desktop);
        assert_eq!(on_desktop.pinning_order(), [2, 7, 20, 21, 3]);
        assert_eq!(on_desktop.physical_cores(), 4);
        let on_server = machine(&[3, 4, 196, 197], server);
        assert_eq!(on_server.pinning_order(), [4, 3, 197, 196]);
        assert_eq!((on_server.physical_cores(), on_server.numa_nodes()), (3, 2));
        assert_eq!(machine(&[4, 6], server).numa_nodes(), 1);
        assert_eq!(machine(&[5, 9, 70], arm_server).pinning_order(), [5, 9, 70]);
    }
}

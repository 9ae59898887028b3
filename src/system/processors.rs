//! The CPUs that this process may use, and holding a thread on one of them.

use std::io;

/// How many threads of this process can run at once: its CPUs, or fewer under a quota.
pub fn cores() -> usize {
    #[cfg(windows)]
    if let Some(cpus) = cpus_of_several_groups() {
        return cpus;
    }
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Windows puts its CPUs in groups of up to 64, and the standard library counts only one group.
#[cfg(windows)]
#[allow(unsafe_code)]
fn cpus_of_several_groups() -> Option<usize> {
    use windows_sys::Win32::System::Threading::{
        ALL_PROCESSOR_GROUPS, GetActiveProcessorCount, GetActiveProcessorGroupCount,
    };
    // SAFETY: neither call takes a pointer or changes anything.
    let (groups, cpus) =
        unsafe { (GetActiveProcessorGroupCount(), GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)) };
    (groups > 1 && cpus > 0).then_some(cpus as usize)
}

/// The numbers of the CPUs that this process may use, in ascending order.
#[cfg(target_os = "linux")]
pub(crate) fn allowed() -> Option<Vec<usize>> {
    use rustix::thread::{CpuSet, sched_getaffinity};
    let set = sched_getaffinity(None).ok()?;
    Some((0..CpuSet::MAX_CPU).filter(|&cpu| set.is_set(cpu)).collect())
}

/// Holds the calling thread on one of those.
#[cfg(target_os = "linux")]
pub(crate) fn pin_this_thread(cpu: usize) -> io::Result<()> {
    use rustix::thread::{CpuSet, sched_setaffinity};
    let mut set = CpuSet::new();
    set.set(cpu);
    Ok(sched_setaffinity(None, &set)?)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn allowed() -> Option<Vec<usize>> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn pin_this_thread(_cpu: usize) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Ascending numbers of CPUs as Linux writes them: `0-7,16`.
pub(crate) fn as_ranges(cpus: &[usize]) -> String {
    let ranges = cpus.chunk_by(|cpu, next| cpu + 1 == *next).map(|range| match range {
        [first, .., last] => format!("{first}-{last}"),
        alone => alone[0].to_string(),
    });
    ranges.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_cpus_make_a_range() {
        assert_eq!(as_ranges(&[0, 1, 2, 3, 5, 7, 8]), "0-3,5,7-8");
        assert_eq!(as_ranges(&[16]), "16");
    }
}

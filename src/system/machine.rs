//! What the machine says of itself. None of it names the host or a user.

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

/// The processor's model, or failing that its architecture.
pub(crate) fn processor_name() -> String {
    let only_names = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(only_names);
    let model = system.cpus().first().map(|cpu| cpu.brand().trim());
    model.filter(|model| !model.is_empty()).unwrap_or(std::env::consts::ARCH).into()
}

/// The operating system and its kernel.
pub(crate) fn operating_system() -> Option<String> {
    Some(format!("{}, kernel {}", System::long_os_version()?, System::kernel_version()?))
}

/// The physical cores of the whole machine, whether or not this process may use them.
pub(crate) fn physical_cores() -> Option<usize> {
    System::physical_core_count()
}

/// The bytes of memory in the machine.
pub(crate) fn total_memory() -> Option<u64> {
    Some(memory()?.total_memory())
}

/// The bytes that programs could still take without swapping.
pub(crate) fn available_memory() -> Option<u64> {
    Some(memory()?.available_memory())
}

/// sysinfo gives zeros for a system that it cannot read.
fn memory() -> Option<System> {
    let only_memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    Some(System::new_with_specifics(only_memory)).filter(|system| system.total_memory() > 0)
}

#[cfg(test)]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod tests {
    #[test]
    fn the_name_is_the_one_that_linux_shows() {
        let shown = std::fs::read_to_string("/proc/cpuinfo").unwrap();
        assert!(shown.contains(&format!("model name\t: {}\n", super::processor_name())));
    }
}

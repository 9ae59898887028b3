//! Naming the processor.

/// The processor's model, or failing that its architecture.
pub(crate) fn name() -> String {
    let model = model().map(|model| model.trim().to_owned());
    model.filter(|model| !model.is_empty()).unwrap_or(std::env::consts::ARCH.into())
}

/// The processor's own brand string, which every system shows as its model.
#[cfg(target_arch = "x86_64")]
fn model() -> Option<String> {
    use std::arch::x86_64::__cpuid;
    const HIGHEST_LEAF: u32 = 0x8000_0000;
    const BRAND_LEAVES: [u32; 3] = [0x8000_0002, 0x8000_0003, 0x8000_0004];
    if __cpuid(HIGHEST_LEAF).eax < BRAND_LEAVES[2] {
        return None;
    }
    let words = BRAND_LEAVES.map(__cpuid).map(|leaf| [leaf.eax, leaf.ebx, leaf.ecx, leaf.edx]);
    let bytes = words.as_flattened().iter().flat_map(|word| word.to_le_bytes());
    String::from_utf8(bytes.take_while(|&byte| byte != 0).collect()).ok()
}

/// Linux on Arm gives the model only through `lscpu`, and macOS through `sysctl`.
#[cfg(not(target_arch = "x86_64"))]
fn model() -> Option<String> {
    let output = |program: &str, arguments: &[&str]| {
        let mut command = std::process::Command::new(program);
        let output = command.args(arguments).env("LC_ALL", "C").output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    };
    let by_lscpu = || {
        let text = output("lscpu", &[])?;
        text.lines().find_map(|line| line.trim().strip_prefix("Model name:")).map(str::to_owned)
    };
    by_lscpu().or_else(|| output("sysctl", &["-n", "machdep.cpu.brand_string"]))
}

#[cfg(test)]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod tests {
    #[test]
    fn the_name_is_the_one_that_linux_shows() {
        let shown = std::fs::read_to_string("/proc/cpuinfo").unwrap();
        assert!(shown.contains(&format!("model name\t: {}\n", super::name())));
    }
}

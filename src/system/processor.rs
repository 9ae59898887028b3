//! Naming the processor.

use std::process::Command;

/// The processor's model, or failing that its architecture.
pub(crate) fn name() -> String {
    let model = |text: String| {
        let mut fields = text.lines().filter_map(|line| line.split_once(':'));
        let field = fields.find(|(name, _)| name.trim().eq_ignore_ascii_case("model name"));
        field.map(|(_, model)| model.to_owned())
    };
    let output = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).env("LC_ALL", "C").output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    };
    // Linux on Arm gives the model only through `lscpu`, and macOS through `sysctl`.
    let name = std::fs::read_to_string("/proc/cpuinfo")
        .ok()
        .and_then(model)
        .or_else(|| model(output("lscpu", &[])?))
        .or_else(|| output("sysctl", &["-n", "machdep.cpu.brand_string"]));
    name.map_or(std::env::consts::ARCH.into(), |name| name.trim().into())
}

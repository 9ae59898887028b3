//! Refusing a list that is sure not to fit on its disk.

use crate::cli::output::Output;
use anyhow::{Result, bail};
use queens::{List, Options, Problem};

pub fn check(list: &List, problem: &Problem, options: &Options, output: &Output) -> Result<()> {
    let file = output.hidden_file().filter(|_| !output.is_compressed());
    let disk = file.and_then(|file| fs4::statvfs(file).ok());
    // Some file systems that know nothing of their size give zeros.
    let Some(disk) = disk.filter(|disk| disk.total_space() > 0) else { return Ok(()) };
    let room = if may_use_reserve() { disk.free_space() } else { disk.available_space() };
    if let Some(bytes) = list.bytes_if_over(room, problem, options)? {
        bail!(
            "this list would take about {}, and the disk of --output has {} free; take a part with \
             --limit or --sample, or compress it, as with -o FILE.csv.gz",
            in_units(bytes),
            in_units(disk.available_space() as f64)
        );
    }
    Ok(())
}

/// A disk may keep some room for root, which `df` does not count as available.
fn may_use_reserve() -> bool {
    #[cfg(unix)]
    return nix::unistd::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

/// `383 kB` or `2.0 TB`.
fn in_units(mut bytes: f64) -> String {
    let mut unit = "bytes";
    for larger in ["kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"] {
        if bytes >= 999.5 {
            bytes /= 1000.0;
            unit = larger;
        }
    }
    let decimals = usize::from(bytes < 9.95 && unit != "bytes");
    format!("{bytes:.decimals$} {unit}")
}

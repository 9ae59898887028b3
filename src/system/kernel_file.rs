//! The small files through which Linux describes the machine.

use std::path::Path;

/// The number that is all of `file`.
pub(super) fn number_in(file: &Path) -> Option<u64> {
    std::fs::read_to_string(file).ok()?.trim().parse().ok()
}

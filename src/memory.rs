//! How much memory tables may take when the caller does not say, and the refusal beyond a limit.

mod cgroup;
mod free;

use crate::{Error, Phrase, Result};
use std::sync::LazyLock;

const MOST: u64 = 4 << 30;

/// The rest of each limit is for code, stacks and the allocator. The process's own limits also
/// count address space that is only reserved, so they leave less.
pub(crate) static DEFAULT: LazyLock<u64> = LazyLock::new(|| {
    let own = ProcessLimits::current();
    let own = [own.address_space, own.data].into_iter().flatten().min();
    let cgroup = cgroup::of_this_process().iter().map(|group| group.limit).min();
    let shares = [own.map(|limit| limit / 2), cgroup.map(|limit| limit / 4 * 3)];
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

#[derive(Clone, Copy, Default)]
struct ProcessLimits {
    /// `ulimit -v`.
    address_space: Option<u64>,
    /// `ulimit -d`.
    data: Option<u64>,
}

impl ProcessLimits {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    fn current() -> Self {
        use nix::sys::resource::{Resource, getrlimit};
        // A limit has only 32 bits on some systems.
        let limit = |resource| getrlimit(resource).ok().map(|(soft, _)| soft as _);
        Self { address_space: limit(Resource::RLIMIT_AS), data: limit(Resource::RLIMIT_DATA) }
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    fn current() -> Self {
        Self::default()
    }
}

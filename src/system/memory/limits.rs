//! The limits of `ulimit` on memory.

#[derive(Clone, Copy, Default)]
pub(super) struct ProcessLimits {
    /// `ulimit -v`.
    pub address_space: Option<u64>,
    /// `ulimit -d`.
    pub data: Option<u64>,
}

impl ProcessLimits {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    pub fn current() -> Self {
        use nix::sys::resource::{Resource, getrlimit};
        // A limit has only 32 bits on some systems.
        let limit = |resource| getrlimit(resource).ok().map(|(soft, _)| soft as _);
        Self { address_space: limit(Resource::RLIMIT_AS), data: limit(Resource::RLIMIT_DATA) }
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    pub fn current() -> Self {
        Self::default()
    }
}

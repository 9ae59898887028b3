//! The `parquet` crate panics on some damage. Here that becomes an error like any other.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would come from decoding a damaged Parquet file, and reach the
/// caller of a [`Reader`](crate::format::Reader) as an error. A panic hook can then keep quiet.
///
/// ```
/// let report = std::panic::take_hook();
/// std::panic::set_hook(Box::new(move |panic| {
///     if !queens::format::is_catching_panics() {
///         report(panic);
///     }
/// }));
/// # assert!(!queens::format::is_catching_panics());
/// ```
pub fn is_catching_panics() -> bool {
    IS_GUARDED.get()
}

/// The result of `work`, or nothing if it panics.
#[cfg_attr(not(feature = "parquet"), expect(dead_code))]
pub(super) fn catching<T>(work: impl FnOnce() -> T) -> Option<T> {
    let was_guarded = IS_GUARDED.replace(true);
    let result = catch_unwind(AssertUnwindSafe(work)).ok();
    IS_GUARDED.set(was_guarded);
    result
}

//! The library's one error type.

use std::io;

/// Why a call gave no answer. The message names the cause and, where there is one, the remedy.
///
/// ```
/// # use queens::{Error, Problem};
/// assert!(matches!(Problem::new(33)?.count(), Err(Error::Limit(_))));
/// let error = Problem::new(8)?.place("i1".parse()?).unwrap_err();
/// assert_eq!(error.to_string(), "i1 is off the board, which runs from a1 to h8");
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is well formed, but passes a documented limit.
    #[error("{0}")]
    Limit(String),
    /// The request, or the content of a file, is wrong or contradicts itself.
    #[error("{0}")]
    Invalid(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A result failed a check, so it is wrong and is withheld. The machine or a stored sum is at
    /// fault, or this library is.
    #[error("{0}")]
    FailedCheck(String),
    /// [`Progress::cancel`](crate::Progress::cancel) stopped the work.
    #[error("cancelled")]
    Cancelled,
}

/// A result whose error is this library's.
pub type Result<T> = std::result::Result<T, Error>;

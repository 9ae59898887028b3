//! How a command came out, which is its exit code.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    /// The answer is no: no solution, a faulty list or a wrong count.
    No = 1,
    /// Bad arguments, bad input or an I/O failure, already reported.
    Failed = 2,
}

//! What did the work of a count.

use crate::Simd;
use crate::run::Tally;
use crate::system::machine;
use serde::Serialize;

/// One kind of machine's part in a count.
///
/// ```
/// # use queens::{Count, Engine, Evidence, Options, Problem, Shard, Simd};
/// let mut options = Options::default();
/// options.engine = Engine::Bundle;
/// options.simd = Simd::Scalar;
/// let record = Count::new(&Problem::new(8)?, &options)?.run_shard(Shard::WHOLE, None)?;
/// let machines = Evidence::gather([("all", record)])?.machines.unwrap();
/// assert_eq!(machines[0].simd, "scalar");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Work {
    /// The version of this crate that ran.
    pub version: String,
    /// The processor's model.
    pub processor: String,
    /// The instruction set.
    pub simd: String,
    /// The time of its tasks, on all threads together.
    pub core_seconds: f64,
    /// The terms that it counted again with the plain reference.
    pub spot_checks: u64,
}

impl Work {
    /// This machine, before it has done anything.
    pub(crate) fn here(simd: Simd) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            processor: machine::processor_name(),
            simd: simd.to_string(),
            core_seconds: 0.0,
            spot_checks: 0,
        }
    }

    /// This machine, having done the tasks of `tally`.
    pub(super) fn after(&self, tally: &Tally) -> Self {
        let core_seconds = tally.time.as_secs_f64();
        Self { core_seconds, spot_checks: tally.spot_checks, ..self.clone() }
    }

    /// Adds this to the entry of the same kind of machine, or else as a new one.
    pub(super) fn add_to(self, all: &mut Vec<Self>) {
        match all.iter_mut().find(|other| other.kind() == self.kind()) {
            Some(same) => {
                same.core_seconds += self.core_seconds;
                same.spot_checks = same.spot_checks.saturating_add(self.spot_checks);
            }
            None => all.push(self),
        }
    }

    pub(super) fn kind(&self) -> [&str; 3] {
        [&self.version, &self.processor, &self.simd]
    }
}

//! A total, with the reasons to believe it.

use super::merge::Shards;
use super::{Record, Work};
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

/// What the records of a count say about its total. Records of format version 1 hold no subtotals
/// and do not say what did the work, so for them those fields are `None`.
///
/// ```
/// # use queens::{Count, Engine, Evidence, Options, Problem, Shard};
/// let mut options = Options::default();
/// options.engine = Engine::Bundle;
/// let count = Count::new(&Problem::new(12)?, &options)?;
/// let first = count.run_shard(Shard::WHOLE, None)?;
/// let second = count.run_shard(Shard::WHOLE, None)?;
/// let evidence = Evidence::gather([("first", first), ("second", second)])?;
/// assert_eq!((evidence.total, evidence.confirmed_shards), (14_200, 1));
/// assert_eq!(evidence.by_even_queens.unwrap().values().sum::<u128>(), 14_200);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// The size of the board.
    pub n: usize,
    /// The number of solutions.
    pub total: u128,
    /// The solutions by their number of queens on squares whose row + column is even, like a1.
    /// A number that no solution has is left out.
    pub by_even_queens: Option<BTreeMap<usize, u128>>,
    /// The number of shards.
    pub shards: u64,
    /// How many of those have two or more records, which agree.
    pub confirmed_shards: u64,
    /// The terms that were counted again with the plain reference, in all records.
    pub spot_checks: Option<u64>,
    /// The time of all records, on all threads together.
    pub core_seconds: Option<f64>,
    /// Those two, for each kind of machine.
    pub machines: Option<Vec<Work>>,
    /// The identities that could be tested. All of them held.
    pub checks: Vec<&'static str>,
}

impl Evidence {
    /// As [`merge`](crate::merge), but a shard may have several records. If they differ, that is
    /// an [`Error::FailedCheck`] which names them.
    pub fn gather<Name: Display>(
        records: impl IntoIterator<Item = (Name, Record)>,
    ) -> Result<Self> {
        let records: Vec<_> = records.into_iter().collect();
        let shards = Shards::sort(&records)?;
        let confirmed_shards = confirmed(&shards)?;
        let tally = shards.sum()?;
        let counts = shards.identity.counts(tally)?;

        let mut machines = Vec::new();
        for work in records.iter().flat_map(|(_, record)| &record.work) {
            work.clone().add_to(&mut machines);
        }
        let spot_checks = machines.iter().map(|work| work.spot_checks).fold(0, u64::saturating_add);
        let core_seconds: f64 = machines.iter().map(|work| work.core_seconds).sum();
        let is_held = shards.identity.has_evidence();
        Ok(Self {
            n: counts.size,
            total: counts.total,
            by_even_queens: is_held.then(|| tally.by_even_queens.entries(counts.size).collect()),
            shards: shards.count,
            confirmed_shards,
            spot_checks: is_held.then_some(spot_checks),
            core_seconds: is_held.then_some(core_seconds),
            machines: is_held.then_some(machines),
            checks: counts.check(tally)?,
        })
    }
}

/// The number of shards with several records. Fails if any of those disagree.
fn confirmed<Name: Display>(shards: &Shards<Name>) -> Result<u64> {
    let mut repeated = BTreeSet::new();
    let mut conflicts = Vec::new();
    for [(first_name, first), (name, record)] in shards.repeats() {
        repeated.insert(record.shard.index());
        if record != first {
            conflicts.push(format!("{first_name} and {name} disagree on shard {}", record.shard));
        }
    }
    if conflicts.is_empty() {
        return Ok(repeated.len() as u64);
    }
    let conflicts = conflicts.join("; ");
    Err(Error::FailedCheck(format!(
        "{conflicts}; a third run, on another machine, shows which is wrong"
    )))
}

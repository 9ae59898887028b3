//! A total, with the reasons to believe it.

use super::merge::{self, Named, Shards};
use super::{Record, Work};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::fmt::Display;

/// What the records of a count say about its total. Only [`Engine::Bundle`](crate::Engine::Bundle)
/// keeps subtotals, and format version 1 does not say what did the work. What is unknown is `None`.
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
    /// How many of those have records from separate runs, which agree.
    pub confirmed_shards: u64,
    /// The terms that were counted again with the plain reference, in all records.
    pub spot_checks: Option<u64>,
    /// The time of all records, on all threads together.
    pub core_seconds: Option<f64>,
    /// Those two, for each kind of machine.
    pub machines: Option<Vec<Work>>,
    /// The identities that could be tested. All of them held.
    pub checks: Vec<&'static str>,
    /// The name of each record that added nothing, with that of an earlier one whose run it may
    /// share: a copy, say, or a second print of a finished checkpoint.
    pub repeats: Vec<(String, String)>,
}

impl Evidence {
    /// As [`merge`](crate::merge()), but a shard may have several records. If they differ, that is
    /// an [`Error::FailedCheck`] which names them.
    pub fn gather<Name: Display>(
        records: impl IntoIterator<Item = (Name, Record)>,
    ) -> Result<Self> {
        Self::of(&merge::named(records))
    }

    fn of(records: &[Named]) -> Result<Self> {
        let shards = Shards::sort(records)?;
        check_agreement(&shards)?;
        let tally = shards.sum()?;
        let counts = shards.identity.counts(tally)?;

        let mut repeats = Vec::new();
        let mut counted = Vec::new();
        let mut confirmed_shards = 0;
        for records in shards.by_index.values() {
            let separate = of_separate_runs(records, &mut repeats);
            confirmed_shards += u64::from(separate.len() > 1);
            counted.extend(separate);
        }
        let mut machines = Vec::new();
        for work in counted.iter().flat_map(|record| &record.history.work) {
            work.clone().add_to(&mut machines);
        }
        let spot_checks = machines.iter().map(|work| work.spot_checks).fold(0, u64::saturating_add);
        let core_seconds = machines.iter().fold(0.0, |sum, work| sum + work.core_seconds);
        let is_known = counted.iter().all(|record| record.history.has_all_work());
        let subtotals = tally.by_even_queens.entries(counts.size);
        Ok(Self {
            n: counts.size,
            total: counts.total,
            by_even_queens: shards.identity.has_subtotals().then(|| subtotals.collect()),
            shards: shards.count,
            confirmed_shards,
            spot_checks: is_known.then_some(spot_checks),
            core_seconds: is_known.then_some(core_seconds),
            machines: is_known.then_some(machines),
            checks: counts.check(tally)?,
            repeats,
        })
    }
}

/// The records of one shard that share no run with an earlier one. The others go to `repeats`.
fn of_separate_runs<'a>(
    records: &[&'a Named],
    repeats: &mut Vec<(String, String)>,
) -> Vec<&'a Record> {
    let mut separate: Vec<&Named> = Vec::new();
    for &named @ (name, record) in records {
        match separate.iter().find(|(_, other)| other.history.may_share_a_run(&record.history)) {
            Some((earlier, _)) => repeats.push((name.clone(), earlier.clone())),
            None => separate.push(named),
        }
    }
    separate.into_iter().map(|(_, record)| record).collect()
}

/// Fails if two records of a shard disagree.
fn check_agreement(shards: &Shards) -> Result<()> {
    let mut conflicts = Vec::new();
    for [(first_name, first), (name, record)] in shards.repeats() {
        if record != first {
            conflicts.push(format!("{first_name} and {name} disagree on shard {}", record.shard));
        }
    }
    if conflicts.is_empty() {
        return Ok(());
    }
    let conflicts = conflicts.join("; ");
    Err(Error::FailedCheck(format!(
        "{conflicts}; a third run, on another machine, shows which is wrong"
    )))
}

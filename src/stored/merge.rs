//! Adding shard records up.

use super::{Identity, Record};
use crate::error::{Mismatch, Setting};
use crate::run::Tally;
use crate::{Counts, Error, Result};
use std::collections::BTreeMap;
use std::fmt::Display;

/// The answer of a count, from a record of each of its shards. Each comes with a name for errors.
///
/// Fails if a record is repeated or belongs to another count. If shards are missing, the error
/// lists them as `sbatch --array` takes them. A record that version 0.1.0 may have miscounted
/// leaves its shard missing. An impossible total is an [`Error::FailedCheck`].
///
/// ```
/// # use queens::{Count, Options, Problem, Shard, merge};
/// let count = Count::new(&Problem::new(12)?, &Options::default())?;
/// let first = count.run_shard(Shard::new(0, 2)?, None)?;
/// let second = count.run_shard(Shard::new(1, 2)?, None)?;
/// assert_eq!(merge([("first", first), ("second", second)])?.total, 14_200);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn merge<Name: Display>(records: impl IntoIterator<Item = (Name, Record)>) -> Result<Counts> {
    add_up(&named(records))
}

fn add_up(records: &[Named]) -> Result<Counts> {
    let shards = Shards::sort(records)?;
    if let Some([(earlier, _), (name, record)]) = shards.repeats().next() {
        let message = format!("{name} repeats shard {}, which {earlier} holds", record.shard);
        return Err(Error::Invalid(message));
    }
    shards.identity.counts(shards.sum()?)
}

pub(super) type Named = (String, Record);

pub(super) fn named(records: impl IntoIterator<Item = (impl Display, Record)>) -> Vec<Named> {
    records.into_iter().map(|(name, record)| (name.to_string(), record)).collect()
}

/// The records of one count, by shard.
pub(super) struct Shards<'a> {
    pub identity: &'a Identity,
    pub count: u64,
    /// The records that can be trusted.
    pub by_index: BTreeMap<u64, Vec<&'a Named>>,
    miscounted: Vec<&'a Named>,
}

impl<'a> Shards<'a> {
    /// Fails if some record belongs to another count than most do.
    pub fn sort(records: &'a [Named]) -> Result<Self> {
        let Some((model_name, model)) = majority(records) else {
            return Err(Error::Invalid("there are no records to merge".into()));
        };
        let belonging = records.iter().filter(|(_, record)| mismatch(record, model).is_none());
        let count = model.shard.count();
        let (miscounted, trusted): (Vec<_>, Vec<_>) =
            belonging.partition(|(_, record)| record.may_be_miscounted);
        let mut shards =
            Self { identity: &model.identity, count, by_index: BTreeMap::new(), miscounted };
        for named @ (_, record) in trusted {
            shards.by_index.entry(record.shard.index()).or_default().push(named);
        }
        let mut strays =
            records.iter().filter_map(|(name, record)| Some((name, mismatch(record, model)?)));
        let Some((name, mismatch)) = strays.next() else { return Ok(shards) };
        Err(Error::StrayRecord {
            name: name.clone(),
            model: model_name.clone(),
            mismatch: Box::new(mismatch),
            missing: shards.missing(),
        })
    }

    /// Each record of a shard but the first, after that first.
    pub fn repeats(&self) -> impl Iterator<Item = [&'a Named; 2]> {
        self.by_index.values().flat_map(|all| all[1..].iter().map(|&later| [all[0], later]))
    }

    /// The sum of one record of each shard. Fails if a shard has none.
    pub fn sum(&self) -> Result<Tally> {
        let is_replaced = |record: &Record| self.by_index.contains_key(&record.shard.index());
        if let Some((name, _)) = self.miscounted.iter().find(|(_, record)| !is_replaced(record)) {
            return Err(Error::MiscountedShards { name: name.clone(), missing: self.missing() });
        }
        let absent = self.count - self.by_index.len() as u64;
        if absent > 0 {
            return Err(Error::MissingShards {
                absent,
                shards: self.count,
                missing: self.missing(),
            });
        }
        Ok(self.by_index.values().map(|records| records[0].1.tally).sum())
    }

    fn missing(&self) -> String {
        gaps(self.by_index.keys().copied(), self.count)
    }
}

/// How `record` differs from `model`, if it is not of the same count.
fn mismatch(record: &Record, model: &Record) -> Option<Mismatch> {
    let other_shards = || Mismatch::of(Setting::Shards, record.shard.count(), model.shard.count());
    record.identity.mismatch(&model.identity).or_else(other_shards)
}

/// A record of the count that most belong to, if one has a majority, so that a stray is blamed.
fn majority(records: &[Named]) -> Option<&Named> {
    let (mut leader, mut lead) = (records.first()?, 0);
    for candidate @ (_, record) in records {
        if lead == 0 {
            leader = candidate;
        }
        lead += if mismatch(record, &leader.1).is_none() { 1 } else { -1 };
    }
    Some(leader)
}

/// The numbers below `end` that the ascending `present` lacks, as in `3,17-19`.
fn gaps(present: impl Iterator<Item = u64>, end: u64) -> String {
    let (mut next, mut gaps) = (0, Vec::new());
    for index in present.chain([end]) {
        match index - next {
            0 => {}
            1 => gaps.push(next.to_string()),
            _ => gaps.push(format!("{next}-{}", index - 1)),
        }
        next = index.saturating_add(1);
    }
    gaps.join(",")
}

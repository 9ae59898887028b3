//! Adding shard records up.

use super::Record;
use crate::run::Tally;
use crate::{Counts, Error, Result};
use std::collections::BTreeMap;
use std::fmt::Display;

/// The answer of a count, from a record of each of its shards. Each comes with a name for errors.
///
/// Fails if a record is repeated or belongs to another count. If shards are missing, the error
/// lists them as `sbatch --array` takes them. An impossible total is an [`Error::FailedCheck`].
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
    let refuse = |reason: String| Err(Error::Invalid(reason));
    let records: Vec<_> = records.into_iter().collect();
    let Some((model_name, model)) = majority(&records) else {
        return refuse("there are no records to merge".into());
    };
    let (mut names, mut tally, shards) = (BTreeMap::new(), Tally::default(), model.shard.count());
    for (name, record) in &records {
        let other_shards = format!("it is one of {} shards, not {shards}", record.shard.count());
        let difference = record.identity.difference(&model.identity);
        if let Some(reason) =
            difference.or((record.shard.count() != shards).then_some(other_shards))
        {
            return refuse(format!("{name} does not belong with {model_name}: {reason}"));
        }
        if let Some(earlier) = names.insert(record.shard.index(), name) {
            return refuse(format!("{name} repeats shard {}, which {earlier} holds", record.shard));
        }
        tally = tally + record.tally;
    }
    if (names.len() as u64) < shards {
        let (count, missing) = (shards - names.len() as u64, gaps(names.into_keys(), shards));
        return refuse(format!("{count} of {shards} shards have no record; missing: {missing}"));
    }
    model.identity.counts(tally)
}

/// A record of the count that most belong to, if one has a majority, so that a stray is blamed.
fn majority<Name>(records: &[(Name, Record)]) -> Option<&(Name, Record)> {
    let (mut leader, mut lead) = (records.first()?, 0);
    for candidate @ (_, record) in records {
        if lead == 0 {
            leader = candidate;
        }
        let same =
            record.identity == leader.1.identity && record.shard.count() == leader.1.shard.count();
        lead += if same { 1 } else { -1 };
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

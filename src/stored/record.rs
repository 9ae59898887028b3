//! The result of one shard.

use super::document::{self, Contents, Kind};
use super::{Identity, Work};
use crate::run::{Ledger, Tally};
use crate::{Counts, Result, Shard};
use std::io::Read;
use std::time::Duration;

/// The finished work of one shard, which [`merge`](crate::merge) adds to the others'.
///
/// Two records are equal if they give the same sums for the same shard, whatever did the work.
///
/// ```
/// # use queens::{Count, Options, Problem, Record, Shard};
/// let count = Count::new(&Problem::new(8)?, &Options::default())?;
/// let record = count.run_shard(Shard::new(0, 2)?, None)?;
/// assert_eq!(Record::from_json(record.to_json().as_bytes())?, record);
/// assert_eq!(record.counts(), None); // The other half is missing.
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) identity: Identity,
    pub(super) shard: Shard,
    pub(super) tally: Tally,
    pub(super) work: Vec<Work>,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity && self.shard == other.shard && self.tally == other.tally
    }
}

impl Eq for Record {}

impl Record {
    /// The time and the spot checks belong to `work`, and are dropped from `tally`.
    pub(crate) fn new(identity: Identity, shard: Shard, tally: Tally, work: Vec<Work>) -> Self {
        let tally = Tally { spot_checks: 0, time: Duration::ZERO, ..tally };
        Self { identity, shard, tally, work }
    }

    /// Fails if this is the only shard of its count, and its total is impossible.
    pub(crate) fn checked(self) -> Result<Self> {
        if self.shard == Shard::WHOLE {
            self.identity.counts(self.tally)?;
        }
        Ok(self)
    }

    /// Reads what [`to_json`](Self::to_json) wrote. Fails if it is damaged or of a later version.
    pub fn from_json(source: impl Read) -> Result<Self> {
        let Contents { identity, shard, ledger, work } = document::read(Kind::Record, source)?;
        Ok(Self::new(identity, shard, ledger.tally, work))
    }

    /// The stored form: one line of JSON.
    pub fn to_json(&self) -> String {
        let Self { identity, shard, tally, work } = self.clone();
        let ledger = Ledger { tally, ..Ledger::default() };
        document::write(Kind::Record, Contents { identity, shard, ledger, work })
    }

    /// Which part of the count this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The answer, if this is the only shard of its count and its total is possible.
    pub fn counts(&self) -> Option<Counts> {
        self.identity.counts(self.tally).ok().filter(|_| self.shard == Shard::WHOLE)
    }
}

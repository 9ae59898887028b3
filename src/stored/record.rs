//! The result of one shard.

use super::document::{self, Contents, Kind, LATEST_VERSION};
use super::{History, Identity, miscount};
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
    pub(super) history: History,
    /// A record is written in the format that it was read in, so a doubt about it is never lost.
    version: u64,
    pub(super) may_be_miscounted: bool,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity && self.shard == other.shard && self.tally == other.tally
    }
}

impl Eq for Record {}

impl Record {
    /// The time and the spot checks belong to `history`, and are dropped from `tally`.
    pub(crate) fn new(identity: Identity, shard: Shard, tally: Tally, history: History) -> Self {
        let tally = Tally { spot_checks: 0, time: Duration::ZERO, ..tally };
        Self { identity, shard, tally, history, version: LATEST_VERSION, may_be_miscounted: false }
    }

    /// Fails if this is the only shard of its count, and its total is impossible.
    pub(crate) fn checked(self) -> Result<Self> {
        if self.shard == Shard::WHOLE {
            self.identity.counts(self.tally)?;
        }
        Ok(self)
    }

    /// Reads what [`to_json`](Self::to_json) wrote. Fails if it is damaged or of a later version.
    pub fn from_json(mut source: impl Read) -> Result<Self> {
        let contents = document::read(Kind::Record, &mut source)?;
        let may_be_miscounted = miscount::is_in_record(&contents);
        let Contents { version, identity, shard, ledger, history } = contents;
        Ok(Self { version, may_be_miscounted, ..Self::new(identity, shard, ledger.tally, history) })
    }

    /// The stored form: one line of JSON.
    pub fn to_json(&self) -> String {
        let Self { version, identity, shard, tally, history, .. } = self.clone();
        let ledger = Ledger { tally, ..Ledger::default() };
        document::write(Kind::Record, Contents { version, identity, shard, ledger, history })
    }

    /// Which part of the count this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The answer, if this is the only shard of its count, and its total can be trusted. If not,
    /// [`merge`](crate::merge) says why.
    pub fn counts(&self) -> Option<Counts> {
        let is_answer = self.shard == Shard::WHOLE && !self.may_be_miscounted;
        self.identity.counts(self.tally).ok().filter(|_| is_answer)
    }
}

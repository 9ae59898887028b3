//! The result of one shard.

use super::document::{self, Identity, Kind};
use crate::run::{Ledger, Tally};
use crate::{Counts, Result, Shard};
use std::io::Read;

/// The finished work of one shard, which [`merge`](crate::merge) adds to the others'.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) identity: Identity,
    pub(crate) shard: Shard,
    pub(crate) tally: Tally,
}

impl Record {
    /// Reads what [`to_json`](Self::to_json) wrote. Fails if it is damaged or of a later version.
    pub fn from_json(source: impl Read) -> Result<Self> {
        let (identity, shard, ledger) = document::read(Kind::Record, source)?;
        Ok(Self { identity, shard, tally: ledger.tally })
    }

    /// The stored form: one line of JSON.
    pub fn to_json(&self) -> String {
        let ledger = Ledger { tally: self.tally, ..Ledger::default() };
        document::write(Kind::Record, &self.identity, self.shard, &ledger)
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

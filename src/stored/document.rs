//! The JSON that checkpoints and shard records are stored as. Every later release must read it.

use super::{History, Identity, Work};
use crate::run::{Ledger, Schedule, Subtotals, Tally};
use crate::system::read_small_text;
use crate::{Error, Result, Shard};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::Read;

pub(super) const LATEST_VERSION: u64 = 3;
const FIRST_WITH_WORK: u64 = 2;
const FIRST_WITH_RUNS: u64 = 3;
/// No document comes near this size, so a larger file is something else.
const MAX_BYTES: u64 = 16 << 20;
/// No sum comes near this, and any number of sums below it add up without overflow.
const MAX_SUM: u128 = 1 << 96;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Checkpoint,
    Record,
}

impl Kind {
    fn tag(self) -> &'static str {
        if self == Self::Checkpoint { "queens-checkpoint" } else { "queens-shard" }
    }

    fn name(self) -> &'static str {
        if self == Self::Checkpoint { "checkpoint" } else { "shard record" }
    }
}

/// All that a document says.
#[derive(Clone, Debug)]
pub(super) struct Contents {
    pub version: u64,
    pub identity: Identity,
    pub shard: Shard,
    /// In a record, only its tally is stored.
    pub ledger: Ledger,
    pub history: History,
}

impl Contents {
    /// A shard of which nothing is done.
    pub fn empty(identity: Identity, shard: Shard) -> Self {
        let version = LATEST_VERSION;
        Self { version, identity, shard, ledger: Ledger::default(), history: History::default() }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    format: String,
    version: u64,
    count: Identity,
    shard: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    done: Option<Done>,
    sums: Sums,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    work: Option<Vec<StoredWork>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    runs: Option<Vec<String>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Done {
    below: u64,
    beyond: Vec<u64>,
}

/// In decimal strings, since many JSON readers round large numbers.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sums {
    solutions: String,
    half_turn: String,
    quarter_turn: String,
    classes: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_even_queens: Option<BTreeMap<usize, String>>,
}

impl Sums {
    fn new(identity: &Identity, tally: Tally) -> Self {
        let subtotals = tally.by_even_queens.entries(identity.n);
        let subtotals = subtotals.map(|(queens, solutions)| (queens, solutions.to_string()));
        Self {
            solutions: tally.solutions.to_string(),
            half_turn: tally.half_turn.to_string(),
            quarter_turn: tally.quarter_turn.to_string(),
            classes: tally.classes.to_string(),
            by_even_queens: identity.has_subtotals().then(|| subtotals.collect()),
        }
    }

    fn tally(&self, identity: &Identity) -> Option<Tally> {
        let mut by_even_queens = Subtotals::default();
        for (&queens, solutions) in self.by_even_queens.iter().flatten() {
            identity.n.checked_sub(queens).filter(|odd_queens| odd_queens % 2 == 0)?;
            by_even_queens = by_even_queens + Subtotals::of(queens, parse_sum(solutions)?);
        }
        Some(Tally {
            solutions: parse_sum(&self.solutions)?,
            half_turn: parse_sum(&self.half_turn)?,
            quarter_turn: parse_sum(&self.quarter_turn)?,
            classes: parse_sum(&self.classes)?,
            by_even_queens,
            ..Tally::default()
        })
    }
}

fn parse_sum(text: &str) -> Option<u128> {
    text.parse().ok().filter(|&sum| sum < MAX_SUM)
}

/// A [`Work`] whose time is a whole number, so that the checksum need not depend on how a
/// fraction is spelt.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredWork {
    version: String,
    processor: String,
    simd: String,
    core_milliseconds: u64,
    spot_checks: u64,
}

impl From<Work> for StoredWork {
    fn from(Work { version, processor, simd, core_seconds, spot_checks }: Work) -> Self {
        let core_milliseconds = (core_seconds * 1000.0).round() as u64;
        Self { version, processor, simd, core_milliseconds, spot_checks }
    }
}

impl From<StoredWork> for Work {
    fn from(stored: StoredWork) -> Self {
        let StoredWork { version, processor, simd, core_milliseconds, spot_checks } = stored;
        let core_seconds = core_milliseconds as f64 / 1000.0;
        Self { version, processor, simd, core_seconds, spot_checks }
    }
}

/// The part of a document that every version has.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

impl Document {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers always serialise")
    }

    /// The CRC-32 of the compact JSON, while that has no checksum.
    fn digest(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.to_json().as_bytes()))
    }

    fn contents(self, kind: Kind) -> Option<Contents> {
        if !(1..=32).contains(&self.count.n) {
            return None;
        }
        let tally = self.sums.tally(&self.count)?;
        let shard = self.shard.parse().ok()?;
        let steps = Schedule::new(self.count.tasks, shard).steps;
        let Done { below, beyond } = match kind {
            Kind::Checkpoint => self.done?,
            Kind::Record => {
                self.done.is_none().then(|| Done { below: steps, beyond: Vec::new() })?
            }
        };
        let in_range = below <= steps && beyond.iter().all(|&step| below < step && step < steps);
        let ledger = Ledger { below, beyond: beyond.into_iter().collect(), tally };
        let work = self.work.into_iter().flatten().map(Work::from).collect();
        let history = match self.runs {
            Some(runs) => History { runs, work },
            None if ledger.finished() == 0 && steps > 0 => History::default(),
            None => History::unnamed(work),
        };
        let version = self.version;
        in_range.then_some(Contents { version, identity: self.count, shard, ledger, history })
    }
}

/// One line of JSON. A record leaves out which steps are done, since all are.
pub(super) fn write(kind: Kind, contents: Contents) -> String {
    let Contents { version, identity, shard, ledger, history } = contents;
    let work = history.work.into_iter().map(StoredWork::from);
    let done = Done { below: ledger.below, beyond: ledger.beyond.iter().copied().collect() };
    let mut document = Document {
        format: kind.tag().into(),
        version,
        shard: shard.to_string(),
        done: (kind == Kind::Checkpoint).then_some(done),
        sums: Sums::new(&identity, ledger.tally),
        work: (version >= FIRST_WITH_WORK).then(|| work.collect()),
        runs: (version >= FIRST_WITH_RUNS).then_some(history.runs),
        count: identity,
        checksum: String::new(),
    };
    document.checksum = document.digest();
    document.to_json() + "\n"
}

pub(super) fn read(kind: Kind, source: &mut dyn Read) -> Result<Contents> {
    let name = kind.name();
    let Some(text) = read_small_text(source, MAX_BYTES)? else {
        return refuse(format!("it is not a {name}"));
    };
    let label = match serde_json::from_str::<Label>(&text) {
        Ok(label) => label,
        Err(error) if error.is_eof() => return refuse(format!("it is cut short, or not a {name}")),
        Err(_) => return refuse(format!("it is damaged, or not a {name}")),
    };
    match [Kind::Checkpoint, Kind::Record].into_iter().find(|kind| kind.tag() == label.format) {
        Some(found) if found == kind => {}
        Some(found) => return refuse(format!("it is a {}, not a {name}", found.name())),
        None => return refuse(format!("it is not a {name}")),
    }
    if label.version > LATEST_VERSION {
        let found = label.version;
        return refuse(format!(
            "it has format version {found}, and needs a newer release of queens"
        ));
    }
    let intact = serde_json::from_str::<Document>(&text).ok().and_then(|mut document| {
        let checksum = std::mem::take(&mut document.checksum);
        (checksum == document.digest()).then_some(document)?.contents(kind)
    });
    intact.map_or_else(|| refuse("it is damaged or altered: it fails its checksum".into()), Ok)
}

fn refuse(reason: String) -> Result<Contents> {
    Err(Error::Invalid(reason))
}

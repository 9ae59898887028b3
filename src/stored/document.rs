//! The JSON that checkpoints and shard records are stored as. Every later release must read it.

use crate::run::{Ledger, Plan, Schedule, Tally};
use crate::{Counts, Engine, Error, Problem, Result, Shard, Square};
use serde::{Deserialize, Serialize};
use std::io::Read;

const VERSION: u64 = 1;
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

/// What is being counted, and how it is cut into tasks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Identity {
    n: usize,
    place: Vec<String>,
    block: Vec<String>,
    fundamental: bool,
    engine: String,
    pub(super) tasks: u64,
    plan: String,
}

impl Identity {
    pub fn new(problem: &Problem, fundamental: bool, engine: Engine, plan: &dyn Plan) -> Self {
        let names = |squares: &[Square]| squares.iter().map(Square::to_string).collect();
        Self {
            n: problem.size(),
            place: names(problem.placed()),
            block: names(problem.blocked()),
            fundamental,
            engine: engine.to_string(),
            tasks: plan.tasks(),
            plan: format!("{:08x}", plan.fingerprint()),
        }
    }

    /// The answer that `tally`, the sum of all tasks, gives. Fails if it is impossible.
    pub fn counts(&self, tally: Tally) -> Result<Counts> {
        let is_puzzle = !(self.place.is_empty() && self.block.is_empty());
        Counts::new(self.n, is_puzzle, self.fundamental, tally)
    }

    /// The first way in which this differs from `other`, as "it is for …, not …".
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let facts = |it: &Self| {
            let squares = |flag, names: &[String]| match names.is_empty() {
                true => format!("no {flag}"),
                false => format!("{flag} {}", names.join(",")),
            };
            let classes = "a count with classes (--fundamental, csv or json)";
            [
                format!("N = {}", it.n),
                squares("--place", &it.place),
                squares("--block", &it.block),
                format!("--engine {}", it.engine),
                if it.fundamental { classes } else { "the total alone" }.to_owned(),
                format!("the task plan {} of {} tasks", it.plan, it.tasks),
            ]
        };
        let (ours, theirs) = facts(self).into_iter().zip(facts(other)).find(|(a, b)| a != b)?;
        Some(format!("it is for {}, not {}", ours.escape_debug(), theirs.escape_debug()))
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

    fn contents(self, kind: Kind) -> Option<(Identity, Shard, Ledger)> {
        let sum = |text: &str| text.parse().ok().filter(|&sum| sum < MAX_SUM);
        let tally = Tally {
            solutions: sum(&self.sums.solutions)?,
            half_turn: sum(&self.sums.half_turn)?,
            quarter_turn: sum(&self.sums.quarter_turn)?,
            classes: sum(&self.sums.classes)?,
        };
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
        (in_range && (1..=32).contains(&self.count.n)).then_some((self.count, shard, ledger))
    }
}

/// One line of JSON. A record leaves out which steps are done, since all are.
pub(super) fn write(kind: Kind, identity: &Identity, shard: Shard, ledger: &Ledger) -> String {
    let done = Done { below: ledger.below, beyond: ledger.beyond.iter().copied().collect() };
    let mut document = Document {
        format: kind.tag().into(),
        version: VERSION,
        count: identity.clone(),
        shard: shard.to_string(),
        done: (kind == Kind::Checkpoint).then_some(done),
        sums: Sums {
            solutions: ledger.tally.solutions.to_string(),
            half_turn: ledger.tally.half_turn.to_string(),
            quarter_turn: ledger.tally.quarter_turn.to_string(),
            classes: ledger.tally.classes.to_string(),
        },
        checksum: String::new(),
    };
    document.checksum = document.digest();
    document.to_json() + "\n"
}

pub(super) fn read(kind: Kind, source: impl Read) -> Result<(Identity, Shard, Ledger)> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let (name, refuse) = (kind.name(), |reason: String| Err(Error::Invalid(reason)));
    let label = match serde_json::from_slice::<Label>(bytes) {
        Ok(label) => label,
        Err(error) if error.is_eof() => return refuse(format!("it is cut short, or not a {name}")),
        Err(_) => return refuse(format!("it is damaged, or not a {name}")),
    };
    match [Kind::Checkpoint, Kind::Record].into_iter().find(|kind| kind.tag() == label.format) {
        Some(found) if found == kind => {}
        Some(found) => return refuse(format!("it is a {}, not a {name}", found.name())),
        None => return refuse(format!("it is not a {name}")),
    }
    if label.version > VERSION {
        let found = label.version;
        return refuse(format!(
            "it has format version {found}, and needs a newer release of queens"
        ));
    }
    let intact = serde_json::from_slice::<Document>(bytes).ok().and_then(|mut document| {
        let checksum = std::mem::take(&mut document.checksum);
        (checksum == document.digest()).then_some(document)?.contents(kind)
    });
    intact.map_or_else(|| refuse("it is damaged or altered: it fails its checksum".into()), Ok)
}

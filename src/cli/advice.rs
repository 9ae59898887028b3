//! The flag that helps with each of the library's errors.

use queens::error::{Capability, MemoryUse, Mismatch, Setting};
use queens::{Error, Simd};

/// Where a user whose boards were not recognised can see what is read.
pub const NOTATIONS: &str = "docs/checking.md lists the notations, under \"Free text\"";

/// An error with its causes, and with what to do about it if a flag can help.
pub fn explain(error: &anyhow::Error) -> String {
    match error.downcast_ref().and_then(advice) {
        Some(advice) => format!("{error:#}; {advice}"),
        None => format!("{error:#}"),
    }
}

fn advice(error: &Error) -> Option<String> {
    Some(match error {
        Error::Memory { what, .. } => for_memory(*what),
        Error::EngineLacks { engine, capability } => for_engine(engine, *capability),
        Error::TooManyTasks { deepest } => format!("give --task-depth {deepest} or less"),
        Error::MissingSimd(_) => {
            let names: Vec<_> = Simd::available().iter().map(Simd::to_string).collect();
            format!("--simd can be auto, {} here", names.join(", "))
        }
        Error::SlowTables => "lower --memory, so that each task builds its own".into(),
        Error::SlowTasks => "lower --threads to the cores that are idle, or raise --memory".into(),
        Error::PictureFull { most, .. } => format!("give --limit {most} or less, or a text format"),
        Error::Delay(_) => "give another --delay".into(),
        Error::UndrawnAttacks => "--attacks goes only with --format grid, svg or png".into(),
        Error::CrowdedLine { .. } => "use --format grid or squares".into(),
        Error::NoBoard => NOTATIONS.into(),
        Error::UnknownBase { .. } => "give --base 0 or --base 1".into(),
        Error::UnknownSize(_) => "give --size N".into(),
        Error::OtherSize { .. } => "drop --size or the puzzle, or correct it".into(),
        Error::NoMarks(_) => "drop --marks".into(),
        Error::BlockedInList { .. } => "draw a grid with x for them, or give --block".into(),
        Error::Checkpoint { reason, .. } => for_checkpoint(reason),
        Error::StrayRecord { mismatch, missing, .. } => for_stray_record(mismatch, missing)?,
        Error::DifferentBenchmarks(_) => {
            "run each with the same N, and all or none with --rate".into()
        }
        Error::NoBenchmark => "save one with queens bench -o FILE.json or FILE.csv".into(),
        Error::CannotPin => "drop --pin".into(),
        _ => return None,
    })
}

fn for_memory(what: MemoryUse) -> String {
    match what {
        MemoryUse::JoinTables => "raise --memory, lower --threads or use --engine backtrack".into(),
        MemoryUse::BundleLists => "raise --memory or lower --threads".into(),
        MemoryUse::Sample => "lower --sample, or raise --memory".into(),
        MemoryUse::WholeList => "drop --engine recursive, or raise --memory".into(),
        MemoryUse::Copies(copies) => {
            format!("raise --memory, or use a smaller N or fewer threads than -j {copies}")
        }
        _ => "raise --memory".into(),
    }
}

fn for_engine(engine: &str, capability: Capability) -> String {
    let flags = match capability {
        Capability::Puzzles => "--place, --block and --board",
        Capability::PuzzleClasses => "--fundamental, --format csv and --format json",
        Capability::BySquare => "--by-square",
        Capability::StoredCounts => "--shard and --checkpoint",
        Capability::Estimates => "--estimate",
        Capability::Samples => "--sample",
        _ => return format!("drop --engine {engine}"),
    };
    format!("drop --engine {engine}, or {flags}")
}

fn for_checkpoint(reason: &Error) -> String {
    let afresh = "to start afresh, give --checkpoint another name";
    match reason {
        Error::OtherCount(mismatch) => match flag_for(mismatch) {
            Some(flag) => format!("to resume it, {flag}; {afresh}"),
            None => afresh.into(),
        },
        _ => afresh.into(),
    }
}

/// What to change in a command, so that it asks for what a file holds.
fn flag_for(Mismatch { setting, found, .. }: &Mismatch) -> Option<String> {
    let flag = match setting {
        Setting::Placed => "--place",
        Setting::Blocked => "--block",
        Setting::Engine => "--engine",
        Setting::Shard => "--shard",
        Setting::Classes if found == "true" => return Some("give --fundamental".into()),
        Setting::Classes => return Some("drop --fundamental, and --format csv or json".into()),
        _ => return None,
    };
    Some(if found.is_empty() { format!("drop {flag}") } else { format!("give {flag} {found}") })
}

fn for_stray_record(mismatch: &Mismatch, missing: &str) -> Option<String> {
    let engine = &mismatch.wanted;
    let remedy = match (mismatch.setting, missing) {
        (Setting::Classes, _) => return Some("give --fundamental to all shards or none".into()),
        (Setting::Engine, "") => {
            format!("leave out the records that are not from --engine {engine}")
        }
        (Setting::Engine, _) => format!(
            "delete the other engine's records and checkpoints, and run these shards again with \
             --engine {engine}: {missing}"
        ),
        _ => return None,
    };
    Some(format!("each engine cuts the count in its own way, so {remedy}"))
}

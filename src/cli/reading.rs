//! The flags of the commands that read boards.

use anyhow::Result;
use queens::format::{Notation, Reader, Reading};
use std::{io, path::Path};

pub const HEADER_AGAINST_BY_ROW: &str =
    "the header says that the lists go by column; drop --by-row, or name the columns row1,row2,…";

#[derive(clap::Args)]
#[command(next_help_heading = "Reading boards")]
pub struct Hints {
    /// The size of the boards [default: decided from the file]
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// Whether numbers count from 0 or from 1 [default: decided from the file]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub base: Option<u8>,
}

impl Hints {
    pub fn reading(&self, by_row: bool) -> Reading {
        let mut reading = Reading::default();
        (reading.size, reading.base, reading.by_row) = (self.size, self.base, by_row);
        reading
    }
}

/// Says so if `--base` or `--by-row`, where it is given, has no numbers to apply to.
pub fn idle_flag(base: Option<u8>, by_row: bool, notation: Notation) -> Option<String> {
    let flag = base.map(|_| "--base").or(by_row.then_some("--by-row"))?;
    let idle = notation.base.is_none();
    idle.then(|| format!("{flag} goes only with lists of numbers, and this file has {notation}"))
}

pub fn open(path: &Path, reading: Reading) -> Result<Reader<'static>> {
    hush_parquet_panics();
    Ok(if path == "-" { Reader::new(io::stdin(), reading)? } else { Reader::open(path, reading)? })
}

/// The `parquet` crate panics on some damage. The reader makes that an error, which says enough.
pub fn hush_parquet_panics() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let file = panic.location().map_or("", |place| place.file());
            if !file.contains("parquet-") && !file.contains("bytes-") {
                report(panic);
            }
        }));
    });
}

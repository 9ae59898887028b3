//! What the commands that read boards share.

use super::common::Common;
use super::messages::printable;
use anyhow::Result;
use queens::format::{self, Notation, Reader, Reading};
use std::{io, path::Path};

pub const HEADER_AGAINST_BY_ROW: &str =
    "the header says that the lists go by column; drop --by-row, or name the columns row1,row2,…";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Marks {
    Queens,
    Blocked,
}

impl Marks {
    pub fn are_queens(self) -> bool {
        self == Self::Queens
    }
}

/// Says how the marks of a grid were read, where they could have been read the other way.
pub fn note_marks(path: &Path, marks: Option<format::Marks>, common: &Common) {
    let Some(format::Marks { symbol, are_queens, .. }) = marks else { return };
    let (taken, other) =
        if are_queens { ("queens", "blocked") } else { ("blocked squares", "queens") };
    let name = printable(path);
    common.note(format_args!(
        "{name}: reading the marks {symbol:?} as {taken}; otherwise give --marks {other}"
    ));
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
            if !format::is_catching_panics() {
                report(panic);
            }
        }));
    });
}

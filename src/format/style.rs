//! The notations, and the settings that vary them.

use crate::{Error, Result, names};
use std::{fmt, str::FromStr};

/// The largest board that is written square by square.
const MAX_DRAWN_SIZE: usize = 200;
/// Every column of Parquet has buffers and a dictionary of its own.
const MAX_PARQUET_SIZE: usize = 1000;

/// A notation for boards. Those that draw the board put row N on top.
///
/// It prints and parses as its name in lower case, and `ndjson` is another name for `jsonl`.
///
/// ```
/// # use queens::format::Format;
/// assert_eq!("fen".parse::<Format>()?, Format::Fen);
/// assert!(Format::Svg.is_picture() && Format::Csv.is_numeric());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `2,4,1,3`: the row of each column's queen, under the header `q1,…,qN`.
    #[default]
    Csv,
    /// `[2,4,1,3]`, an array a line.
    Jsonl,
    /// `a2 b4 c1 d3`.
    Squares,
    /// `1Q2/3Q/Q3/2Q1`, the piece placement of Forsyth–Edwards Notation.
    Fen,
    /// `Q` and `.`, with coordinates.
    Grid,
    /// Ones and zeros, as NumPy prints them.
    Matrix,
    /// A picture: one board, or a sheet of them with captions.
    Svg,
    /// The same picture as pixels. It needs the `png` feature.
    Png,
    /// CSV with tabs for commas.
    Tsv,
    /// One array of the arrays of [`Jsonl`](Self::Jsonl).
    Json,
    /// The columns of CSV, as signed integers of 16 bits, or of 32 beyond N = 181. It needs the
    /// `parquet` feature.
    Parquet,
}

impl Format {
    /// Whether a board is a list of numbers, which [`Style::zero_based`] changes.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Json | Self::Jsonl | Self::Parquet)
    }

    /// Whether the boards make one picture.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    /// Refuses a board that is too large for this notation.
    pub fn check_size(self, size: usize) -> Result<()> {
        if size > MAX_DRAWN_SIZE && !self.is_numeric() && self != Self::Squares {
            return Err(Error::Limit(format!(
                "grids, matrices, FEN and pictures take N up to {MAX_DRAWN_SIZE}, not {size}; \
                 csv, jsonl and squares take any size"
            )));
        }
        if size > MAX_PARQUET_SIZE && self == Self::Parquet {
            return Err(Error::Limit(format!(
                "Parquet takes N up to {MAX_PARQUET_SIZE}, not {size}; \
                 csv, jsonl and squares take any size"
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        use Format::*;
        let formats = [Csv, Tsv, Json, Jsonl, Parquet, Squares, Fen, Grid, Matrix, Svg, Png];
        if name == "ndjson" { Ok(Jsonl) } else { names::find(name, "a format", &formats) }
    }
}

/// How boards are written. The default is CSV with a header, counting from 1.
///
/// ```
/// # use queens::format::{Format, Style};
/// # use queens::{List, Options, Problem};
/// let mut list = List::default();
/// list.style = Style::from(Format::Jsonl);
/// list.style.zero_based = true;
/// let mut out = Vec::new();
/// list.write(&Problem::new(4)?, &Options::default(), &mut out)?;
/// assert_eq!(out, b"[1,3,0,2]\n[2,0,3,1]\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The notation.
    pub format: Format,
    /// Numeric lists count from 0.
    pub zero_based: bool,
    /// Numeric lists give the column of each row's queen, top row first.
    pub by_row: bool,
    /// CSV and TSV have no header.
    pub no_header: bool,
    /// Grids are coloured with ANSI escape codes.
    pub colour: bool,
    /// Grids and pictures shade the empty squares that a queen attacks.
    pub attacks: bool,
}

impl Style {
    /// The number of the first row or column.
    pub(crate) fn base(&self) -> u8 {
        u8::from(!self.zero_based)
    }
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        Self { format, ..Self::default() }
    }
}

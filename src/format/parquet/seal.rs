//! A checksum of the whole file, since those of the pages leave out their headers and the footer.
//!
//! It is a CRC-32 of every byte before the footer's `created_by`, and stands in that field. Other
//! programs copy a file's metadata when they rewrite it, but put their own name there.

use crc32fast::Hasher;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::FileMetaData;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

const MARK: &str = "queens (crc32 ";
const DIGITS: usize = 8;
/// Only a few bytes for each column come after the field.
const TAIL: u64 = 1 << 13;

/// The field, with room for the checksum.
pub(super) fn blank() -> String {
    format!("{MARK}{:0DIGITS$}) version {}", 0, env!("CARGO_PKG_VERSION"))
}

/// Fills in the checksum in the `end` of a file, whose `earlier` bytes have been hashed.
pub(super) fn apply(mut earlier: Hasher, end: &mut [u8]) {
    let mark = find_mark(end).expect("the footer has the blank");
    earlier.update(&end[..mark]);
    end[mark + MARK.len()..][..DIGITS].copy_from_slice(digits(earlier).as_bytes());
}

/// Fails if `file` has a checksum that its bytes do not match.
pub(super) fn check(mut file: &File, metadata: &FileMetaData) -> Result<()> {
    let is_ours = metadata.created_by().is_some_and(|creator| creator.starts_with(MARK));
    // We write no keys and values. A program that adds some may leave `created_by` as it was.
    if !is_ours || metadata.key_value_metadata().is_some_and(|entries| !entries.is_empty()) {
        return Ok(());
    }
    let tail_start = file.metadata()?.len().saturating_sub(TAIL);
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(tail_start))?;
    file.take(TAIL).read_to_end(&mut tail)?;
    let Some(mark) = find_mark(&tail) else { return Ok(()) };
    file.rewind()?;
    let mut sealed = BufReader::with_capacity(1 << 16, file.take(tail_start + mark as u64));
    let mut hasher = Hasher::new();
    while let bytes @ [_, ..] = sealed.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        sealed.consume(length);
    }
    if !tail[mark + MARK.len()..].starts_with(digits(hasher).as_bytes()) {
        return Err(ParquetError::General("its checksum is wrong".into()));
    }
    Ok(())
}

fn find_mark(bytes: &[u8]) -> Option<usize> {
    bytes.windows(MARK.len()).rposition(|window| window == MARK.as_bytes())
}

fn digits(hasher: Hasher) -> String {
    format!("{:0DIGITS$x}", hasher.finalize())
}

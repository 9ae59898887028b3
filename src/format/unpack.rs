//! The text inside a compressed file or a Parquet file, which their first bytes give away.

use super::{Compression, parquet};
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek};

const MAGIC_LENGTH: u64 = 4;
/// The crate gives an error only as zstd's words for it.
const WINDOW_TOO_LARGE: &str = "too much memory";

/// How the files start that people are likely to try, and what each is.
const OTHER_KINDS: [(&[u8], &str); 14] = [
    (b"\x89PNG", "a .png picture"),
    (b"\xFF\xD8\xFF", "a .jpg picture"),
    (b"GIF87a", "a .gif picture"),
    (b"GIF89a", "a .gif picture"),
    (b"<svg", "a picture or XML"),
    (b"<?xml", "a picture or XML"),
    (b"%PDF", "a .pdf file"),
    (b"PK\x03\x04", "a .zip file or a workbook"),
    (b"\xD0\xCF\x11\xE0", "an .xls workbook or a .doc file"),
    (b"\xFD7zXZ", "an .xz file"),
    (b"BZh91AY", "a .bz2 file"),
    (b"\x93NUMPY", "an .npy file"),
    (b"ARROW1", "an Arrow file"),
    (b"SQLite format", "an SQLite database"),
];
const LONGEST_SIGNATURE: u64 = 16;

/// The bytes of a text.
pub(super) struct Contents<'a> {
    pub bytes: Box<dyn Read + 'a>,
    /// How many they are, if that is known.
    pub length: Option<u64>,
    /// Whether they are a Parquet table, as CSV under a header.
    pub is_table: bool,
}

/// The text of `source`. Parquet is read from its end, so it is first copied to a temporary file.
pub(super) fn stream<'a>(mut source: Box<dyn Read + 'a>) -> Result<Contents<'a>> {
    let magic = magic(&mut source)?;
    let compression = Compression::of_magic(&magic);
    let is_parquet = magic == parquet::MAGIC;
    let mut source = Cursor::new(magic).chain(source);
    if is_parquet {
        let copy = temporary_copy(&mut source).map_err(|error| {
            let folder = std::env::temp_dir();
            let message = format!("cannot copy Parquet to {} (TMPDIR): {error}", folder.display());
            io::Error::new(error.kind(), message)
        })?;
        return table(copy);
    }
    match compression {
        Some(compression) => text(Unpacked { decoder: compression.decoder(source)?, compression }),
        None => text(source),
    }
}

/// Like [`stream`], but it spares the copy and knows the length of plain text.
pub(super) fn file(mut file: File) -> Result<Contents<'static>> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return stream(Box::new(file));
    }
    let magic = magic(&mut file)?;
    file.rewind()?;
    if magic == parquet::MAGIC {
        return table(file);
    }
    let is_plain = Compression::of_magic(&magic).is_none();
    let length = Some(metadata.len()).filter(|&length| is_plain && length > 0);
    Ok(Contents { length, ..stream(Box::new(file))? })
}

fn table(file: File) -> Result<Contents<'static>> {
    Ok(Contents { bytes: parquet::as_csv(file)?, length: None, is_table: true })
}

/// Refuses a file of another known kind by its name.
fn text<'a>(mut bytes: impl Read + 'a) -> Result<Contents<'a>> {
    let mut start = Vec::new();
    bytes.by_ref().take(LONGEST_SIGNATURE).read_to_end(&mut start)?;
    let magic = magic(&mut &start[..])?;
    let refusal = match OTHER_KINDS.iter().find(|(signature, _)| start.starts_with(signature)) {
        Some((_, kind)) => format!("this is {kind}; save the boards as CSV or text"),
        None if magic == parquet::MAGIC => {
            "this is a compressed Parquet file; unpack it first".into()
        }
        None if Compression::of_magic(&magic).is_some() => {
            "this file is compressed twice; unpack it first".into()
        }
        None => {
            let bytes = Box::new(Cursor::new(start).chain(bytes));
            return Ok(Contents { bytes, length: None, is_table: false });
        }
    };
    Err(Error::Invalid(refusal))
}

fn magic(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut magic = Vec::new();
    source.take(MAGIC_LENGTH).read_to_end(&mut magic)?;
    Ok(magic)
}

fn temporary_copy(source: &mut impl Read) -> io::Result<File> {
    let mut copy = tempfile::tempfile()?;
    io::copy(source, &mut copy)?;
    Ok(copy)
}

/// A decoder whose errors say what they mean for the file.
struct Unpacked<'a> {
    decoder: Box<dyn Read + 'a>,
    compression: Compression,
}

impl Read for Unpacked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| {
            if error.raw_os_error().is_some() || error.kind() == ErrorKind::Interrupted {
                return error;
            }
            let message = match error.to_string().contains(WINDOW_TOO_LARGE) {
                true => "the window of this zstd file passes the limit of 128 MiB; \
                         unpack it with `zstd -d --long=31`"
                    .into(),
                false => format!("this {} file is cut or damaged: {error}", self.compression),
            };
            io::Error::new(ErrorKind::InvalidData, message)
        })
    }
}

//! The text inside a compressed file or a Parquet file, which their first bytes give away.

use super::{Compression, parquet};
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, Seek};

const MAGIC_LENGTH: u64 = 4;

/// The text of `source`. Any other binary file is refused by the name of its kind.
pub(super) fn text<'a>(source: impl Read + 'a) -> Result<impl Read + 'a> {
    let (mut contents, mut start) = (contents(source)?, Vec::new());
    contents.by_ref().take(512).read_to_end(&mut start)?;
    // Some signatures are just two letters, with which a title may begin too.
    let is_binary = start.starts_with(b"%PDF") || start.iter().any(|&byte| byte < 7);
    let refusal = if start.starts_with(b"<svg") || start.starts_with(b"<?xml") {
        "this is a picture or XML; save the boards as CSV or text".into()
    } else if let Some(kind) = infer::get(&start).filter(|_| is_binary) {
        let what = if infer::is_image(&start) { "picture" } else { "file" };
        format!("this is a .{} {what}; save it as CSV or text", kind.extension())
    } else {
        return Ok(Cursor::new(start).chain(contents));
    };
    Err(Error::Invalid(refusal))
}

/// Parquet is read from its end, so it is first copied to a temporary file.
fn contents<'a>(mut source: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let magic = magic(&mut source)?;
    let compression = Compression::of_magic(&magic);
    let is_parquet = magic == parquet::MAGIC;
    let mut source = Cursor::new(magic).chain(source);
    if let Some(compression) = compression {
        return Ok(Box::new(Unpacked { decoder: compression.decoder(source)?, compression }));
    }
    if !is_parquet {
        return Ok(Box::new(source));
    }
    let copy = temporary_copy(&mut source).map_err(|error| {
        let folder = std::env::temp_dir();
        let message = format!("cannot copy Parquet to {} (TMPDIR): {error}", folder.display());
        io::Error::new(error.kind(), message)
    })?;
    parquet::as_csv(copy)
}

/// What to give [`text`] for `file`, which spares the copy, and the length of its text if known.
pub(super) fn file(mut file: File) -> Result<(Box<dyn Read>, Option<u64>)> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Ok((Box::new(file), None));
    }
    let magic = magic(&mut file)?;
    file.rewind()?;
    if magic == parquet::MAGIC {
        return Ok((parquet::as_csv(file)?, None));
    }
    let is_plain = Compression::of_magic(&magic).is_none();
    Ok((Box::new(file), Some(metadata.len()).filter(|&length| is_plain && length > 0)))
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
            let message = format!("this {} file is cut or damaged: {error}", self.compression);
            io::Error::new(ErrorKind::InvalidData, message)
        })
    }
}

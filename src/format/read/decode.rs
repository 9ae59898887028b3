//! Bytes to UTF-8.

use crate::{Error, Result};
use encoding_rs_io::DecodeReaderBytes;
use infer::MatcherType;
use std::io::{Cursor, Read};

/// The text of `source`, by its byte-order mark or else as it is. A binary file is refused by name.
pub(super) fn text<'a>(mut source: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    source.by_ref().take(512).read_to_end(&mut start)?;
    // Some signatures are just two letters, with which a title may begin too.
    let is_binary = start.starts_with(b"%PDF") || start.iter().any(|&byte| byte < 7);
    let what = match infer::get(&start).filter(|_| is_binary) {
        _ if start.starts_with(b"<svg") || start.starts_with(b"<?xml") => "a picture or XML".into(),
        Some(kind) if kind.matcher_type() == MatcherType::Image => "a picture".into(),
        Some(kind) => format!("a .{} file", kind.extension()),
        None => return Ok(Box::new(DecodeReaderBytes::new(Cursor::new(start).chain(source)))),
    };
    Err(Error::Invalid(format!("this is {what}; unpack it, or save the boards as CSV or text")))
}

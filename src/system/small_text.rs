//! Reading a small file of text, however it was saved.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

/// All of `source`, unless that is more than `most_bytes`. It may be UTF-8, or UTF-16 with a byte
/// order mark, as PowerShell's `>` saves it.
pub(crate) fn read_small_text(
    source: &mut dyn Read,
    most_bytes: u64,
) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    decoder.take(most_bytes + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most_bytes).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

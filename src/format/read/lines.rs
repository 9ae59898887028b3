//! Bytes to numbered lines, as a terminal would show them. Empty lines leave a gap in the numbers.

use super::{Record, Records, record::rewrite};
use crate::{Error, Progress, Result};
use regex::regex;
use std::io::{self, BufRead, BufReader, Read};
use std::{cell::RefCell, collections::VecDeque, iter::from_fn, rc::Rc};

pub const MAX_LINE: usize = 16 << 20;
const BLOCK: usize = 1 << 16;

/// What the reader shares with the source at the far end of its frame.
#[derive(Default)]
pub struct Status {
    pub progress: Progress,
    pub bytes_read: u64,
    lines_read: u64,
    pub error: Option<Error>,
    /// The recent lines that count as skipped, unless a board turns out to stand on them.
    pub unclaimed: VecDeque<u64>,
}

/// Decodes `source` by its byte-order mark, or else as UTF-8.
pub fn split<'a>(source: impl Read + 'a, status: Rc<RefCell<Status>>) -> Records<'a> {
    let mut builder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let decoder = builder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
    let mut input = BufReader::new(decoder.build(source));
    // Borders, coordinates, our headers and empty rows do not count as skipped.
    let trimming = regex!(r"^[^a-zA-Z0-9]*([aA]([ |]+[bB]([ |].*)?|[ |]*)|(q|row)1,.*)?$");
    let (mut block, mut offset) = (String::new(), 0);
    let lines = from_fn(move || {
        let status = &mut *status.borrow_mut();
        if offset == block.len() {
            block = next_block(&mut input, status).map_err(|it| status.error = Some(it)).ok()?;
            offset = 0;
        }
        let ended = block[offset..].split_inclusive('\n').next()?;
        offset += ended.len();
        status.lines_read += 1;
        let (line, is_last) = (status.lines_read, !ended.ends_with('\n'));
        let text = ended.trim_end_matches([' ', '\n']).to_owned();
        if text.starts_with(|c: char| c.is_ascii_digit()) || !trimming.is_match(&text) {
            status.unclaimed.push_back(line);
        }
        Some(Record { line, last_line: line, is_last, text, ..Record::default() })
    });
    Box::new(lines.fuse().filter(|line| !line.text.is_empty()))
}

/// Some whole lines, or nothing at the end of the file.
fn next_block(input: &mut impl BufRead, status: &mut Status) -> Result<String> {
    status.progress.check()?;
    status.progress.reach(status.bytes_read);
    let mut bytes = Vec::with_capacity(2 * BLOCK);
    input.take(BLOCK as u64).read_to_end(&mut bytes)?;
    let end = if bytes.contains(&b'\n') || !bytes.contains(&b'\r') { b'\n' } else { b'\r' };
    if input.take(MAX_LINE as u64 + 2).read_until(end, &mut bytes)? + BLOCK > MAX_LINE
        && let Some(at) = bytes.split(|&byte| byte == end).position(|it| it.len() > MAX_LINE)
    {
        let what = format!("line {} passes the limit of 16 MiB", status.lines_read + at as u64 + 1);
        return Err(Error::Limit(format!("{what}; put each board on its own line")));
    }
    status.bytes_read += bytes.len() as u64;
    Ok(plain(String::from_utf8(bytes).map_err(io::Error::other)?))
}

/// Leaves out what is no part of a board in any notation. Most files have nothing of the kind.
fn plain(text: String) -> String {
    let is_plain = |byte| matches!(byte, b'\n' | b' ' | b','..=b'9' | b'A'..=b'[' | b']'..=b'~');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return text;
    }
    let narrow = |c| if let '！'..='～' = c { (c as u32 - 0xFEE0) as u8 as char } else { c };
    let rules = [
        (regex!("[\0\u{200B}-\u{200F}\u{FE0E}\u{FE0F}\u{FEFF}]"), ""),
        (regex!("\r+\n|\r"), "\n"),
        // An empty square may show only by its colour.
        (regex!(r"\x1b\[[0-9;]*48;5;[0-9;]*m  +"), " . "),
        (regex!("\x1b[^a-zA-Z\n]*[a-zA-Z]"), ""),
        (regex!(r"->|[→<&\\\x0B\x0C\x1A\u{A0}\u{2000}-\u{200A}\u{202F}\u{3000}]"), " "),
        (regex!("[‘-‟]"), "\""),
        (regex!("[│┃║]"), "|"),
        (regex!("[−–]"), "-"),
        // A time becomes a word. Any other colon ends a label, but not a board.
        (regex!(r"(?m)(^|[^0-9:])[0-9]+(:[0-9]{2}){2}(,[0-9]{3})?(:?$|:?[^0-9:])"), "${1}at$4"),
        (regex!(r"(?-u)(\d([ ,;\t]+[a-z]?\d+){2}) *[:=>]"), "$1,"),
        // What is around one cell, or around a line that a spreadsheet did not split.
        (regex!(r#"np\.u?int[0-9]+\(([0-9]+)\)|["']([^ ,;|\t\n\[({\])}"':]*)["']"#), "$1$2"),
        (regex!(r#"(?m)^"([^"\n]*)"$"#), "$1"),
    ];
    rules.iter().fold(text.chars().map(narrow).collect(), rewrite)
}

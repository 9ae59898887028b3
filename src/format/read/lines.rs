//! Text to numbered lines, as a terminal would show them. Empty lines leave a gap in the numbers.

use crate::{Error, Progress, Result};
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::mem::take;

pub(super) const MAX_LINE: usize = 16 << 20;
/// A longer array comes in pieces, so that its boards are never all held at once.
const PIECE: usize = 1 << 16;

pub(super) struct Line {
    pub number: u64,
    pub text: String,
    pub end: End,
}

impl Line {
    /// Whether it is more than an empty row or the bracket around a list.
    pub fn says_something(&self) -> bool {
        self.text.contains(|c: char| !c.is_whitespace() && !",;\"[]\x1a".contains(c))
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.text.get(..2), Some("# " | "//" | "% "))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    Line,
    /// The line goes on in the next piece.
    Piece,
    /// The file stops without a line end, and so may have been cut.
    File,
}

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    ended: u64,
    /// Each CR ends a line, unless an LF follows: Windows may write even CR CR LF.
    returns: u64,
    /// The bytes in the earlier pieces of this line.
    earlier: usize,
    pub bytes_read: u64,
    pub progress: Progress,
}

impl<'a> Lines<'a> {
    pub fn new(text: Box<dyn Read + 'a>) -> Self {
        let input = BufReader::with_capacity(PIECE, text);
        let progress = Progress::default();
        Self { input, ended: 0, returns: 0, earlier: 0, bytes_read: 0, progress }
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        loop {
            let (bytes, stop) = self.until_stop()?;
            let is_last_piece = self.earlier > 0;
            self.ended += if bytes.is_empty() { 0 } else { take(&mut self.returns) };
            let number = self.ended + 1;
            let end = match stop {
                None => End::File,
                Some(b'\n' | b'\r') => End::Line,
                Some(_) => End::Piece,
            };
            self.ended += u64::from(stop == Some(b'\n'));
            self.returns = if stop == Some(b'\r') { self.returns + 1 } else { 0 };
            self.earlier = if end == End::Piece { self.earlier + bytes.len() } else { 0 };
            let text = plain(bytes);
            if is_last_piece || !text.trim_start_matches(' ').is_empty() {
                return Ok(Some(Line { number, text, end }));
            } else if end == End::File {
                return Ok(None);
            }
        }
    }

    /// The bytes up to the end of a line or a piece, without NULs, and the byte that ends it.
    fn until_stop(&mut self) -> Result<(Vec<u8>, Option<u8>)> {
        let mut bytes = Vec::new();
        loop {
            if self.input.buffer().is_empty() {
                self.progress.check()?;
                self.progress.reach(self.bytes_read);
            }
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((bytes, None)),
                filled => filled?,
            };
            let is_full = bytes.len() >= PIECE && (self.earlier > 0 || bytes[..99].contains(&b'['));
            let stops: &[u8] = if is_full { b"\0\n\r])}\"" } else { b"\0\n\r" };
            let may_stop = |byte: &u8| (is_full || *byte <= b'\r') && stops.contains(byte);
            let length = buffer.iter().position(may_stop).unwrap_or(buffer.len());
            let stop = buffer.get(length).copied();
            bytes.extend_from_slice(&buffer[..length]);
            bytes.extend(stop.filter(u8::is_ascii_graphic));
            self.input.consume(length + usize::from(stop.is_some()));
            self.bytes_read += length as u64 + 1;
            if self.earlier + bytes.len() > MAX_LINE {
                return Err(too_long(self.ended + self.returns + 1, "16 MiB"));
            } else if stop.is_some_and(|stop| stop != 0) {
                return Ok((bytes, stop));
            }
        }
    }
}

pub(super) fn too_long(line: u64, limit: &str) -> Error {
    Error::Limit(format!("line {line} passes the limit of {limit}; put each board on its own line"))
}

/// Text without terminal codes, invisible marks or typographic forms of ASCII.
fn plain(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if text.is_ascii() && !text.contains('\x1b') {
        return text;
    }
    // Squares that differ only by their background get bars between them.
    let is_painted = text.contains("48;5;");
    let mut parts = text.split('\x1b');
    let mut shown = String::from(parts.next().unwrap_or_default());
    for part in parts {
        if is_painted && !shown.ends_with('|') {
            shown.push('|');
        }
        shown += part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest);
    }
    shown.chars().filter_map(simplest_form).collect()
}

fn simplest_form(c: char) -> Option<char> {
    match c {
        '\u{200B}'..='\u{200F}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0),
        '‘'..='‟' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '−' | '–' => Some('-'),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    }
}

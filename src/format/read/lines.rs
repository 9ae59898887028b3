//! Text to numbered lines, as a terminal would show them. Empty lines leave a gap in the numbers.

use crate::{Error, Progress, Result};
use std::io::{self, BufRead, BufReader, Read};
use std::{cell::RefCell, collections::VecDeque, mem::take, rc::Rc};

pub const MAX_LINE: usize = 16 << 20;

pub type Lines<'a> = Box<dyn Iterator<Item = Line> + 'a>;

#[derive(Clone, Default)]
pub struct Line {
    pub number: u64,
    pub text: String,
    /// Whether the file stops here without a line end, and so may have been cut.
    pub is_last: bool,
}

impl Line {
    pub fn is_comment(&self) -> bool {
        matches!(self.text.trim_start().get(..2), Some("# " | "//" | "% "))
    }
}

/// What the reader shares with the source at the far end of its frame.
#[derive(Default)]
pub struct Status {
    pub progress: Progress,
    pub bytes_read: u64,
    /// Why the lines ended early.
    pub error: Option<Error>,
    /// The recent lines that count as skipped, unless a board turns out to stand on them.
    pub unclaimed: VecDeque<u64>,
}

pub fn split<'a>(text: impl Read + 'a, status: Rc<RefCell<Status>>) -> Lines<'a> {
    let input = BufReader::with_capacity(1 << 16, text);
    let mut source = Source { input, ended: 0, returns: 0 };
    let lines = std::iter::from_fn(move || {
        let status = &mut status.borrow_mut();
        source.next(status).map_err(|error| status.error = Some(error)).ok()?
    });
    Box::new(lines.fuse())
}

struct Source<R> {
    input: BufReader<R>,
    ended: u64,
    /// Each CR ends a line, unless an LF follows: Windows may write even CR CR LF.
    returns: u64,
}

impl<R: Read> Source<R> {
    fn next(&mut self, status: &mut Status) -> Result<Option<Line>> {
        loop {
            let mut bytes = Vec::new();
            let end = self.read_line(&mut bytes, status)?;
            let text = plain(bytes);
            self.ended += if text.is_empty() { 0 } else { take(&mut self.returns) };
            let number = self.ended + 1;
            self.ended += u64::from(end == Some(b'\n'));
            self.returns = if end == Some(b'\r') { self.returns + 1 } else { 0 };
            if !text.trim_start_matches(' ').is_empty() {
                return Ok(Some(Line { number, text, is_last: end.is_none() }));
            } else if end.is_none() {
                return Ok(None);
            }
        }
    }

    /// Reads up to a CR or an LF, and says which it was.
    fn read_line(&mut self, bytes: &mut Vec<u8>, status: &mut Status) -> Result<Option<u8>> {
        while bytes.len() <= MAX_LINE {
            if self.input.buffer().is_empty() {
                status.progress.check()?;
                status.progress.reach(status.bytes_read);
            }
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            status.bytes_read += length as u64 + 1;
            if (end.is_some() || length == 0) && bytes.len() <= MAX_LINE {
                return Ok(end);
            }
        }
        let line = self.ended + self.returns + 1;
        let why = format!("line {line} passes the limit of 16 MiB; put each board on its own line");
        Err(Error::Limit(why))
    }
}

/// Text without terminal codes, invisible marks, arrows or typographic forms of ASCII.
fn plain(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if text.is_ascii() && memchr::memchr3(0, 0x1B, b'>', text.as_bytes()).is_none() {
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
    shown.chars().filter_map(simplest_form).collect::<String>().replace("->", " ")
}

fn simplest_form(c: char) -> Option<char> {
    match c {
        '\0' | '\u{200B}'..='\u{200F}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0),
        '‘'..='‟' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '−' | '–' => Some('-'),
        _ if c == '→' || (c.is_whitespace() && c != '\t') => Some(' '),
        _ => Some(c),
    }
}

//! A stream of bytes as text, into which a reader can look ahead.

use super::screen;
use crate::format::unpack::Contents;
use crate::{Error, Progress, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};

/// Twice the longest list, whose million numbers take 7 MB.
const MAX_LINE: usize = 16 << 20;
/// Large enough to make system calls rare, and small enough to stay in the cache.
const BLOCK: usize = 1 << 16;

/// What is wrong with a file whose last blocks were never written, as after a crash.
pub(super) const ENDS_IN_NULS: &str = "the file ends in a run of NUL bytes, so it is cut";

pub(super) struct Source<'a> {
    input: Box<dyn Read + 'a>,
    /// The start of a line whose end has not come yet.
    unended: Vec<u8>,
    /// Whole lines, of which the first `taken` bytes are done with.
    text: String,
    taken: usize,
    /// The line of the first byte that is not taken.
    line: u64,
    is_spent: bool,
    /// The last line, if the file ends in a run of NULs and nobody has asked yet.
    tail_of_nuls: Option<u64>,
    is_table: bool,
    total_bytes: Option<u64>,
    bytes_read: u64,
    progress: Progress,
}

/// The text that comes next.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub text: &'a str,
    pub first_line: u64,
    /// Whether the file ends with it.
    pub is_last: bool,
    /// Whether the file is known to be CSV under a header.
    pub is_table: bool,
}

impl<'a> Source<'a> {
    /// Decodes `contents` by their byte-order mark, or else as UTF-8.
    pub fn new(contents: Contents<'a>) -> Result<Self> {
        let input = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(contents.bytes, vec![0; BLOCK])?;
        Ok(Self {
            input: Box::new(input),
            unended: Vec::new(),
            text: String::new(),
            taken: 0,
            line: 1,
            is_spent: false,
            tail_of_nuls: None,
            is_table: contents.is_table,
            total_bytes: contents.length,
            bytes_read: 0,
            progress: Progress::default(),
        })
    }

    /// Reports the rest of the reading to `progress`, which can then cancel it.
    pub fn watch(&mut self, progress: &Progress) {
        progress.begin(self.bytes_read, self.total_bytes.unwrap_or(u64::MAX));
        self.progress = progress.clone();
    }

    /// The next `length` bytes or all that are left, and the rest of their last line.
    pub fn lines(&mut self, length: usize) -> Result<Window<'_>> {
        self.fill(length)?;
        let rest = &self.text[self.taken..];
        let least = rest.floor_char_boundary(length);
        Ok(self.window(rest[least..].find('\n').map_or(rest.len(), |end| least + end + 1)))
    }

    /// The next `length` bytes or all that are left. They may end within a line.
    pub fn bytes(&mut self, length: usize) -> Result<Window<'_>> {
        self.fill(length)?;
        Ok(self.window(self.text[self.taken..].floor_char_boundary(length)))
    }

    /// Is done with the first `length` bytes of the last window.
    pub fn advance(&mut self, length: usize) {
        self.line += screen::count_line_ends(&self.text[self.taken..][..length]);
        self.taken += length;
    }

    /// The line on which the file ends in a run of NULs, if it has been read to such an end. This
    /// says so only once.
    pub fn take_tail_of_nuls(&mut self) -> Option<u64> {
        self.tail_of_nuls.take()
    }

    fn window(&self, length: usize) -> Window<'_> {
        let rest = &self.text[self.taken..];
        let is_last = self.is_spent && length == rest.len();
        Window { text: &rest[..length], first_line: self.line, is_last, is_table: self.is_table }
    }

    /// Reads until more than `length` bytes wait, or the file ends.
    fn fill(&mut self, length: usize) -> Result<()> {
        self.progress.check()?;
        while self.text.len() - self.taken <= length && !self.is_spent {
            self.text.drain(..std::mem::take(&mut self.taken));
            self.read_block()?;
            self.progress.reach(self.bytes_read);
            self.progress.check()?;
        }
        Ok(())
    }

    fn read_block(&mut self) -> Result<()> {
        let earlier = self.unended.len();
        self.unended.reserve(BLOCK);
        let fresh = self.input.by_ref().take(BLOCK as u64).read_to_end(&mut self.unended)?;
        self.bytes_read += fresh as u64;
        self.is_spent = fresh < BLOCK;
        let block = &self.unended[earlier..];
        let rest_of_line = block.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(fresh);
        if earlier + rest_of_line > MAX_LINE + 1 {
            return Err(self.line_too_long());
        }
        let ended = match self.is_spent {
            true => self.unended.len(),
            false => end_of_last_line(block).map_or(0, |end| earlier + end),
        };
        let lines = str::from_utf8(&self.unended[..ended]).map_err(io::Error::other)?;
        screen::append(lines, &mut self.text);
        // One NUL may end a C string, or a character of UTF-16 without its mark.
        if self.is_spent && lines.ends_with("\0\0") {
            self.tail_of_nuls = Some(self.last_line());
        }
        self.unended.drain(..ended);
        self.unended.shrink_to(2 * self.unended.len().max(2 * BLOCK));
        Ok(())
    }

    /// The line that the reading has reached.
    fn last_line(&self) -> u64 {
        self.line + screen::count_line_ends(&self.text[self.taken..])
    }

    fn line_too_long(&self) -> Error {
        let line = self.last_line();
        Error::Limit(format!(
            "line {line} passes the limit of 16 MiB; put each board on its own line"
        ))
    }
}

/// A carriage return ends a line only once it is clear that no line feed belongs to it.
fn end_of_last_line(block: &[u8]) -> Option<usize> {
    let last_feed = block.iter().rposition(|&byte| byte == b'\n');
    let last_return = || {
        let last_symbol = block.iter().rposition(|byte| !b"\r\0".contains(byte))?;
        block[..last_symbol].iter().rposition(|&byte| byte == b'\r')
    };
    last_feed.or_else(last_return).map(|end| end + 1)
}

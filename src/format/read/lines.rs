//! Bytes to numbered lines of plain text, whatever their encoding and line ends.

use crate::{Error, Progress, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Read};

pub(super) const MAX_LINE: usize = 16 << 20;
/// A shorter line with an open bracket was cut off, not wrapped by the program that printed it.
const WRAPPED_WIDTH: usize = 60;

pub(super) struct Line {
    pub number: u64,
    pub text: String,
}

pub(super) struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// The bytes of the source that stand behind one byte of text.
    unit: u64,
    number: u64,
    after_return: bool,
    ahead: Option<Line>,
    pub bytes_read: u64,
    pub progress: Progress,
}

impl<'a> Lines<'a> {
    pub fn new(mut source: impl Read + 'a) -> Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        let refuse = |what| Err(Error::Invalid(format!("this is {what}")));
        let (missing_mark, unit): (&[u8], _) = match start[..] {
            [0xFF, 0xFE, 0, 0] | [0, 0, 0xFE, 0xFF] => return refuse("UTF-32; save it as UTF-8"),
            [0x1F, 0x8B, ..] => return refuse("a gzip file; unpack it first"),
            [b'P', b'K', 3, 4] | [0xD0, 0xCF, ..] => {
                return refuse("a workbook or an archive; save the boards as CSV");
            }
            [0x89, b'P', b'N', b'G'] | [b'<', b's', b'v', b'g'] | [b'<', b'?', b'x', b'm'] => {
                return refuse("a picture or XML; give the boards as text");
            }
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => (&[], 2),
            [1..=255, 0, 1..=255, 0] => (&[0xFF, 0xFE], 2),
            [0, 1..=255, 0, 1..=255] => (&[0xFE, 0xFF], 2),
            _ => (&[], 1),
        };
        let marked = io::Cursor::new([missing_mark, &start].concat()).chain(source);
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(marked);
        let input = BufReader::with_capacity(1 << 16, Box::new(decoded) as _);
        let progress = Progress::default();
        Ok(Self {
            input,
            unit,
            number: 0,
            after_return: false,
            ahead: None,
            bytes_read: 0,
            progress,
        })
    }

    /// The next line. A list that runs on, as NumPy and indented JSON print it, is one line.
    pub fn next(&mut self) -> Result<Option<Line>> {
        let first = self.ahead.take().map_or_else(|| self.physical(), |line| Ok(Some(line)));
        let Some(mut line) = first? else { return Ok(None) };
        let numeric = |text: &str| text.bytes().all(|byte| b"0123456789,. \t".contains(&byte));
        if !line.text.rsplit_once('[').is_some_and(|(_, open)| numeric(open)) {
            return Ok(Some(line));
        }
        let wrapped = line.text.len() >= WRAPPED_WIDTH;
        while let Some(next) = self.physical()? {
            let (inside, closed) = next.text.split_once(']').unzip();
            let inside = inside.unwrap_or(&next.text);
            let lone = !inside.trim().trim_end_matches(',').contains([',', ' ', '\t']);
            if !(numeric(inside) && (wrapped || lone)) {
                self.ahead = Some(next);
                break;
            }
            if line.text.len() + next.text.len() > MAX_LINE {
                return Err(too_long(line.number));
            }
            line.text.extend([" ", next.text.trim()]);
            if closed.is_some() {
                break;
            }
        }
        Ok(Some(line))
    }

    /// Reads up to LF, CRLF or CR. Windows turns a doubly translated line end into CR CR LF.
    fn physical(&mut self) -> Result<Option<Line>> {
        let (mut bytes, mut returns) = (Vec::new(), 0);
        while let Some(&first) = self.fill()?.first() {
            if self.after_return && matches!(first, b'\r' | b'\n') {
                returns = if first == b'\r' { returns + 1 } else { 0 };
                self.after_return = first == b'\r';
                self.input.consume(1);
                continue;
            }
            self.number += std::mem::take(&mut returns);
            let buffer = self.input.buffer();
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            if bytes.len() + length > MAX_LINE {
                return Err(too_long(self.number + 1));
            }
            bytes.extend_from_slice(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                self.number += 1;
                return Ok(Some(Line { number: self.number, text: plain(bytes) }));
            }
        }
        Ok((!bytes.is_empty()).then(|| Line { number: self.number + 1, text: plain(bytes) }))
    }

    fn fill(&mut self) -> Result<&[u8]> {
        while self.input.buffer().is_empty() {
            self.progress.check()?;
            let length = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => break,
                filled => filled?.len() as u64 * self.unit,
            };
            self.bytes_read += length;
            self.progress.advance(length);
        }
        Ok(self.input.buffer())
    }
}

fn too_long(line: u64) -> Error {
    Error::Limit(format!("line {line} passes the limit of 16 MiB; put each board on its own line"))
}

/// Text without colour codes, invisible marks or typographic forms of ASCII.
fn plain(bytes: Vec<u8>) -> String {
    let latin1 = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect();
    let text = String::from_utf8(bytes).unwrap_or_else(|error| latin1(error.into_bytes()));
    if text.is_ascii() && !text.contains('\x1b') {
        return text;
    }
    let mut in_code = false;
    let simplify = |c: char| match c {
        _ if in_code || c == '\x1b' => {
            in_code = !c.is_ascii_alphabetic();
            None
        }
        '\u{200B}'..='\u{200F}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0),
        '‘'..='‟' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '−' | '–' => Some('-'),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(simplify).collect()
}

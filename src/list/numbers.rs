//! Lines of small numbers, fast. The bytes are those of `format::Writer` and of the csv crate.

use crate::format::{Format, Style};

/// The longest line: 32 numbers of two digits, with commas, brackets and an orbit.
const LONGEST: usize = 128;

/// Writes CSV or JSON Lines from a table of each value's digits and comma.
#[derive(Clone)]
pub(super) struct NumberLines {
    fields: [([u8; 4], usize); 32],
    json: bool,
}

impl NumberLines {
    pub fn new(style: &Style) -> Self {
        let field = |value: usize| match (value + usize::from(!style.zero_based)) as u8 {
            number @ ..10 => ([b'0' + number, b',', 0, 0], 2),
            number => ([b'0' + number / 10, b'0' + number % 10, b',', 0], 3),
        };
        Self { fields: std::array::from_fn(field), json: style.format == Format::Jsonl }
    }

    #[inline(always)]
    pub fn append(&self, out: &mut Vec<u8>, values: &[u8], orbit: Option<u8>) {
        let start = out.len();
        out.extend([b'['; LONGEST + 4]);
        let (line, mut len) = (&mut out[start..][..LONGEST + 4], usize::from(self.json));
        for &value in values {
            let (text, width) = self.fields[usize::from(value) % 32];
            line[len % LONGEST..][..4].copy_from_slice(&text);
            len += width;
        }
        if self.json {
            line[len - 1] = b']';
            len += 1;
        } else if let Some(orbit) = orbit {
            line[len] = b'0' + orbit;
            len += 2;
        }
        line[len - 1] = b'\n';
        out.truncate(start + len);
    }
}

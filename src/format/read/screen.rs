//! Text as a terminal would show it: one kind of line end, no colours and no invisible marks.

const ESCAPE: char = '\x1b';

/// Appends whole lines to `shown`.
pub(super) fn append(text: &str, shown: &mut String) {
    if count_bytes(text, is_special) == 0 {
        shown.push_str(text);
        return;
    }
    let mut rest = text;
    while let Some(special) = rest.bytes().position(is_special) {
        shown.push_str(&rest[..special]);
        let mut symbols = rest[special..].chars();
        let symbol = symbols.next().expect("a special byte starts a character");
        rest = match symbol {
            '\r' => end_line(symbols.as_str(), shown),
            ESCAPE => skip_escape(symbols.as_str(), shown),
            _ => {
                shown.extend(plain(symbol));
                symbols.as_str()
            }
        };
    }
    shown.push_str(rest);
}

/// How many bytes of `text` pass `test`. Sums that fit in a byte let the compiler use vectors.
#[inline]
pub(super) fn count_bytes(text: &str, test: impl Fn(u8) -> bool) -> usize {
    let count =
        |chunk: &[u8]| chunk.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(test(byte).into()));
    text.as_bytes().chunks(192).map(|chunk| usize::from(count(chunk))).sum()
}

pub(super) fn count_line_ends(text: &str) -> u64 {
    count_bytes(text, |byte| byte == b'\n') as u64
}

fn is_special(byte: u8) -> bool {
    (byte < b' ' && byte != b'\n' && byte != b'\t') || !byte.is_ascii()
}

/// What follows a carriage return. Any number of them before a line feed is one line end.
fn end_line<'a>(rest: &'a str, shown: &mut String) -> &'a str {
    let after = rest.trim_start_matches(['\r', '\0']);
    if !after.starts_with('\n') {
        let more = rest[..rest.len() - after.len()].matches('\r').count();
        shown.extend(std::iter::repeat_n('\n', 1 + more));
    }
    after
}

/// What follows an escape code.
fn skip_escape<'a>(rest: &'a str, shown: &mut String) -> &'a str {
    let Some(code) = rest.strip_prefix('[') else { return rest };
    let end = code.trim_start_matches(|symbol| matches!(symbol, '0'..='9' | ';' | '?'));
    let Some(after) = end.strip_prefix(|letter: char| letter.is_ascii_alphabetic()) else {
        return rest;
    };
    // An empty square may show only by the colour of its ground.
    let sets_ground = code[..code.len() - end.len()].contains("48;5;");
    if sets_ground && after.starts_with("  ") {
        shown.push_str(" . ");
        return after.trim_start_matches(' ');
    }
    after
}

/// The ASCII that a typographic variant stands for, and nothing for an invisible one.
fn plain(symbol: char) -> Option<char> {
    match symbol {
        '\0' | '\u{200B}'..='\u{200F}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '！'..='～' => char::from_u32(symbol as u32 - ('！' as u32 - '!' as u32)),
        '‘'..='‟' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '−' | '–' => Some('-'),
        '·' => Some('.'),
        _ if symbol.is_whitespace() || symbol == '\x1A' => Some(' '),
        _ => Some(symbol),
    }
}

//! Lists and words, which end at a bracket, a quote, a colon or the end of a line.

use crate::format::read::{Item, Record, Records, lines::MAX_LINE, record::rewritten};
use itertools::Itertools;
use regex::regex;

/// The `3.` that numbers a line is a label, unlike those of NumPy's `3. 1. 4. 2.`
pub fn lists(lines: Records) -> Records {
    cut(rewritten(joined(lines), vec![(regex!(r"^( *[0-9]+)\.( ([^.]|\.[^ ])*\.?)$"), "$1:$2")]))
}

/// Lists in which each pair is one cell.
pub fn pairs(lines: Records) -> Records {
    let rules = vec![
        (regex!(r"(?-u)(?:\w*\(|[\[{])\s*(\d+)(?: *,\s*| +| \. )(\d+)\s*[\])}]\.?"), " $1/$2 "),
        (regex!(r"(?-u)\{\s*(?:col|column|x|y): *(\w*),\s*(?:row|x|y): *(\w*)\s*\}"), "$1/$2"),
        (regex!(r"(?-u)\{\s*row: *(\w*),\s*(?:col|column): *(\w*)\s*\}"), "$2/$1"),
        (regex!(r"(?-u)([{,]\s*\d+) *(?::|=>?) *(\d+)"), "$1/$2"),
    ];
    lists(rewritten(joined(lines), rules))
}

/// Each word that is no date or line number. A quote cuts off an array's element, `=` any other.
pub fn words(lines: Records) -> Records {
    let rules = vec![
        (regex!(r"(?-u)\b(:| - |\]\[)\b"), "-"),
        (regex!(r#"(?-u)(?:^ *\d{1,3}\. |[\s|"']|\d{4}-\d\d-\d\d|\d\d/\d\d/\d{4})+"#), "="),
        (regex!(r"(?:^=|[,;]|(\[))=?"), "$1\""),
    ];
    cut(rewritten(lines, rules))
}

/// Lists side by side. What follows a gap is a board, unless it has a label or is one last cell.
pub fn beside(lines: Records) -> Records {
    let parts = rewritten(parted(lines, "$1`"), vec![(regex!(r"`(.?[0-9]*[\])}]?)$"), " $1")]);
    Box::new(lists(parts).update(|it| {
        let is_board = it.setting.opener == Some('`') && !regex!("[a-zA-Z]{2}").is_match(&it.text);
        it.size = it.size.or(is_board.then(|| it.own_size()));
    }))
}

/// Cuts at bars, semicolons and gaps that are wider than those within a list.
pub fn parted<'a>(lines: Records<'a>, mark: &'a str) -> Records<'a> {
    rewritten(lines, vec![(regex!(r"[;|\t]|   +|(,[0-9a-z]+|[^ ] [^ ] ) "), mark)])
}

/// Joins the lines over which an innermost bracket is spread.
fn joined(lines: Records) -> Records {
    Box::new(lines.coalesce(|line, next| {
        let is_open = regex!(r"[\[({\n][^\])}\n]*$").is_match(&line.text);
        let is_inside = is_open && line.text.len() < MAX_LINE && goes_on(&line.text, &next);
        line.join_if(is_inside && !regex!(r#"^[^\])}]*[\[({"']"#).is_match(&next.text), next)
    }))
}

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const MARKS: [char; 12] = ['[', '(', '{', ']', ')', '}', '"', '\'', '`', ':', '=', '>'];

#[derive(Default)]
struct Cutter {
    text: String,
    /// Where the next piece begins. Past the end of the text, the next line is due.
    offset: usize,
    /// The next piece, but for its text and items.
    next: Record,
    brackets: String,
}

/// Brackets stay open after a `line` if an item is due, or the `next` is indented.
fn goes_on(line: &str, next: &Record) -> bool {
    line.ends_with([',', '[', '"']) || !next.text.starts_with(char::is_alphanumeric)
}

fn cut(lines: Records) -> Records {
    let mut cutter = Cutter { offset: 1, ..Cutter::default() };
    let pieces = lines.peekable().batching(move |lines| {
        if cutter.offset > cutter.text.len() {
            let mut line = lines.next()?;
            if !goes_on(&cutter.text, &line) {
                cutter.brackets.clear();
            }
            line.setting.label = cutter.next.setting.label.filter(|_| !cutter.brackets.is_empty());
            (cutter.text, cutter.offset) = (std::mem::take(&mut line.text), 0);
            cutter.next = line;
            cutter.pass(None);
        }
        Some(cutter.piece(lines.peek().is_none()))
    });
    Box::new(pieces.flatten())
}

impl Cutter {
    /// The text up to the next mark, unless it only stands between records.
    fn piece(&mut self, is_last_line: bool) -> Option<Record> {
        let (before, rest) = self.text.split_at(self.offset);
        let (text, after) = rest.split_at(rest.find(MARKS).unwrap_or(rest.len()));
        let mut piece = Record { text: text.into(), ..self.next.clone() };
        piece.lex();
        piece.is_last &= after.is_empty();
        let is_open = before.ends_with(OPENERS);
        if after.is_empty() && is_last_line && self.brackets.contains('[') {
            piece.size = Some(piece.items.len());
            piece.spoil("the file ends inside an array");
        } else if is_open && !after.starts_with([']', ')', '}', '=', '`']) && piece.values() > 1 {
            piece.spoil("the closing bracket is missing");
        }
        let is_blank_row = piece.setting.opener.is_none() && !text.is_empty();
        let is_wanted = is_blank_row || (is_open && after.starts_with(CLOSERS));
        if piece.setting.depth == 0 {
            let is_word = |item: &&Item| matches!(item, Item::Word(_) | Item::Symbol('A'..='z'));
            let last_word = piece.items.iter().rfind(is_word).copied();
            self.next.setting.label = last_word.or(piece.setting.label);
        }
        self.offset += text.len() + 1;
        self.pass(after.chars().next());
        (is_wanted || piece.size.is_some() || !piece.core().is_empty()).then_some(piece)
    }

    /// Goes past a mark or a line end. What stands loose in an outer array is an element of it.
    fn pass(&mut self, mark: Option<char>) {
        let is_loose = mark.is_none_or(|it| CLOSERS.contains(&it) && self.brackets.pop().is_some());
        let array = self.brackets.strip_suffix('[').filter(|it| !is_loose || !it.ends_with('['));
        let is_element = array.is_some() && !matches!(mark, Some(':' | '=' | '>' | '`'));
        self.next.setting.opener = if is_element { Some('[') } else { mark };
        self.next.setting.depth = if is_element { self.brackets.len() } else { 0 };
        self.brackets.extend(mark.filter(|mark| OPENERS.contains(mark)));
    }
}

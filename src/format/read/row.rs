//! Finding the rows of a grid or a 0/1 matrix in a line, among borders and coordinates.

use super::list::Field;

pub(super) struct Row {
    pub cells: Vec<char>,
    /// Whether anything stands between the cells.
    pub spaced: bool,
}

impl Row {
    pub fn symbols(&self) -> usize {
        let mut symbols = self.cells.clone();
        symbols.sort_unstable();
        symbols.dedup();
        symbols.len()
    }

    /// Whether this is more likely a row than a word, a number or a rule, before the file's
    /// symbols are known.
    pub fn is_plausible(&self) -> bool {
        let all_in = |set: &str| self.cells.iter().all(|&cell| set.contains(cell));
        let (width, symbols) = (self.cells.len(), self.symbols());
        let foreign = |c: &char| matches!(*c, '2'..='9' | '─'..='╿' | char::REPLACEMENT_CHARACTER);
        if !self.spaced && self.cells.contains(&'0') && all_in("01.") {
            return width >= 4 && all_in("01");
        }
        let no_word = self.spaced || self.cells.iter().all(|c| !c.is_ascii() && !c.is_alphabetic());
        let few_symbols = symbols <= 3 && symbols * 2 <= width + 2 * usize::from(no_word);
        let rule = all_in("+-") && self.cells.starts_with(&['+']) && self.cells.ends_with(&['+']);
        (all_in("Qx.01") || (few_symbols && width > 2)) && !rule && !self.cells.iter().any(foreign)
    }
}

/// The rows of a line. Most have one; `[".Q..", "...Q", …]` and `[[0, 1, 0, 0], …]` have several.
/// With `numbered`, a number or a letter at either end is the row's coordinate.
pub(super) fn rows(line: &str, numbered: bool) -> Vec<Row> {
    let unlabelled = line.rsplit([':', '=']).next().unwrap_or(line);
    let text = unlabelled.find("[[").map_or(unlabelled, |start| &unlabelled[start..]);
    let text = text.replace("[ ]", "[.]");
    let pieces: Vec<_> = text.split(']').flat_map(|piece| split(piece, numbered)).collect();
    let mut rows =
        if pieces.iter().all(|row| row.cells.len() > 1) { pieces } else { split(&text, numbered) };
    for row in &mut rows {
        if let [frame @ ('#' | '*' | '+' | '!'), inside @ .., last] = &row.cells[..]
            && frame == last
            && inside.len() >= 4
            && !inside.contains(frame)
        {
            row.cells = inside.to_vec();
        }
    }
    rows
}

fn split(text: &str, numbered: bool) -> Vec<Row> {
    let parts = |c: char| c.is_whitespace() || ",;|/&\\\"'[](){}".contains(c);
    let mut tokens = with_blanks(text)
        .unwrap_or_else(|| text.split(parts).filter(|token| !token.is_empty()).collect());
    let is_number = |token: &str| token.trim_end_matches('.').parse::<u32>().is_ok();
    let is_letter = |token: &str| matches!(token.as_bytes(), [b'a'..=b'p' | b'A'..=b'P']);
    match tokens[..] {
        [first, second, ..] if numbered => {
            let last = tokens[tokens.len() - 1];
            let left = is_number(first) || (is_letter(first) && !is_number(last));
            let right = if left {
                first == last && tokens.len() > 2 && !is_number(second)
            } else {
                is_number(last)
            };
            tokens.truncate(tokens.len() - usize::from(right));
            tokens.drain(..usize::from(left));
        }
        ["1", "Q" | "." | "x"] => return Vec::new(),
        _ => {}
    }
    let lone = tokens.len() == 1 && tokens[0].chars().count() > 1;
    let symbols = tokens.iter().filter_map(|token| symbol(token)).count();
    if !lone && symbols * 2 > tokens.len() {
        let cell = |token: &&str| symbol(token).unwrap_or(char::REPLACEMENT_CHARACTER);
        return vec![Row { cells: tokens.iter().map(cell).collect(), spaced: true }];
    }
    let compact = tokens.iter().map(|token| Row { cells: token.chars().collect(), spaced: false });
    if lone || tokens.iter().all(|token| token.len() >= 4) { compact.collect() } else { Vec::new() }
}

/// The cells of `|   | Q |   |   |` or `,Q,,`, where an empty square has no symbol.
fn with_blanks(text: &str) -> Option<Vec<&str>> {
    let delimiter = ['|', ',', ';', '\t'].into_iter().find(|&it| text.matches(it).count() >= 3)?;
    let mut cells: Vec<_> = text.split(delimiter).map(|it| it.trim_matches([' ', '"'])).collect();
    if delimiter == '|' {
        cells.pop_if(|last| last.is_empty());
        cells.drain(..usize::from(cells[0].is_empty()));
    }
    let marks = |cell: &&&str| !cell.is_empty() && (**cell == "1" || cell.parse::<u32>().is_err());
    let mut marks = cells.iter().filter(marks).peekable();
    let filled = marks.peek().is_some() || delimiter == '|';
    let sparse = marks.all(|cell| cell.chars().count() == 1 && !"._-".contains(cell));
    let blanks = cells.iter().filter(|cell| cell.is_empty()).count();
    let blank = filled && sparse && blanks * 2 >= cells.len() && !cells[1..].contains(&"0");
    blank.then(|| cells.into_iter().map(|cell| if cell.is_empty() { "." } else { cell }).collect())
}

fn symbol(token: &str) -> Option<char> {
    let mut chars = token.chars();
    match (chars.next(), chars.next(), Field::parse(token)) {
        (Some(only), None, _) => Some(only),
        (_, _, Field::Number(digit @ (0 | 1))) if token.contains(['.', 'e', 'E']) => {
            char::from_digit(digit as u32, 2)
        }
        _ if token.eq_ignore_ascii_case("true") => Some('1'),
        _ if token.eq_ignore_ascii_case("false") => Some('0'),
        _ => None,
    }
}

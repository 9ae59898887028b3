//! Finding the header of a table among the first lines of a file.

use super::header::{Header, cells, is_blank, records};
use crate::format::columns::Columns;
use crate::format::read::draft::Draft;
use crate::format::read::fields::{self, DELIMITERS};
use crate::format::read::lexer::{FOREIGN, Lexeme, OPEN, tokens};
use crate::format::read::source::Window;

/// A header stands among this many first lines. Titles and comments take far fewer.
const MAX_TITLE_LINES: usize = 100;
/// The rows that are asked whether a line above them is a header.
const WITNESSES: usize = 8;
/// `2,4,1,3` has at least this many different values, where a row of a matrix has two.
const LEAST_DIFFERENT_VALUES: usize = 3;

/// What the first lines of a file say of it.
pub(in crate::format::read) enum Heading {
    Table(Header),
    /// Our own names over a table that is drawn for the eye, and so is read as free text.
    Printed {
        by_row: bool,
    },
    None,
}

impl Heading {
    pub fn find(window: Window) -> Self {
        let lines = fields::lines(window.text).zip(window.first_line..).take(MAX_TITLE_LINES);
        for ((start, text), line) in lines {
            if let Some((columns, delimiter)) = names(text) {
                let has_line_end = start + text.len() < window.text.len();
                let end = start + text.len() + usize::from(has_line_end);
                let damage = damage(&columns, has_line_end);
                let header = Header { columns, delimiter, line, start, end, damage };
                if window.is_table {
                    return Self::Table(header);
                }
                if let Some(heading) = Self::of(header, text, &window.text[end..]) {
                    return heading;
                }
            }
            if may_be_a_board(text) {
                break;
            }
        }
        Self::None
    }

    /// What a line with names in it is, if it is more than a title.
    fn of(header: Header, text: &str, below: &str) -> Option<Self> {
        let has_bars = text.trim_start().starts_with('|') || text.contains(" | ");
        let is_drawn = has_bars || header.delimiter == b' ';
        let is_ours = header.columns.is_native() && header.columns.places.len() > 1;
        if is_ours && is_drawn && !header.is_exactly_over(below) {
            return Some(Self::Printed { by_row: header.columns.is_by_row() });
        }
        let may_head = is_ours || !is_drawn || header.columns.width == 1;
        (may_head && header.heads(text, below)).then_some(Self::Table(header))
    }
}

impl Header {
    /// Whether what is `below` bears out that its `text` is a header. `Q1` may be a title, `a1,a2,a3,a4`
    /// and `0,1,2,3` wrong boards, and `a,b,c,d` the ruler of a grid.
    fn heads(&self, text: &str, below: &str) -> bool {
        let rows = self.first_drafts(below, WITNESSES);
        let size = self.columns.places.len();
        let is_list = |row: &Draft| {
            let mut values: Vec<_> = row.queens.iter().map(|queen| queen.value).collect();
            values.sort_unstable();
            values.dedup();
            let has_room = 2 * row.queens_within(size) > size;
            row.size == size && has_room && values.len() >= LEAST_DIFFERENT_VALUES
        };
        if size == 1 {
            let is_alone = self.columns.width == 1 + usize::from(self.columns.orbit.is_some());
            let is_square = |row: &Draft| row.size == 1 && row.origin_of_solution().is_some();
            self.columns.is_native() && is_alone && rows.first().is_none_or(is_square)
        } else if self.columns.is_native() {
            !self.has_squares(below)
        } else if self.could_be_a_board() {
            let is_from_zero =
                |row: &Draft| row.origin_of_solution().is_some_and(|least| least.value == 0);
            self.columns.first == 0 && rows.first().is_some_and(is_from_zero)
        } else {
            let is_named = !self.columns.stem.is_empty() || self.is_of_a_frame(text, below);
            is_named && rows.iter().any(is_list)
        }
    }

    /// Whether bare numbers from 0 follow the name of an index, which is empty or heads numbers.
    fn is_of_a_frame(&self, text: &str, below: &str) -> bool {
        let first = self.records(below).flatten().find(|row| !is_blank(row)).unwrap_or_default();
        let has_index = match fields::number(first.get(0).unwrap_or("")) {
            OPEN => false,
            FOREIGN => starts_with_empty_cell(text),
            _ => true,
        };
        has_index && self.columns.first == 0
    }

    /// Whether plain spaces part a first row that has just the columns of the header.
    fn is_exactly_over(&self, below: &str) -> bool {
        let first = below.lines().find(|line| !line.trim().is_empty());
        let fits = |line: &str| line.split_whitespace().count() == self.columns.width;
        self.delimiter == b' ' && first.is_none_or(fits)
    }

    fn has_squares(&self, below: &str) -> bool {
        let first = self.records(below).flatten().next().unwrap_or_default();
        let cells: Vec<_> = self.cells(&first).collect();
        let is_square = |cell: &&str| matches!(fields::lexeme(cell), Some(Lexeme::Square(..)));
        self.columns.places.iter().all(|&place| cells.get(place).is_some_and(is_square))
            && self.names_in(&first).is_none()
    }
}

fn damage(columns: &Columns, has_line_end: bool) -> Option<&'static str> {
    if !has_line_end {
        return Some("the header has no line end, so the file is cut");
    }
    let has_values = !columns.stem.is_empty() && columns.numbers > 1;
    has_values.then_some("the header has values among its names, so a line end is lost")
}

/// The columns that a line names, and its commonest delimiter.
fn names(line: &str) -> Option<(Columns, u8)> {
    // A list has no name, and need not be parsed to show it.
    let mut lexemes = tokens(line).map(|token| token.lexeme);
    let counts_from_zero = lexemes.clone().take(2).eq([Lexeme::Number(0), Lexeme::Number(1)]);
    let is_name = |lexeme| matches!(lexeme, Lexeme::Word | Lexeme::Square(..));
    if !(counts_from_zero || starts_with_empty_cell(line) || lexemes.any(is_name)) {
        return None;
    }
    let present = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter));
    let delimiter = present
        .max_by_key(|&delimiter| line.matches(delimiter).count())
        .unwrap_or(if line.contains(' ') { ' ' } else { ',' });
    let record = records(line, delimiter as u8).next()?.ok()?;
    Some((Columns::named(cells(&record, delimiter as u8))?, delimiter as u8))
}

fn starts_with_empty_cell(line: &str) -> bool {
    line.starts_with(DELIMITERS) || line.starts_with("\"\"")
}

/// Whether a line is mostly values. No header is looked for below it, since the file is then a list
/// in free text.
fn may_be_a_board(line: &str) -> bool {
    let (mut values, mut words) = (0, 0);
    for token in tokens(line) {
        match token.lexeme {
            Lexeme::Number(_) if token.is_padded(line) => {}
            Lexeme::Number(_) | Lexeme::Square(..) => values += 1,
            Lexeme::Word if &line[token.span()] == "Q" => values += LEAST_DIFFERENT_VALUES,
            Lexeme::Word => words += 1,
            _ => {}
        }
    }
    values >= LEAST_DIFFERENT_VALUES + words && !fields::is_comment(line)
}

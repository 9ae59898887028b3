//! The lexer: a line is cells, and the marks between them.

use itertools::Itertools;
use logos::Logos;

/// A cell is read by the most particular pattern that fits all of it. Times and dates are skipped.
#[derive(Clone, Copy, PartialEq, Logos)]
#[logos(skip r"[ <&\\\x1a]|[0-9]{1,2}:[0-9]{2}:[0-9]{2}([.,][0-9]+)?")]
#[logos(skip r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}|[0-9]{2}[./][0-9]{2}[./][0-9]{4}")]
pub enum Token {
    #[regex(r#"[^ <&\\\x1a,;|\t\[({\])}"'`:=>]+('[a-z]+)?"#, |it| word(it.slice()), priority = 1)]
    #[regex(r"[0-9]+(:[0-9]+){3,}", |it| word(it.slice()))]
    #[regex(r"(\*\*)?-?[0-9]+(\.[0-9]*)?([eE][-+]?[0-9]+)?(\*\*)?", |it| number(it.slice()))]
    #[regex(r"np\.u?int[0-9]+\([0-9]+\)", |it| numbers(it.slice()).last().map(Item::Number))]
    #[regex(r"[0-9]+[-/][0-9]+", |it| pair(it.slice()))]
    #[regex(r"[a-zA-Z]{1,5}[0-9]{1,7}\.?", |it| square(it.slice()))]
    #[regex(r"(?i-u)null|none|nil|nan|na", |_| Item::Null)]
    #[regex(r"#?N/A|n/a|#[A-Z]+!", |_| Item::Foreign)]
    #[regex(r"(?i-u)true|false", |it| Item::Symbol(if it.slice().len() == 4 { '1' } else { '0' }))]
    // A cell in quotes, and a square of a grid with its own walls: `[Q]`, `( )`, `_Q_`.
    #[regex(r#"["']( |[^ ,;|\t\[({\])}"':]*)["']"#, |it| item(it.slice().trim_matches(QUOTES)))]
    #[regex(r"\[[ #*+\-./@_A-Za-z]\]|\([ Q]\)|_Q_", |it| item(&it.slice()[1..2]))]
    Cell(Item),
    /// `(1, 2)`, `queen(1,2).` or `{"row": 2, "col": 1}`.
    #[regex(r"([a-zA-Z_]*\(|[\[{]) *[0-9]+( *, *| +| \. )[0-9]+ *[\])}]\.?", |it| pair(it.slice()))]
    #[regex(r#"\{ *("(row|col|column|x|y)": *[0-9]+,? *){2}\}"#, |it| pair(it.slice()))]
    Pair(Item),
    /// A delimiter, a bracket, a quote or the end of a label.
    #[regex(r#"[,;|\t\[({\])}"'`:=>]"#, |it| it.slice().chars().next())]
    #[token("][", |_| '|')]
    Mark(char),
}

pub const QUOTES: [char; 2] = ['"', '\''];

/// One place of a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Number(i32),
    Pair(i32, i32),
    /// A column and a row, from 0.
    Square(i32, i32),
    /// `null` or the like: a missing queen.
    Null,
    /// A value that no board has: `2.5`, `#N/A`.
    Foreign,
    /// Nothing between two delimiters: a missing queen, or a spreadsheet's unused cell.
    Blank,
    /// What may be a square of a grid.
    Symbol(char),
    /// Any other cell, by a hash of its spelling.
    Word(u32),
}

impl Item {
    pub fn is_value(self) -> bool {
        !matches!(self, Self::Blank | Self::Symbol(_) | Self::Word(_))
    }

    /// The smallest board that has room for this, whichever the base.
    pub fn extent(self) -> usize {
        match self {
            Self::Number(number @ 0..) => number as usize,
            Self::Pair(first, second) => first.max(second) as usize,
            Self::Square(column, row) => column.max(row) as usize + 1,
            Self::Null => 0,
            _ => usize::MAX,
        }
    }
}

/// The items of `text`, whatever stands between them.
pub fn items(text: &str) -> impl Iterator<Item = Item> {
    Token::lexer(text).flatten().filter_map(|token| match token {
        Token::Cell(item) | Token::Pair(item) => Some(item),
        Token::Mark(_) => None,
    })
}

/// All of `text` as one item.
pub fn item(text: &str) -> Item {
    items(text).at_most_one().map_or(Item::Foreign, |item| item.unwrap_or(Item::Blank))
}

/// The runs of digits in `text`.
pub fn numbers(text: &str) -> impl Iterator<Item = i32> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(i32::MAX))
}

/// The last two of two or three numbers, as column and row unless `text` names them otherwise.
pub fn pair(text: &str) -> Option<Item> {
    let numbers: Vec<_> = numbers(text).take(4).collect();
    let ([first, second] | [_, first, second]) = numbers[..] else { return None };
    let text = text.to_lowercase();
    let is_row_first = text.find("row").is_some_and(|row| text.rfind("col") > Some(row));
    Some(if is_row_first { Item::Pair(second, first) } else { Item::Pair(first, second) })
}

fn number(text: &str) -> Item {
    let text = text.trim_matches('*');
    let whole = || text.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i32);
    text.parse().ok().or_else(whole).map_or(Item::Foreign, Item::Number)
}

/// Chess players write a queen on a1 as Qa1.
fn square(text: &str) -> Item {
    let name = text.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_lowercase));
    let square = name.unwrap_or(text).trim_end_matches('.').parse::<crate::Square>();
    square.map_or_else(|_| word(text), |it| Item::Square(it.column as i32, it.row as i32))
}

/// A symbol may be repeated, to make a grid look square.
fn word(text: &str) -> Item {
    match text.chars().all_equal_value() {
        Ok(symbol) if text.chars().nth(3).is_none() => Item::Symbol(symbol),
        _ => Item::Word(crc32fast::hash(text.as_bytes())),
    }
}

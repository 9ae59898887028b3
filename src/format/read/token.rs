//! The lexer.

use logos::Logos;

/// One place of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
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
    /// A word or a symbol.
    Word,
}

impl Item {
    pub fn is_value(self) -> bool {
        !matches!(self, Self::Blank | Self::Word)
    }

    /// The smallest board that has room for this, whichever the base.
    pub fn extent(self) -> usize {
        match self {
            Self::Number(number) => number.unsigned_abs() as usize,
            Self::Pair(first, second) => first.max(second).unsigned_abs() as usize,
            Self::Square(column, row) => column.max(row) as usize + 1,
            Self::Null | Self::Blank => 0,
            Self::Foreign | Self::Word => usize::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Logos)]
#[logos(skip r"->|[→<>&.\\\x1a]")]
pub(super) enum Token {
    #[regex(r"-?[0-9]+(\.[0-9]*)?([eE][-+]?[0-9]+)?", |it| number(it.slice()), priority = 9)]
    #[regex(r"[0-9]*[a-zA-ZÀ-\u{1FFF}]([.']?[a-zA-Z]|[0-9_À-\u{1FFF}])*", |it| word(it.slice()))]
    #[regex(r"#[A-Z][A-Z/0]+[!?]?|[nN]/[aA]", |_| Item::Foreign)]
    #[regex(r#"["'][0-9]{1,3}["']|np\.u?int[0-9]+\([0-9]+\)"#, |it| wrapped(it.slice()))]
    #[regex(r#"["'][a-zA-Z][0-9]{1,2}["']"#, |it| word(it.slice().trim_matches(['"', '\''])))]
    #[regex(r"([a-zA-Z]*\(|\[) *[0-9]+( *, *| +)[0-9]+ *[\])]", |it| pair(it.slice()))]
    #[regex(r#"\{ ?("(row|col|column|x|y)": ?[0-9]+,? ?){2}\}"#, |it| pair(it.slice()))]
    #[regex(r"[0-9]+[-/][0-9]+", |it| pair(it.slice()))]
    #[token("\"\"", |_| Item::Blank)]
    Item(Item),
    /// Numbers that are joined: `2-4-1-3`.
    #[regex(r"[0-9]+((-[0-9]+){2,}|(/[0-9]+){2,}|(:[0-9]+){2,})", priority = 1)]
    Chain,
    /// An ordinal, a time, a date, or the `2>` that a build tool puts before each line.
    #[regex(r"#[0-9]+|[0-9]{1,2}:[0-9]{2}:[0-9]{2}([.,][0-9]+)?|[0-9]+>")]
    #[regex(r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}T?|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}")]
    Stamp,
    #[regex("[\\[({\"'`\\])},;|\t:= ]| - ", |it| it.slice().chars().next())]
    Mark(char),
}

/// The tokens of `text` and their spellings. Any other symbol is a word.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token, &str)> {
    Token::lexer(text).spanned().map(|(token, span)| {
        (token.unwrap_or(Token::Item(Item::Word)), text.get(span).unwrap_or_default())
    })
}

/// The items of `text`, whatever stands between them, up to more than any board has.
pub(super) fn items(text: &str) -> impl Iterator<Item = Item> {
    let content = tokens(text).filter(|it| !matches!(it.0, Token::Mark(_))).take(1 << 21);
    content.map(|it| if let Token::Item(item) = it.0 { item } else { Item::Word })
}

/// The runs of digits in `text`.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = i32> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(i32::MAX))
}

fn wrapped(text: &str) -> Option<Item> {
    numbers(text).last().map(Item::Number)
}

/// The last two numbers of `text`, as column and row unless it names them the other way round.
pub(super) fn pair(text: &str) -> Option<Item> {
    let [first, second] = *numbers(text).take(3).collect::<Vec<_>>().last_chunk()?;
    let text = text.to_lowercase();
    let row_first = text.find("row").is_some_and(|row| text.rfind("col") > Some(row));
    Some(if row_first { Item::Pair(second, first) } else { Item::Pair(first, second) })
}

pub(super) fn number(text: &str) -> Item {
    let whole = || text.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i32);
    text.parse().ok().or_else(whole).map_or(Item::Foreign, Item::Number)
}

fn word(text: &str) -> Item {
    // Chess players write a queen on a1 as Qa1.
    let name = text.strip_prefix('Q').filter(|rest| rest.starts_with(char::is_lowercase));
    let name = name.unwrap_or(text);
    let may_be_square = name.len() < 13 && name.ends_with(|c: char| c.is_ascii_digit());
    if may_be_square && let Ok(crate::Square { column, row }) = name.parse() {
        i32::try_from(column.max(row)).map_or(Item::Word, |_| Item::Square(column as _, row as _))
    } else if ["null", "none", "nil", "nan", "na"].iter().any(|it| text.eq_ignore_ascii_case(it)) {
        Item::Null
    } else {
        Item::Word
    }
}

//! The lexer.

use logos::Logos;

/// One place of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Number(i32),
    Pair(i32, i32),
    /// A column and a row, from 0.
    Square(i32, i32),
    /// Nothing between two delimiters: a missing queen, or a spreadsheet's unused cell.
    Blank,
    /// `null` or the like: a missing queen.
    Null,
    Word,
    /// Neither a value nor prose: `x`, `2.5`.
    Foreign,
}

impl Item {
    pub fn is_value(self) -> bool {
        !matches!(self, Self::Blank | Self::Word | Self::Foreign)
    }

    pub fn number(self) -> Option<i32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The smallest board that has room for this, whichever the base.
    pub fn extent(self) -> usize {
        match self {
            Self::Number(number) => number.unsigned_abs() as usize,
            Self::Pair(first, second) => first.max(second).unsigned_abs() as usize,
            Self::Square(column, row) => column.max(row) as usize + 1,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Logos)]
#[logos(skip " +")]
pub(super) enum Token {
    #[regex(r"[-+]?[0-9]+(\.[0-9]*)?([eE][-+]?[0-9]+)?", |it| number(it.slice()), priority = 9)]
    #[regex(r"[0-9]*[a-zA-Z?À-\u{1FFF}ぁ-힣]([.']?[a-zA-Z]|[0-9_À-\u{1FFF}ぁ-힣])*", |it| word(it.slice()))]
    #[regex(r"#[A-Z][A-Z/0]+[!?]?|[nN]/[aA]", |_| Item::Foreign)]
    Item(Item),
    /// Numbers that are joined: `2-4-1-3`, `1/2`.
    #[regex(r"[0-9]+((-[0-9]+)+|(/[0-9]+)+|(:[0-9]+){2,})", priority = 1)]
    Chain,
    /// An ordinal, a time or a date.
    #[regex(r"#[0-9]+|[0-9]{1,2}:[0-9]{2}:[0-9]{2}([.,][0-9]+)?")]
    #[regex(r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}T?|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}")]
    Stamp,
    #[regex(r"[\[({]")]
    Open,
    #[regex(r"[\])}]")]
    Close,
    #[regex("[\"'`]")]
    Quote,
    #[regex("[,;|\t]")]
    Delimiter,
    #[regex("[:=]")]
    Colon,
}

/// The tokens of `text` and their spellings. Arrows, bullets and other symbols only part them.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token, &str)> {
    Token::lexer(text).spanned().filter_map(|(token, span)| Some((token.ok()?, text.get(span)?)))
}

/// The numbers of a [`Token::Chain`].
pub(super) fn links(chain: &str) -> impl Iterator<Item = Item> {
    chain.split(['-', '/', ':']).map(number)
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
    } else if text.len() == 1 {
        Item::Foreign
    } else {
        Item::Word
    }
}

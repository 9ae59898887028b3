//! One way to find boards on a page.

use super::grids::{Arrangement, Drawing};
use super::lists::{self, Back, Front};
use super::page::Page;
use super::run::{Pattern, Value, runs_with};
use super::symbols::Symbols;
use crate::format::read::draft::Draft;
use crate::format::read::fen;
use crate::format::read::notation::Kind;
use std::borrow::Cow;

/// Apart from N = 1, no smaller board has a solution.
pub(super) const SMALLEST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// The runs of one alphabet and one pattern, decoded in one way.
    Runs(Alphabet, Pattern, Decoding),
    DigitWords,
    Fen,
    LinesWithBlanks {
        size: Option<usize>,
    },
    SingleSquares {
        kind: Kind,
        is_expected: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    Numbers,
    /// Numbers, for which a single line end is a space.
    Unwrapped,
    Squares,
    Truths,
    Symbols(Symbols),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decoding {
    /// Each run is a board or, with `every`, a board for each so many queens.
    Queens {
        spelling: Spelling,
        every: Option<usize>,
    },
    Bracketed,
    Counted,
    Models,
    Drawn(Drawing),
}

/// How a run names its queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    List(Front, Back),
    Pairs { period: usize, is_row_first: bool },
    Squares,
}

impl Syntax {
    /// Everything on `page` that this syntax could mean for a board, in the order of the text.
    pub fn drafts(&self, page: &Page) -> Vec<Draft> {
        match *self {
            Self::Runs(alphabet, pattern, decoding) => {
                let values = alphabet.values(page);
                let mut runs = runs_with(&values, pattern);
                if alphabet == Alphabet::Numbers {
                    lists::drop_titles(page, pattern, &mut runs);
                }
                decoding.drafts(page, &runs)
            }
            Self::DigitWords => lists::digit_words(page),
            Self::Fen => fen::drafts(page.text),
            Self::LinesWithBlanks { size } => lists::lines_with_blanks(page, size),
            Self::SingleSquares { kind, is_expected } => {
                lists::single_squares(page, kind, is_expected)
            }
        }
    }

    pub fn kind(&self) -> Kind {
        match *self {
            Self::Runs(alphabet, _, decoding) => decoding.kind(alphabet),
            Self::DigitWords | Self::LinesWithBlanks { .. } => Kind::Numbers,
            Self::Fen => Kind::Fen,
            Self::SingleSquares { kind, .. } => kind,
        }
    }

    pub fn pattern(&self) -> Option<Pattern> {
        match *self {
            Self::Runs(_, pattern, _) => Some(pattern),
            _ => None,
        }
    }

    /// Whether the two decode the same runs.
    pub fn shares_runs_with(&self, other: &Self) -> bool {
        let numbers =
            |alphabet| if alphabet == Alphabet::Unwrapped { Alphabet::Numbers } else { alphabet };
        match (*self, *other) {
            (Self::Runs(alphabet, pattern, _), Self::Runs(other_alphabet, other_pattern, _)) => {
                numbers(alphabet) == numbers(other_alphabet) && pattern == other_pattern
            }
            _ => self == other,
        }
    }

    pub fn spelling(&self) -> Option<Spelling> {
        match *self {
            Self::Runs(.., Decoding::Queens { spelling, .. }) => Some(spelling),
            _ => None,
        }
    }

    pub fn is_unwrapped(&self) -> bool {
        matches!(self, Self::Runs(Alphabet::Unwrapped, ..))
    }

    pub fn has_slot(&self) -> bool {
        matches!(self.spelling(), Some(Spelling::List(Front::Slot, _)))
    }

    pub fn symbols(&self) -> Option<Symbols> {
        match *self {
            Self::Runs(alphabet, ..) => alphabet.symbols(),
            _ => None,
        }
    }

    /// Whether a solution of `size` shows that a file uses this syntax. Lines with blanks are only
    /// ever partial boards, so they show nothing.
    pub fn can_prove(&self, size: usize) -> bool {
        match self {
            Self::SingleSquares { .. } => true,
            Self::LinesWithBlanks { .. } => false,
            _ => size >= SMALLEST,
        }
    }

    /// Whether it reads each run as it stands, without trimming or cutting it. Any other reading is
    /// believed only if it gives solutions.
    pub fn is_literal(&self) -> bool {
        let Self::Runs(_, pattern, decoding) = *self else { return true };
        match decoding {
            Decoding::Queens { every: Some(_), .. } | Decoding::Counted => false,
            Decoding::Queens { spelling, every: None } => match spelling {
                Spelling::List(front, back) => front == Front::Nothing && back == Back::Nothing,
                Spelling::Pairs { period, .. } => period == pattern.period,
                Spelling::Squares => true,
            },
            Decoding::Drawn(drawing) => drawing.arrangement != Arrangement::Padded,
            Decoding::Bracketed | Decoding::Models => true,
        }
    }
}

impl Alphabet {
    pub fn symbols(&self) -> Option<Symbols> {
        match *self {
            Self::Symbols(symbols) => Some(symbols),
            _ => None,
        }
    }

    pub fn values<'a>(&self, page: &'a Page) -> Cow<'a, [Value]> {
        match self {
            Self::Numbers => page.lexed().numbers[..].into(),
            Self::Unwrapped => page.unwrapped_numbers().into(),
            Self::Squares => page.lexed().squares[..].into(),
            Self::Truths => page.lexed().truths[..].into(),
            Self::Symbols(symbols) => symbols.cells(page.text).into(),
        }
    }
}

impl Decoding {
    pub fn drafts(&self, page: &Page, runs: &[&[Value]]) -> Vec<Draft> {
        let mut drafts = Vec::with_capacity(runs.len());
        match *self {
            Self::Queens { spelling, every: None } => {
                drafts.extend(runs.iter().filter_map(|run| spelling.draft(page, run)));
            }
            Self::Queens { spelling, every: Some(size) } => {
                let boards = runs.iter().flat_map(|run| run.chunks(size * spelling.period()));
                drafts.extend(boards.filter_map(|run| spelling.draft(page, run)));
            }
            Self::Bracketed => {
                drafts.extend(runs.iter().filter_map(|run| lists::bracketed(page, run)))
            }
            Self::Counted => {
                runs.iter().for_each(|run| lists::counted_lists(page, run, &mut drafts))
            }
            Self::Models => runs.iter().for_each(|run| lists::models(run, &mut drafts)),
            Self::Drawn(drawing) => return drawing.drafts(page, runs),
        }
        drafts
    }

    pub fn kind(&self, alphabet: Alphabet) -> Kind {
        match (*self, alphabet) {
            (Self::Queens { spelling: Spelling::Pairs { .. }, .. }, _) => Kind::Pairs,
            (Self::Queens { spelling: Spelling::Squares, .. }, _) => Kind::Squares,
            (Self::Queens { .. } | Self::Bracketed | Self::Counted, _) => Kind::Numbers,
            (Self::Models, _) => Kind::Model,
            (Self::Drawn(Drawing { arrangement: Arrangement::Flat, .. }), _) => Kind::FlatMatrix,
            (Self::Drawn(_), Alphabet::Symbols(symbols)) => Kind::Grid(symbols.queen),
            (Self::Drawn(_), Alphabet::Truths) => Kind::Grid('T'),
            (Self::Drawn(drawing), _) => Kind::Grid(
                char::from_digit(drawing.queen as u32, 10).expect("a queen is one digit"),
            ),
        }
    }
}

impl Spelling {
    /// The values that name one queen.
    pub fn period(&self) -> usize {
        match *self {
            Self::Pairs { period, .. } => period,
            _ => 1,
        }
    }

    pub fn draft(&self, page: &Page, run: &[Value]) -> Option<Draft> {
        match *self {
            Self::List(front, back) => lists::list(run, front, back),
            Self::Pairs { period, is_row_first } => Some(lists::pairs(run, period, is_row_first)),
            Self::Squares => Some(lists::squares(page, run)),
        }
    }
}

//! What is usual between the boards of a file.

use super::findings::Finding;
use super::page::Page;
use super::pieces::{Piece, is_bare, word_hash};
use crate::format::read::lexer::{Lexeme, tokens};
use std::collections::{BTreeMap, BTreeSet};

/// The words of this many boards, and of the text beside them, are those of all.
const EXAMPLES: usize = 8;
/// The words between a board's values all come within this many tokens.
const TOKENS_OF_EXAMPLE: usize = 32;
/// No file has more kinds of usual line or word. The limit keeps a strange one from filling memory.
const MOST_KNOWN: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(super) struct Customs {
    /// Each usual shape, and how often it comes between two boards.
    usual: BTreeMap<u64, usize>,
    /// The words between the values of a board.
    inner_words: BTreeSet<u64>,
    /// The words beside boards, and those of usual pieces.
    outer_words: BTreeSet<u64>,
    boards: usize,
    leads: usize,
    trails: usize,
}

/// How often a shape occurs on a page.
struct Tally<'a> {
    example: &'a Piece,
    last_stretch: usize,
    stretches: usize,
    pieces: usize,
}

impl Customs {
    /// A shape is usual if it comes at least twice, and with at least half of the `counted` boards.
    pub fn learn(&mut self, page: &Page, findings: &[Finding], pieces: &[Piece], counted: usize) {
        let mut tallies = BTreeMap::new();
        for piece in pieces {
            let fresh = Tally { example: piece, last_stretch: usize::MAX, stretches: 0, pieces: 0 };
            let tally = tallies.entry(piece.shape).or_insert(fresh);
            tally.stretches += usize::from(tally.last_stretch != piece.stretch);
            tally.last_stretch = piece.stretch;
            tally.pieces += 1;
        }
        for (shape, tally) in tallies {
            if tally.stretches >= 2
                && 2 * tally.stretches >= counted
                && self.usual.len() < MOST_KNOWN
            {
                self.usual.entry(shape).or_insert(tally.pieces / tally.stretches);
                add_words(&mut self.outer_words, tally.example.text(page));
            }
        }
        let solutions = findings.iter().filter(|finding| finding.is_solution());
        for span in solutions.take(EXAMPLES).map(|finding| &finding.draft.span) {
            add_words(&mut self.inner_words, &page.text[span.clone()]);
            add_words(&mut self.outer_words, page.lead(span.start));
            add_words(&mut self.outer_words, page.trail(span.end));
        }
        self.boards += counted;
        self.leads += pieces.iter().filter(|piece| piece.is_lead).count();
        self.trails += pieces.iter().filter(|piece| piece.is_trail).count();
    }

    pub fn has_shape(&self, piece: &Piece) -> bool {
        self.usual.contains_key(&piece.shape)
    }

    /// A line of bare numbers is usual only as often as such lines come between other boards.
    pub fn is_usual(&self, piece: &Piece, stretch: &[Piece], page: &Page) -> bool {
        let Some(&times) = self.usual.get(&piece.shape) else { return false };
        let alike = stretch.iter().filter(|other| other.shape == piece.shape);
        !(piece.is_whole_line()
            && is_bare(piece.text(page))
            && alike.take(times + 1).count() > times)
    }

    /// Whether a word comes with the boards, and so does not show that `piece` is something else.
    pub fn knows(&self, word: u64, piece: &Piece) -> bool {
        self.inner_words.contains(&word)
            || (piece.is_whole_line() && self.outer_words.contains(&word))
    }

    pub fn has_several_boards(&self) -> bool {
        self.boards > 1
    }

    /// Whether most boards have text on the side on which `piece` stands.
    pub fn expects_text_at(&self, piece: &Piece) -> bool {
        let is_most = |count: usize| self.has_several_boards() && 2 * count > self.boards;
        (piece.is_lead && is_most(self.leads)) || (piece.is_trail && is_most(self.trails))
    }
}

fn add_words(words: &mut BTreeSet<u64>, text: &str) {
    for token in tokens(text).take(TOKENS_OF_EXAMPLE) {
        if matches!(token.lexeme, Lexeme::Word | Lexeme::Square(..)) && words.len() < MOST_KNOWN {
            words.insert(word_hash(text, &token));
        }
    }
}

//! What is usual between the boards of a file.

use super::findings::Finding;
use super::page::Page;
use super::pieces::{Piece, is_bare};
use super::prefix::Prefix;
use crate::format::read::lexer::{Lexeme, tokens};
use std::collections::{BTreeMap, BTreeSet};

/// Words are learnt from the first few boards of a page only. Later boards repeat them.
const EXAMPLES: usize = 8;
/// Words are learnt from the start of a long board only. Later values repeat them.
const TOKENS_OF_EXAMPLE: usize = 32;
/// No label has a word of more letters than this.
const LONGEST_WORD: usize = 30;
/// No more shapes or words than this are kept, so that a strange file cannot fill the memory.
const MOST_KNOWN: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(super) struct Customs {
    /// Each usual shape, and how often it comes between two boards.
    usual: BTreeMap<u64, usize>,
    /// The words in boards, beside them on their lines, and in usual pieces.
    words: BTreeSet<String>,
    prefix: Prefix,
    /// Whether lines without a board have the prefix too.
    is_logged: bool,
    boards: usize,
    /// How many of the boards have text before them on their lines, and how many after.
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
    /// Learns from a page that has `counted` boards in the file's own notation.
    pub fn learn(&mut self, page: &Page, findings: &[Finding], pieces: &[Piece], counted: usize) {
        let solutions = findings.iter().filter(|finding| finding.is_solution());
        let examples: Vec<_> = solutions.take(EXAMPLES).map(|found| &found.draft).collect();
        if self.boards == 0 {
            let leads = examples.iter().filter_map(|draft| page.whole_lead(draft.span.start));
            self.prefix = Prefix::shared_by(&leads.collect::<Vec<_>>());
        }
        // If other lines have the prefix too, its words come with every line and not with the boards.
        let has_prefix = |text: &str| self.prefix.strip(text).len() < text.len();
        let mut lines = pieces.iter().filter(|piece| piece.is_whole_line());
        self.is_logged |= lines.any(|line| has_prefix(line.text(page)));
        let mut last_end = 0;
        for draft in examples {
            let span = &draft.span;
            // A board may follow another on its line.
            let lead = page.lead(span.start);
            let since_last = page.text.get(last_end..span.start).unwrap_or("");
            let lead = if since_last.len() < lead.len() { since_last } else { self.unlogged(lead) };
            self.add_words(lead);
            // Between the rows of a grid, the only words are those of its lead again.
            if draft.rows.is_empty() {
                self.add_words(&page.text[span.clone()]);
            }
            self.add_words(page.trail(span.end));
            last_end = span.end;
        }
        self.learn_shapes(page, pieces, counted);
        self.boards += counted;
        self.leads += pieces.iter().filter(|piece| piece.is_lead).count();
        self.trails += pieces.iter().filter(|piece| piece.is_trail).count();
    }

    /// A shape is usual if it comes at least twice, and with at least half of the boards.
    fn learn_shapes(&mut self, page: &Page, pieces: &[Piece], boards: usize) {
        let mut tallies = BTreeMap::new();
        for piece in pieces {
            let fresh = Tally { example: piece, last_stretch: usize::MAX, stretches: 0, pieces: 0 };
            let tally = tallies.entry(piece.shape).or_insert(fresh);
            tally.stretches += usize::from(tally.last_stretch != piece.stretch);
            tally.last_stretch = piece.stretch;
            tally.pieces += 1;
        }
        for (shape, tally) in tallies {
            let text = tally.example.text(page);
            // The label of a damaged board and that of the next have no whole board between them.
            // The lines of the damaged board itself repeat too, but have no new word.
            let is_repeated_label = || tally.pieces >= 2 && self.has_new_word(text);
            if 2 * tally.stretches >= boards
                && self.usual.len() < MOST_KNOWN
                && (tally.stretches >= 2 || is_repeated_label())
            {
                self.usual.entry(shape).or_insert(tally.pieces / tally.stretches);
                self.add_words(self.unlogged(text));
            }
        }
    }

    fn unlogged<'a>(&self, text: &'a str) -> &'a str {
        if self.is_logged { self.prefix.strip(text) } else { text }
    }

    fn add_words(&mut self, text: &str) {
        for token in tokens(text).take(TOKENS_OF_EXAMPLE) {
            let is_word = matches!(token.lexeme, Lexeme::Word | Lexeme::Square(..));
            if is_word && self.words.len() < MOST_KNOWN {
                self.words.insert(token.letters(text).into());
            }
        }
    }

    fn has_new_word(&self, text: &str) -> bool {
        let mut words = tokens(text).filter(|token| token.lexeme == Lexeme::Word);
        words.any(|word| !self.has_word_with(word.letters(text)))
    }

    /// What a line says after any prefix of a logger.
    pub fn without_prefix<'a>(&self, line: &'a str) -> &'a str {
        self.prefix.strip(line)
    }

    pub fn has_shape(&self, piece: &Piece) -> bool {
        self.usual.contains_key(&piece.shape)
    }

    /// Whether a piece has a usual shape. A damaged board may leave a line of bare numbers, so such
    /// lines are not usual where `stretch` has more of them than other boards come with.
    pub fn is_usual(&self, piece: &Piece, stretch: &[Piece], page: &Page) -> bool {
        let Some(&times) = self.usual.get(&piece.shape) else { return false };
        let alike = stretch.iter().filter(|other| other.shape == piece.shape);
        !(piece.is_whole_line()
            && is_bare(piece.text(page))
            && alike.take(times + 1).count() > times)
    }

    /// Whether damage could have made `letters` of the words that come with the boards. It may
    /// leave a part of one, such as `Boar`, or join the start of one to the end of another.
    pub fn has_word_with(&self, letters: &str) -> bool {
        let is_joined_at = |(place, _)| {
            let (start, end) = letters.split_at(place);
            self.words.iter().any(|word| word.starts_with(start))
                && self.words.iter().any(|word| word.ends_with(end))
        };
        self.words.iter().any(|word| word.contains(letters))
            || letters.char_indices().skip(1).take(LONGEST_WORD).any(is_joined_at)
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

//! Choosing how to read a file, by trying each frame and notation on its head.

use super::Reading;
use super::frame::{Cut, Fen, Frame, Grid, Header, Joint, Lists, Stack};
use super::layout::Layout;
use super::lines::Line;
use super::notation::columns::{INDEXED, WITH_BOTH, WITH_ORBIT};
use super::notation::listed::{NUMBERS, PAIRS, SQUARES};
use super::notation::{Kind, Syntax, flat, packed};
use super::record::{Rank, Record};
use super::score::{Proof, Score, examples};
use super::token::{Item, Token, tokens};
use crate::{Error, Result};
use std::cmp::Reverse;

/// A trial keeps this many records, and as many again of those that are long enough for a board.
const RECORDS: usize = 3000;

pub(super) struct Choice {
    pub frame: Box<dyn Frame>,
    pub syntax: Syntax,
    pub layout: Layout,
    pub score: Score,
}

impl Choice {
    /// A reading that needs no trial.
    pub fn settled(
        frame: impl Frame + 'static,
        syntax: Syntax,
        examples: &[&Record],
        reading: Reading,
    ) -> Self {
        let layout = Layout::fit(syntax.kind, &[], examples, reading);
        Self { frame: Box::new(frame), syntax, layout, score: Score::default() }
    }
}

struct Trials<'a> {
    head: &'a [Line],
    reading: Reading,
    best: Option<Choice>,
    /// The first limit that stopped a frame.
    error: Option<Error>,
}

/// The reading with the best score. Of equals, the one that is tried first is the plainer.
pub(super) fn choose(head: &[Line], reading: Reading) -> Result<Option<Choice>> {
    let mut trials = Trials { head, reading, best: None, error: None };
    let guesses = [INDEXED, WITH_ORBIT, WITH_BOTH, flat::PAIRS, flat::MATRIX, flat::LISTS];
    trials.run(Lists::new(false, None), &[NUMBERS, SQUARES], &guesses);
    trials.run(Lists::new(true, None), &[PAIRS, SQUARES, NUMBERS], &guesses[..3]);
    trials.run(Fen, &[Syntax::drawn(Kind::Named("FEN"))], &[]);
    for cut in Cut::ALL {
        trials.run_grid(cut);
    }
    trials.run(Lists::new(false, Some(packed::digits)), &[], &[NUMBERS, flat::MATRIX]);
    trials.run(Lists::new(false, Some(packed::squares)), &[], &[SQUARES]);
    trials.run(Stack::new(Joint::Counted), &[], &[NUMBERS]);
    trials.run(Stack::new(Joint::Block), &[], &[NUMBERS, SQUARES, flat::MODEL]);
    let partial: &[_] = if reading.puzzle { &[PAIRS] } else { &[] };
    trials.run(Stack::new(Joint::Pairs), partial, &[PAIRS, flat::LISTS_OF_PAIRS]);
    if let Some(table) = trials.table()? {
        return Ok(Some(table));
    }
    let is_unproved = trials.best.as_ref().is_none_or(|best| best.score.sound == 0);
    trials.error.filter(|_| is_unproved).map_or(Ok(trials.best), Err)
}

impl Trials<'_> {
    /// Tries a frame with notations that any board proves, and with guesses. Prose has strings of
    /// digits and columns of numbers too, so only whole boards let a guess displace a reading.
    fn run(&mut self, frame: impl Frame + Clone + 'static, plain: &[Syntax], guesses: &[Syntax]) {
        let framed = self.records(frame.clone());
        for (place, &syntax) in plain.iter().chain(guesses).enumerate() {
            let mut records = Vec::new();
            framed.iter().for_each(|record| (syntax.read)(record.clone(), &mut records));
            records.truncate(2 * RECORDS);
            let proof = match self.best {
                _ if place < plain.len() => Proof::AnyBoard,
                None if !self.reading.puzzle => Proof::FullBoards,
                _ => Proof::WholeBoards,
            };
            let examples = examples(&records, syntax.kind, proof, self.head.len(), self.reading);
            if examples.is_empty() {
                continue;
            }
            let layout = Layout::fit(syntax.kind, &records, &examples, self.reading);
            let score = Score::of(&records, &layout);
            if layout.notation.size == 1 && !self.has_tiny_board(score) {
                continue;
            }
            // Splitting a line or two that have run together would hide that damage.
            let splits = records.len() > framed.len();
            let holds = |it: Score| !score.beats(it) || (splits && score.sound * 2 < it.sound * 3);
            if !self.best.as_ref().is_some_and(|best| holds(best.score)) {
                self.best = Some(Choice { frame: Box::new(frame.clone()), syntax, layout, score });
            }
        }
    }

    /// Any text has a 1 or a Q somewhere, so a board of one square must stand by itself.
    fn has_tiny_board(&self, score: Score) -> bool {
        let is_bare = |line: &Line| tokens(&line.text).all(|it| it.0 != Token::Item(Item::Word));
        let is_board = |line: &&Line| Some(line.number) == score.first_line;
        let is_alone = self.head.iter().find(is_board).is_some_and(is_bare);
        self.reading.size.is_some()
            || (is_alone && (!self.reading.puzzle || self.head.iter().all(is_bare)))
    }

    fn records(&mut self, mut frame: impl Frame) -> Vec<Record> {
        let mut records = Vec::new();
        let mut new = Vec::new();
        for line in self.head {
            let outcome = frame.read(line, &mut new);
            let has_room = records.len() < RECORDS;
            records.extend(new.drain(..).filter(|record| has_room || record.items.len() > 3));
            if outcome.is_err() || records.len() > 2 * RECORDS {
                self.error = self.error.take().or(outcome.err().filter(|_| self.best.is_none()));
                records.truncate(2 * RECORDS);
                return records;
            }
        }
        frame.finish(&mut records);
        records
    }

    fn run_grid(&mut self, cut: Cut) {
        let Some(grid) = Grid::learn(self.head, cut, self.reading.puzzle) else { return };
        let queen = grid.symbols.queens.first().copied();
        let kind = grid.symbols.marks.map_or(Kind::Grid(queen.unwrap_or('Q')), Kind::Marks);
        // Rules and ornaments are rows of few symbols too, but seldom make a square.
        let is_expected = self.reading.puzzle || matches!(queen, Some('Q' | '♛' | '1'));
        if is_expected || self.records(grid.clone()).iter().any(|it| it.damage.is_none()) {
            self.run(grid, &[Syntax::drawn(kind)], &[]);
        }
    }

    /// A header stands before the boards. It decides if it is ours, or if they bear it out.
    fn table(&self) -> Result<Option<Choice>> {
        let rival = self.best.as_ref().map(|best| best.score);
        let first_board = rival.and_then(|score| score.first_line).unwrap_or(u64::MAX);
        let above = self.head.iter().take_while(|line| line.number <= first_board);
        let widest = above.filter_map(Header::parse).min_by_key(|it| Reverse(it.size()));
        let Some(header) = widest else { return Ok(None) };
        let size = header.size();
        let reading = Reading { size: Some(size), ..self.reading };
        let mut trials = Trials { head: self.head, reading, best: None, error: None };
        trials.run(header.clone(), &[NUMBERS, SQUARES, PAIRS], &[INDEXED]);
        let records = trials.records(header.clone());
        let mut table =
            trials.best.unwrap_or_else(|| Choice::settled(header.clone(), NUMBERS, &[], reading));
        let is_beaten = rival.is_some_and(|it| {
            it.beats(table.score) && (it.sound == 0 || it.sound > table.score.sound)
        });
        let is_borne_out = table.score.first_line.is_some() && !is_beaten;
        let notation = &mut table.layout.notation;
        let is_header = if header.is_numbered() {
            // `0,1,2,3` is also a wrong board, unless a data frame shows around it.
            let indexed = records.iter().filter(|record| record.items.len() > size).count();
            let all_solve = records.iter().all(|record| record.rank() == Rank::Solution);
            let is_bare_frame = header.is_delimited() && notation.base == Some(0) && all_solve;
            let is_frame = header.has_corner() || indexed * 2 > records.len() || is_bare_frame;
            (is_frame && is_borne_out) || (header.has_corner() && records.is_empty())
        } else {
            let is_alone = self.head.len() == 1 && (header.is_native() || rival.is_none());
            is_borne_out || is_alone || (header.is_native() && size > 1)
        };
        if let Some(asked) = self.reading.size.filter(|&asked| is_header && asked != size) {
            let source = if reading.puzzle { "the size" } else { "--size or the puzzle" };
            let message = format!("the header names {size} columns, but {source} says N = {asked}");
            return Err(Error::Invalid(message));
        }
        notation.numbered_header = header.is_numbered().then_some(header.line);
        notation.is_oriented = header.by_row().is_some();
        notation.by_row = header.by_row().unwrap_or(reading.by_row) && notation.base.is_some();
        Ok(is_header.then_some(table))
    }
}

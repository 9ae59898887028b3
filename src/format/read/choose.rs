//! Choosing how to read a file, by trying each frame and notation on its head.

use super::frame::blocks::{Blocks, Joint};
use super::frame::grid::{Grid, Look, is_queen};
use super::frame::{header::Header, lists::Lists, rows::CUTS};
use super::lines::MAX_LINE;
use super::notation::listed::{NUMBERS, PAIRS, SQUARES, WITH_MARGINS};
use super::notation::{flat, spelt};
use super::{Frame, Kind, Line, Lines, Rank, Reading, Record, State, Syntax};
use super::{layout::Layout, param, puzzle, refuse};
use crate::{Error, Result};

/// The head grows until it has this many boards, or as many bytes as a line may have.
const BOARDS: usize = 1000;
/// A trial keeps this many records, and as many again of those that are long enough for a board.
const RECORDS: usize = 3000;
const NO_BOARD: &str = "found no board and no header; write boards as numbers (2,4,1,3), \
                        squares (a2 b4 c1 d3), FEN or grids";

pub(super) struct Choice {
    pub frame: Box<dyn Frame>,
    pub syntax: Syntax,
    pub layout: Layout,
}

/// How well a reading explains the head. The first field that differs decides.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Score {
    /// The queens of the whole boards, each weighed by the rank of its board.
    whole: usize,
    /// The numbers or the drawn squares that it has a use for.
    explained: usize,
}

/// Reads the `head` of a file and decides how to read all of it.
pub(super) fn survey(
    lines: &mut Lines,
    head: &mut Vec<Line>,
    state: &mut State,
    mut reading: Reading,
) -> Result<Choice> {
    let mut bytes = 0;
    loop {
        let goal = (4 * bytes).clamp(1 << 16, MAX_LINE);
        while bytes < goal
            && let Some(line) = lines.next()?
        {
            bytes += line.text.len() + 16;
            head.push(line);
        }
        let is_param = head.iter().any(|line| param::is_setting(line, reading.puzzle));
        if is_param && bytes < goal {
            let record = param::record(&std::mem::take(head))?;
            let syntax = Syntax::plain(Kind::Named("a CSPLib puzzle"));
            let layout = Layout::fit(syntax.kind, &[&record], reading);
            state.framed.push(record);
            return Ok(Choice { frame: Box::new(Lists::default()), syntax, layout });
        } else if is_param && bytes >= MAX_LINE {
            return Err(Error::Limit("a .param file may take up to 16 MiB".into()));
        } else if is_param || (2 * goal..MAX_LINE).contains(&bytes) {
            // One long line is not worth a trial before the next is read.
            continue;
        } else if reading.puzzle {
            reading.size = puzzle::take_size(head, reading.size)?;
        }
        let is_last = bytes < goal || bytes >= MAX_LINE;
        let mut trials = Trials { head, reading, ..Trials::default() };
        trials.run_all()?;
        match trials.best {
            Some(choice) if is_last || trials.boards >= BOARDS => return Ok(choice),
            None if bytes < goal => return refuse(NO_BOARD),
            None if is_last => {
                state.skipped += head.drain(..).filter(Line::says_something).count() as u64;
                bytes = 0;
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Trials<'a> {
    head: &'a [Line],
    reading: Reading,
    best: Option<Choice>,
    score: Score,
    /// How many boards the best reading finds, and the line of the first that is whole.
    boards: usize,
    first_line: Option<u64>,
    /// The limit that stopped the last frame.
    error: Option<Error>,
}

impl Trials<'_> {
    /// Of equal readings, the one that is tried first is the plainer.
    fn run_all(&mut self) -> Result<()> {
        let puzzle = self.reading.puzzle;
        let plain = [NUMBERS, SQUARES, PAIRS, flat::KEYED, flat::UNPAIRED];
        let guesses = [&WITH_MARGINS[..], &[flat::PAIRS, flat::MATRIX, flat::RUNS]].concat();
        self.run(Lists::default(), &plain, &guesses);
        let error = self.error.take();
        self.run(Lists::spelt(), &[spelt::FEN], &[spelt::DIGITS, spelt::SQUARES, spelt::MATRIX]);
        for (cut, side_by_side) in CUTS {
            for margins in [[0, 0], [1, 0], [1, 1]] {
                self.run_grid(Look { cut, side_by_side, margins, puzzle });
            }
        }
        let blocks = |joint| Blocks { joint, open: None, last_line: 0 };
        self.run(blocks(Joint::Counted), &[], &[NUMBERS]);
        self.run(blocks(Joint::Values), &[], &[NUMBERS, SQUARES, flat::MODELS]);
        let partial: &[_] = if puzzle { &[PAIRS] } else { &[] };
        self.run(blocks(Joint::Pairs), partial, &[PAIRS, flat::RUNS_OF_PAIRS]);
        self.run_table()?;
        let kind = self.best.as_ref().map(|best| best.syntax.kind);
        let is_list = puzzle && matches!(kind, Some(Kind::Pairs | Kind::Squares));
        if is_list && self.head.iter().any(|line| line.text.to_lowercase().contains("block")) {
            return refuse("a list can only fix queens; draw a grid, or give --block");
        }
        error.filter(|_| self.score.whole == 0).map_or(Ok(()), Err)
    }

    /// Tries a frame with notations that any board proves, and with guesses.
    fn run(&mut self, frame: impl Frame + Clone + 'static, plain: &[Syntax], guesses: &[Syntax]) {
        let framed = self.records(frame.clone());
        for (place, &syntax) in plain.iter().chain(guesses).enumerate() {
            let mut records = Vec::new();
            for record in &framed {
                (syntax.read)(record.clone(), &mut records);
                records.truncate(4 * RECORDS);
            }
            let examples = self.examples(&records, syntax.kind);
            let Some(first) = examples.first() else { continue };
            let layout = Layout::fit(syntax.kind, &examples, self.reading);
            let boards: Vec<_> = records.iter().filter(|it| layout.claims(it, 0)).collect();
            let score = Score::of(&boards, &layout);
            let is_believed =
                place < plain.len() || self.proves(syntax.kind, &examples, boards.len(), score);
            // Splitting a line or two that have run together would hide that damage.
            let hides = records.len() > framed.len() && score.whole * 2 < self.score.whole * 3;
            if score > self.score && is_believed && !hides {
                self.score = score;
                self.boards = boards.len();
                self.first_line = (score.whole > 0).then_some(first.line);
                self.best = Some(Choice { frame: Box::new(frame.clone()), syntax, layout });
            }
        }
    }

    /// Prose has strings of digits and columns of numbers too, so a guess needs whole boards to
    /// displace a reading, and full ones to stand alone.
    fn proves(&self, kind: Kind, examples: &[&Record], boards: usize, score: Score) -> bool {
        let adds_whole = score.whole > self.score.whole && examples.len() * 3 >= boards;
        let is_unrivalled = self.best.is_none() && !self.reading.puzzle;
        let is_full = examples[0].rank() > Rank::Doubtful;
        let stands = is_full && (is_unrivalled || matches!(kind, Kind::Grid(_)));
        let hides_scrap = boards == 1 && examples[0].has_scrap;
        self.reading.size == Some(1) || ((adds_whole || stands) && !hides_scrap)
    }

    /// Rules, ornaments and words are rows of few symbols too, so an odd look is a guess.
    fn run_grid(&mut self, look: Look) {
        let Some(grid @ Grid { queen, is_doubtful, .. }) = Grid::learn(self.head, look) else {
            return;
        };
        let is_plain = queen == 'Q' || (look.margins[0] == 0 && (look.puzzle || is_queen(queen)));
        let syntax = [Syntax::plain(Kind::Grid(queen))];
        let (plain, guesses) = syntax.split_at(usize::from(is_plain));
        self.run(grid, plain, guesses);
        let won = self.best.as_mut().filter(|best| best.syntax.kind == Kind::Grid(queen));
        if let Some(best) = won.filter(|_| is_doubtful) {
            let why = "cannot tell which symbol of the grid is the queen; write it as Q";
            best.layout.doubt = Some(why.into());
        }
    }

    fn records(&mut self, mut frame: impl Frame) -> Vec<Record> {
        let mut records = Vec::new();
        let mut new = Vec::new();
        for line in self.head {
            self.error = frame.read(line, &mut new).err();
            let has_room = records.len() < RECORDS;
            let kept = new.drain(..).filter(|it| has_room || it.items.len().max(it.text.len()) > 3);
            records.extend(kept.take(2 * RECORDS));
            if self.error.is_some() || records.len() > 2 * RECORDS {
                return records;
            }
        }
        frame.finish(&mut records);
        records
    }

    /// The records that show what the file's boards are like: the whole ones, if there are any.
    fn examples<'a>(&self, records: &'a [Record], kind: Kind) -> Vec<&'a Record> {
        let suited = records.iter().filter(|it| self.may_be_board(it, kind));
        let best = suited.clone().map(|it| it.rank().min(Rank::Whole)).max();
        suited.filter(|it| Some(it.rank()) >= best).collect()
    }

    fn may_be_board(&self, record: &Record, kind: Kind) -> bool {
        let values = record.items.iter().filter(|&&item| kind.takes(item)).count();
        let fits =
            record.within(record.items.len().max(self.reading.size.unwrap_or(0))) * 2 > values;
        let is_bare = record.setting.label == 0;
        match kind {
            _ if record.own_size() == 1 && self.is_tiny_board(record) => {
                values > 0 || record.certain
            }
            Kind::Grid(_) | Kind::Named(_) => record.certain && record.size > Some(1),
            _ if values == 0 => false,
            Kind::Pairs | Kind::Squares if self.reading.puzzle => is_bare || fits,
            _ if record.certain => record.size > Some(1),
            _ if !record.is_mostly_values() => false,
            Kind::Numbers if record.items.len() == 1 => false,
            _ if values == 1 => is_bare && fits && self.reading.size.is_some(),
            _ if is_bare => fits || values >= 4 || kind != Kind::Numbers,
            _ => fits && values > 2,
        }
    }

    /// Any text has a 1 or a Q somewhere, so a board of one square must stand by itself.
    fn is_tiny_board(&self, record: &Record) -> bool {
        let text = &self.head[self.head.partition_point(|line| line.number < record.line)].text;
        let is_bare =
            text.len() < 40 && text.chars().all(|c| " a0x.,\"|[]".contains(c) || is_queen(c));
        let is_alone = text.len() > 1
            || self.head.len() == 1
            || text == "Q"
            || self.head.iter().take(9).all(|it| it.text.ends_with(['0', '1']));
        let is_listed = record.setting.opener == Some('[') && text.ends_with(']');
        let is_shown = (is_bare && is_alone) || is_listed;
        record.within(1) == record.values() && self.reading.size.map_or(is_shown, |size| size == 1)
    }

    /// A header above the first whole board decides.
    fn run_table(&mut self) -> Result<()> {
        let above =
            self.head.iter().take_while(|it| it.number <= self.first_line.unwrap_or(u64::MAX));
        let mut headers = above
            .zip(1..)
            .filter_map(|(line, next)| Header::parse(line)?.confirm(&self.head[next..]));
        let Some(header) = headers.next() else { return Ok(()) };
        let size = header.places.len();
        if let Some(asked) = self.reading.size.replace(size).filter(|&asked| asked != size) {
            let source = if self.reading.puzzle { "the size" } else { "--size or the puzzle" };
            let named = format!("the header names {size} columns");
            return refuse(format!("{named}, but {source} says N = {asked}"));
        }
        let is_oriented = matches!(&*header.stem, "row" | "q" | "col" | "column");
        self.reading.by_row = if is_oriented { header.stem == "row" } else { self.reading.by_row };
        let layout = Layout::fit(Kind::Numbers, &[], self.reading);
        self.best = Some(Choice { frame: Box::new(header.clone()), syntax: NUMBERS, layout });
        self.score = Score::default();
        self.run(header.clone(), &[NUMBERS, SQUARES, PAIRS], &[]);
        if let Some(Choice { layout, .. }) = &mut self.best {
            layout.notation.is_oriented = is_oriented;
            layout.notation.numbered_header = header.stem.is_empty().then_some(header.line);
        }
        Ok(())
    }
}

impl Score {
    fn of(boards: &[&Record], layout: &Layout) -> Self {
        let kind = layout.notation.kind;
        let mut score = Self::default();
        for &board in boards {
            let is_sound = layout.entry(board.clone()).is_ok_and(|entry| entry.damage.is_none());
            let queens = board.items.iter().filter(|&&item| kind.takes(item)).count();
            // Numbers in order are more likely the coordinates of a grid.
            let is_ordered =
                kind == Kind::Numbers && board.items.is_sorted_by_key(|it| it.extent());
            if is_sound && !is_ordered && board.rank() >= Rank::Whole {
                score.whole += queens * board.rank() as usize;
            }
            score.explained += usize::from(is_sound)
                + match kind {
                    // The row of a matrix is hardly a list.
                    Kind::Numbers if queens > 3 && board.within(1) + 1 >= queens => 0,
                    Kind::Numbers => queens.min(layout.notation.size),
                    Kind::Pairs | Kind::Squares => 2 * queens,
                    _ if board.size.is_none() => 0,
                    _ if is_sound => board.own_size() * (board.own_size() + 1),
                    _ => board.own_size() + 1,
                };
        }
        score
    }
}

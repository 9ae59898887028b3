//! How well one notation explains the head of a file.

use super::frame::Frame;
use super::{Kind, Line, Lines, Reading, Record, layout::Layout, notation::Syntax};

/// As many as the head can have lines.
const MAX_RECORDS: usize = 1 << 18;

pub struct Trial {
    pub frame: Frame,
    pub read: fn(Record) -> Record,
    pub layout: Layout,
    /// How many whole boards it finds.
    pub whole: usize,
    /// Nothing, if it finds no board at all.
    pub score: Option<usize>,
}

impl Trial {
    /// The best of the notations of one frame.
    pub fn run(
        head: &[Line],
        frame: Frame,
        all: &[Syntax],
        is_guess: bool,
        reading: Reading,
    ) -> Self {
        let framed: Vec<_> = frame.clone().records(replay(head)).take(MAX_RECORDS).collect();
        let trials = all.iter().map(|&it| Self::of(&framed, frame.clone(), it, is_guess, reading));
        trials.reduce(Self::or_better).expect("a frame has a notation")
    }

    /// The whole boards, or else the likely ones, show what the file's boards are like.
    fn of(
        framed: &[Record],
        frame: Frame,
        syntax: Syntax,
        is_guess: bool,
        reading: Reading,
    ) -> Self {
        let (kind, read) = syntax;
        // A puzzle may name a few queens, one on each line.
        let is_named = matches!((kind, &frame), (Kind::Pairs | Kind::Squares, Frame::Blocks(_)));
        let is_guess = is_guess && !(reading.puzzle && is_named);
        let records: Vec<_> = framed.iter().cloned().map(read).collect();
        let likely = records.iter().filter(|record| is_likely(record, kind, is_guess, reading));
        let (whole, others): (Vec<_>, Vec<_>) = likely.partition(|record| record.is_whole());
        let examples = if whole.is_empty() { &others } else { &whole };
        let layout = Layout::fit(kind, examples, reading);
        let boards = records.iter().filter(|it| !examples.is_empty() && layout.claims(it, 0));
        let weights = boards.map(|board| weight(board, &layout, !whole.is_empty()));
        let score = weights.reduce(usize::saturating_add);
        Self { frame, read, layout, whole: whole.len(), score }
    }

    /// Of equal trials, the earlier is the plainer.
    pub fn or_better(self, later: Self) -> Self {
        if later.score > self.score { later } else { self }
    }
}

pub fn replay(head: &[Line]) -> Lines<'_> {
    Box::new(head.iter().cloned())
}

/// Prose has numbers too, so a board needs more of them after a label, and all of them in a guess.
fn is_likely(record: &Record, kind: Kind, is_guess: bool, reading: Reading) -> bool {
    let size = record.own_size();
    let values = record.items.iter().filter(|&&item| kind.takes(item)).count();
    let fits = record.within(size.max(reading.size.unwrap_or(0))) * 2 > values;
    let is_bare = record.setting.label.is_none();
    let is_tiny = size == 1 && reading.size == Some(1);
    match kind {
        Kind::Grid(_) | Kind::Named(_) if !is_guess => {
            record.size.is_some() && (size > 1 || is_tiny)
        }
        Kind::Grid(_) => record.damage.is_none() && size >= 4,
        Kind::Pairs | Kind::Squares if reading.puzzle && !is_guess => {
            values > 0 && (is_bare || fits)
        }
        _ if values == 0 || !record.is_mostly_values() => false,
        _ if reading.size == Some(1) => {
            let stands_alone = is_bare || record.setting.opener == Some('[');
            is_tiny && fits && stands_alone && record.word.is_empty()
        }
        _ if is_guess && !is_bare && !record.word.is_empty() => record.is_whole(),
        _ if is_guess => size >= 4 && record.within(size) == size && record.spread() * 2 > size,
        Kind::Numbers if size == 1 => false,
        _ if values == 1 => is_bare && fits && reading.size.is_some(),
        _ if is_bare => fits || values >= 4 || kind != Kind::Numbers,
        _ => fits && values > 2,
    }
}

/// What a board adds to the score: its queens, and the more often the more it is right. None takes
/// away from it, or a reading could win by overlooking damage.
fn weight(board: &Record, layout: &Layout, has_whole: bool) -> usize {
    let size = board.own_size();
    let has_numbers = layout.notation.base.is_some();
    let is_list = layout.notation.is_positional();
    let is_binary = is_list && size > 3 && board.count(0) + board.count(1) + 1 == size;
    let queens = if has_numbers { board.spread() } else { size };
    // Beside lists, a matrix must win: its rows would be judged as lists too.
    let queens = queens + usize::from(layout.notation.kind == Kind::Grid('1'));
    match layout.entry(board.clone()) {
        // It is more likely a row of a matrix, with or without a label.
        _ if is_binary || (has_numbers && board.within(1) == size) => 0,
        Ok(entry) if entry.damage.is_some() => usize::from(!has_whole),
        // Any few symbols make a small board, and numbers in order are more likely coordinates.
        _ if layout.notation.size < 4 => 2,
        _ if is_list && board.items.is_sorted_by_key(|item| item.extent()) => queens,
        Ok(entry) if entry.board.is_solution() => 10 * queens,
        _ if board.is_whole() => 8 * queens,
        _ => 3 * queens,
    }
}

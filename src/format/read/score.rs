//! How well a reading explains the head of a file.

use super::Reading;
use super::layout::Layout;
use super::notation::Kind;
use super::record::{Rank, Record, counts_boards};

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    /// The queens of the boards that are not damaged, each weighed by the rank of its board.
    pub sound: usize,
    /// The values or squares of those boards.
    explained: usize,
    /// The same as `sound` for all boards, which tells the notation of a file of the wrong size.
    ranked: usize,
    pub boards: usize,
    /// The line of the first board that is not damaged.
    pub first_line: Option<u64>,
}

impl Score {
    pub fn of(records: &[Record], layout: &Layout) -> Self {
        let mut score = Self::default();
        for record in records.iter().filter(|record| layout.claims(record)) {
            let weight = record.rank() as usize * record.values();
            score.boards += 1;
            score.ranked += weight;
            if layout.entry(record.clone()).is_ok_and(|entry| entry.damage.is_none()) {
                score.first_line.get_or_insert(record.line);
                score.sound += weight;
                score.explained += match layout.notation.kind {
                    Kind::Numbers if record.is_scenery() => 1,
                    Kind::Numbers => record.values(),
                    Kind::Pairs | Kind::Squares => 2 * record.values(),
                    _ => record.own_size().pow(2) + 1,
                };
            } else if matches!(layout.notation.kind, Kind::Grid('1')) && record.values() > 0 {
                // A damaged matrix explains more than its rows would as lists.
                score.explained += record.own_size() + 1;
            }
        }
        score
    }

    pub fn beats(self, other: Self) -> bool {
        self.order() > other.order()
    }

    fn order(self) -> [usize; 4] {
        match self.explained {
            0 => [0, 0, self.ranked, self.boards],
            _ => [self.sound, self.explained, 0, 0],
        }
    }
}

/// What a reading must show to be believed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Proof {
    AnyBoard,
    FullBoards,
    WholeBoards,
}

fn is_year(record: &Record) -> bool {
    record.setting.packed && record.own_size() == 4
}

/// The records that show what the file's boards are like. A guess that they do not prove has none.
pub(super) fn examples(
    records: &[Record],
    kind: Kind,
    proof: Proof,
    lines: usize,
    reading: Reading,
) -> Vec<&Record> {
    let mut examples: Vec<_> = records.iter().filter(|it| it.rank() > Rank::Doubtful).collect();
    if examples.is_empty() && (proof == Proof::AnyBoard || reading.size == Some(1)) {
        let is_all = records.len() == lines
            && records.iter().all(|it| kind != Kind::Numbers || it.within(1) > 0);
        return records.iter().filter(|it| may_be_board(it, kind, is_all, reading)).collect();
    }
    let whole = examples.iter().filter(|it| it.rank() >= Rank::Whole).count();
    let is_proved = match examples[..] {
        // One year in a title is no string of digits, and the first index is 0 or 1.
        [only] if is_year(only) && only.rank() < Rank::Solution => false,
        [only] if only.index.is_some_and(|index| index.extent() > 1) => false,
        _ if proof == Proof::FullBoards && !examples.iter().all(|it| is_year(it)) => true,
        _ => whole * 2 >= examples.len() || counts_boards(&examples),
    };
    examples.retain(|_| is_proved || proof == Proof::AnyBoard);
    examples
}

/// Whether a record can stand for a board in a file that has no full one. With `is_all`, the file
/// has nothing but such records.
fn may_be_board(record: &Record, kind: Kind, is_all: bool, reading: Reading) -> bool {
    let values = record.values();
    let fits = record.within(record.items.len().max(reading.size.unwrap_or(0))) * 2 > values;
    let is_bare = !record.is_labelled();
    let names_squares = kind != Kind::Numbers;
    match values {
        0 => record.certain && !matches!(kind, Kind::Numbers | Kind::Pairs | Kind::Squares),
        _ if record.certain => true,
        _ if record.size.is_some() => false,
        _ if reading.puzzle && names_squares => is_bare || fits || kind == Kind::Pairs,
        1 => {
            let is_alone = is_all && (reading.size.is_none() || names_squares);
            fits && is_bare && (record.is_set_out() || is_alone || reading.size == Some(1))
        }
        _ if is_bare => fits || values >= 4 || names_squares,
        _ => fits && (values > 2 || record.is_bracketed()),
    }
}

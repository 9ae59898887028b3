//! The evidence that a file uses a syntax. Solutions are the best evidence, since text does not spell
//! one by chance.

use super::grids;
use super::page::Page;
use super::symbols::{QUEENS, Symbols};
use super::syntax::{SMALLEST, Syntax};
use crate::format::read::draft::{Draft, Queen, vote_on_base};
use crate::format::read::notation::{Kind, Notation, Remark};
use crate::format::read::reading::Reading;
use std::collections::BTreeMap;

pub(super) struct Evidence {
    pub syntax: Syntax,
    /// Its size is the commonest among the solutions or, if there are none, among the wrong boards.
    pub notation: Notation,
    pub solutions: usize,
    /// How many queens the solutions have in all.
    pub queens: usize,
    /// Whether as many solutions count from 0 as from 1.
    pub is_base_tied: bool,
    /// For each size, the bytes of what looks like a wrong board of it. Damaged ones count half.
    pub wrong: BTreeMap<usize, usize>,
}

impl Evidence {
    /// Nothing if `drafts` has neither a solution nor anything like a board.
    pub fn weigh(syntax: Syntax, drafts: &[Draft], page: &Page, reading: Reading) -> Option<Self> {
        let drafts = || drafts.iter().filter(|draft| draft.span.end <= page.settled);
        let mut evidence = Self::of_solutions(syntax, drafts(), reading);
        let wrong: Vec<_> = drafts()
            .filter(|draft| looks_like_a_board(&syntax, draft, page, reading.size))
            .collect();
        for draft in &wrong {
            let bytes =
                if draft.damage.is_none() { draft.span.len() } else { draft.span.len() / 2 };
            *evidence.wrong.entry(room(syntax.kind(), draft, reading.size)).or_default() += bytes;
        }
        if evidence.solutions > 0 {
            return Some(evidence);
        }
        let (&size, _) = evidence
            .wrong
            .iter()
            .max_by_key(|&(_, bytes)| bytes)
            .filter(|_| syntax.is_literal())?;
        let base = reading.base.or_else(|| vote_on_base(wrong.into_iter(), syntax.kind()));
        evidence.notation =
            Notation::new(syntax.kind(), size).numbered(base.unwrap_or(1), reading.by_row);
        evidence.notation.is_base_assumed = base.is_none() && syntax.kind().is_numbered();
        Some(evidence)
    }

    /// The evidence of the solutions among `drafts`. If they differ in their base, the most common
    /// base counts.
    fn of_solutions<'a>(
        syntax: Syntax,
        drafts: impl Iterator<Item = &'a Draft>,
        reading: Reading,
    ) -> Self {
        let kind = syntax.kind();
        let is_allowed = |origin: &Queen| match kind.is_numbered() {
            true if syntax.has_slot() => origin.value == 1 && reading.base != Some(0),
            true => reading.base.is_none_or(|base| origin.value == i32::from(base)),
            false => (origin.place, origin.value) == (0, 0),
        };
        let mut sizes_by_origin: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for draft in drafts.filter(|draft| syntax.can_prove(draft.size)) {
            if let Some(origin) = draft.origin_of_solution().filter(is_allowed) {
                sizes_by_origin
                    .entry((origin.place as u8, origin.value as u8))
                    .or_default()
                    .push(draft.size);
            }
        }
        let ((first_place, base), sizes) = sizes_by_origin
            .iter()
            .max_by_key(|(_, sizes)| sizes.len())
            .map_or(((0, 0), &[][..]), |(&origin, sizes)| (origin, sizes));
        let is_rival = |(origin, others): (&(u8, u8), &Vec<usize>)| {
            origin.1 != base && others.len() == sizes.len()
        };
        let size =
            reading.size.filter(|size| sizes.contains(size)).or(commonest(sizes)).unwrap_or(0);
        let mut notation = Notation::new(kind, size).numbered(base, reading.by_row);
        notation.first_place = first_place;
        notation.remark = syntax.has_slot().then_some(Remark::UnusedSlot);
        let slots = if syntax.has_slot() { sizes.len() } else { 0 };
        Self {
            syntax,
            notation,
            solutions: sizes.len(),
            queens: sizes.iter().sum::<usize>() + slots,
            is_base_tied: sizes_by_origin.iter().any(is_rival),
            wrong: BTreeMap::new(),
        }
    }

    pub fn wrong_bytes(&self) -> usize {
        self.wrong.values().sum()
    }
}

/// The greatest of the sizes that occur most often.
fn commonest(sizes: &[usize]) -> Option<usize> {
    let mut sorted = sizes.to_vec();
    sorted.sort_unstable();
    sorted
        .chunk_by(|left, right| left == right)
        .max_by_key(|equal| equal.len())
        .map(|equal| equal[0])
}

/// The size of the board that `draft` stands on. Pairs and squares may leave columns out.
fn room(kind: Kind, draft: &Draft, size: Option<usize>) -> usize {
    match (kind, size) {
        (Kind::Pairs | Kind::Squares, Some(size)) => size.max(draft.size),
        _ => draft.size,
    }
}

/// Whether `draft` would be taken for a board even with no solution written like it.
pub(super) fn looks_like_a_board(
    syntax: &Syntax,
    draft: &Draft,
    page: &Page,
    size: Option<usize>,
) -> bool {
    let kind = syntax.kind();
    let room = room(kind, draft, size);
    let is_on_board = draft.queens_within(room) == draft.queens.len();
    let goes_down = syntax.pattern().is_some_and(|pattern| pattern.has_line_end());
    match kind {
        Kind::Grid(_) if draft.queens.is_empty() && draft.size < SMALLEST => false,
        // A `q` is a common letter too.
        Kind::Grid(queen) if QUEENS.contains(&queen) && queen != 'q' => {
            // Any binary file has a few damaged rows of bytes that are not UTF-8.
            let undecoded_cell = |symbols: Symbols| symbols.number(char::REPLACEMENT_CHARACTER);
            let may_be_noise = syntax.symbols().and_then(undecoded_cell).is_some();
            draft.damage.is_none() || (draft.queens.len() > 1 && !may_be_noise)
        }
        _ if draft.damage.is_some() && kind != Kind::Fen => false,
        Kind::Grid(queen) => {
            let is_small_matrix =
                queen == '1' && (size == Some(draft.size) || !grids::is_among_numbers(page, draft));
            !draft.queens.is_empty()
                && (draft.size >= SMALLEST || is_small_matrix)
                && grids::row_after_prose(page, draft).is_none()
        }
        Kind::FlatMatrix => {
            draft.size >= SMALLEST
                && (draft.size / 2..=2 * draft.size).contains(&draft.queens.len())
        }
        Kind::Fen => draft.damage.is_none() || draft.queens.len() > 2,
        Kind::Numbers if *syntax == Syntax::DigitWords => {
            is_on_board && draft.size >= SMALLEST && page.fills_its_lines(&draft.span)
        }
        Kind::Numbers if goes_down => is_on_board && !counts_up(draft) && reaches_half_way(draft),
        Kind::Pairs => is_on_board && has_a_line_for_each(draft),
        Kind::Squares => {
            draft.queens.iter().all(|queen| (queen.place.max(queen.value) as usize) < room)
        }
        _ => is_on_board,
    }
}

fn counts_up(draft: &Draft) -> bool {
    draft.queens.windows(2).all(|pair| pair[1].value == pair[0].value.wrapping_add(1))
}

/// Whether some value is in the upper half of the board, or all are equal. A long column of small
/// numbers is more likely a log than a board.
fn reaches_half_way(draft: &Draft) -> bool {
    let values = || draft.queens.iter().map(|queen| queen.value);
    values().max() >= Some(draft.size as i32 / 2) || values().max() == values().min()
}

/// Whether the queens all have different columns, or all have different rows. A program places one
/// queen on each line, even when it goes wrong.
fn has_a_line_for_each(draft: &Draft) -> bool {
    let differ = |number: fn(&Queen) -> i32| {
        let mut numbers: Vec<_> = draft.queens.iter().map(number).collect();
        numbers.sort_unstable();
        numbers.windows(2).all(|pair| pair[0] != pair[1])
    };
    differ(|queen| queen.place) || differ(|queen| queen.value)
}

//! The syntaxes that are worth trying on a page. Plainer ones come first, and so win ties.

use super::alphabets;
use super::grids::{Arrangement, Drawing};
use super::lists::{self, Back, Front};
use super::page::Page;
use super::run::{self, Gap, LONGEST_PERIOD, Pattern, Value, runs_by_pattern};
use super::symbols::Symbols;
use super::syntax::{Alphabet, Decoding, SMALLEST, Spelling, Syntax};
use super::trims;
use crate::format::read::draft::Draft;
use crate::format::read::reading::Reading;
use std::collections::{BTreeMap, HashSet};

/// A longer page has grown for one long list, and is not searched for small or drawn boards. The
/// largest grid, of 200 rows in box drawing, takes a quarter of this.
const LONGEST_MIXED_PAGE: usize = 4 << 20;

/// Gives `visit` each syntax, with its drafts.
pub(super) fn for_each(page: &Page, reading: Reading, mut visit: impl FnMut(Syntax, Vec<Draft>)) {
    let least = if page.is_short_file() { 2 } else { SMALLEST };
    let mut alphabets =
        vec![Alphabet::Numbers, Alphabet::Squares, Alphabet::Unwrapped, Alphabet::Truths];
    let is_mixed = page.text.len() <= LONGEST_MIXED_PAGE;
    if is_mixed {
        alphabets.extend(alphabets::likely(page).into_iter().map(Alphabet::Symbols));
    }
    let with_blanks = Syntax::LinesWithBlanks { size: reading.size };
    visit(with_blanks, with_blanks.drafts(page));
    for alphabet in alphabets {
        let values = alphabet.values(page);
        let longest_period = if alphabet == Alphabet::Numbers { LONGEST_PERIOD } else { 1 };
        let groups =
            (1..=longest_period).flat_map(|period| runs_by_pattern(&values, period, least));
        for (pattern, mut runs) in groups {
            if alphabet == Alphabet::Numbers {
                lists::drop_titles(page, pattern, &mut runs);
            }
            if runs.is_empty() {
                continue;
            }
            let group = Group { page, reading, pattern, runs: &runs };
            for decoding in group.decodings(alphabet) {
                visit(Syntax::Runs(alphabet, pattern, decoding), decoding.drafts(page, &runs));
            }
        }
    }
    for syntax in [Syntax::Fen, Syntax::DigitWords].into_iter().filter(|_| is_mixed) {
        visit(syntax, syntax.drafts(page));
    }
}

/// The runs of one pattern.
struct Group<'a> {
    page: &'a Page<'a>,
    reading: Reading,
    pattern: Pattern,
    runs: &'a [&'a [Value]],
}

impl Group<'_> {
    fn decodings(&self, alphabet: Alphabet) -> Vec<Decoding> {
        let gap = self.pattern.gaps()[0];
        match alphabet {
            Alphabet::Numbers if self.pattern.period > 1 => {
                let is_row_first = self.names_column_last() && !self.reading.by_row;
                self.whole_or_cut(Spelling::Pairs { period: self.pattern.period, is_row_first })
            }
            Alphabet::Numbers => self.decodings_of_numbers(),
            Alphabet::Squares => self.whole_or_cut(Spelling::Squares),
            Alphabet::Unwrapped if gap.has_line_end() || !self.is_wrapped() => Vec::new(),
            Alphabet::Unwrapped if gap == Gap::SPACE => {
                vec![Decoding::Bracketed, Decoding::Counted, Decoding::Models]
            }
            Alphabet::Unwrapped => vec![Decoding::Bracketed],
            // Digits with anything between them are read as numbers, unless marks stand among them.
            Alphabet::Symbols(Symbols { queen: '1', empty: '0', has_marks: false, .. })
                if gap != Gap::NOTHING =>
            {
                Vec::new()
            }
            Alphabet::Symbols(symbols) => {
                arrangements(Drawing { is_chequered: symbols.chequer.is_some(), ..Drawing::PLAIN })
            }
            Alphabet::Truths => arrangements(Drawing::PLAIN),
        }
    }

    fn decodings_of_numbers(&self) -> Vec<Decoding> {
        let mut decodings = self.whole_or_cut(Spelling::List(Front::Nothing, Back::Nothing));
        let trimmed =
            |front, back| Decoding::Queens { spelling: Spelling::List(front, back), every: None };
        let (front, back) = trims::likely(self.page, self.runs, self.reading.size);
        for (front, back) in [(front, Back::Nothing), (Front::Nothing, back), (front, back)] {
            if !decodings.contains(&trimmed(front, back)) {
                decodings.push(trimmed(front, back));
            }
        }
        if self.runs.iter().any(|run| run.len() >= 2 * SMALLEST) {
            let spelling = Spelling::Pairs { period: 2, is_row_first: false };
            decodings.extend([Decoding::Queens { spelling, every: None }, Decoding::Models]);
        }
        decodings.extend(self.drawings().into_iter().flat_map(arrangements));
        decodings
    }

    /// The decoding of each run as one board. If boards may follow each other within a run, a second
    /// decoding cuts the run into several.
    fn whole_or_cut(&self, spelling: Spelling) -> Vec<Decoding> {
        let mut decodings = vec![Decoding::Queens { spelling, every: None }];
        let longest = self.runs.iter().max_by_key(|run| run.len()).expect("a group has a run");
        if longest.len() <= SMALLEST * spelling.period() {
            return decodings;
        }
        let size =
            spelling.draft(self.page, longest).map_or(0, |draft| queens_before_a_repeat(&draft));
        let end = size * spelling.period();
        if size >= SMALLEST && end < longest.len() {
            let is_set_apart = (1..end)
                .all(|place| run::width_of_gap(longest, place) < run::width_of_gap(longest, end));
            if is_set_apart || self.pattern.has_line_end() {
                decodings.push(Decoding::Queens { spelling, every: Some(size) });
            }
        }
        decodings
    }

    /// Matrices with and without a label before each row.
    fn drawings(&self) -> Vec<Drawing> {
        let counts_on = |pair: &&[&[Value]]| pair[0][0].number.abs_diff(pair[1][0].number) == 1;
        let counts_past_one = self.runs.iter().any(|run| run[0].number > 1);
        let steps = self.runs.windows(2).filter(counts_on).count();
        let mut drawings = matrices(self.runs, false);
        if counts_past_one && 2 * steps >= self.runs.len() - 1 {
            drawings.extend(matrices(self.runs, true));
        }
        drawings
    }

    fn is_wrapped(&self) -> bool {
        self.runs.iter().any(|run| self.page.text[run::span(run)].contains('\n'))
    }

    /// Whether the words say `row 2, column 1`.
    fn names_column_last(&self) -> bool {
        let (run, period) = (self.runs[0], self.pattern.period);
        let between = &self.page.text[run[period - 2].end()..run[period - 1].start()];
        between.to_lowercase().contains("col")
    }
}

/// The matrices that `runs` may be the rows of: those of 0 and 1, and those of the two other numbers
/// that most rows are made of.
pub(super) fn matrices(runs: &[&[Value]], has_labels: bool) -> Vec<Drawing> {
    const PLAIN: (i32, i32) = (1, 0);
    let mut tally = BTreeMap::new();
    let rows = runs.iter().map(|run| &run[usize::from(has_labels)..]);
    rows.filter_map(rare_and_common).for_each(|legend| *tally.entry(legend).or_insert(0) += 1);
    let plain = tally.contains_key(&PLAIN).then_some(PLAIN);
    let commonest = tally.iter().max_by_key(|&(_, rows)| rows).map(|(&legend, _)| legend);
    let other = commonest.filter(|&legend| legend != PLAIN && (0..10).contains(&legend.0));
    let drawing = |(queen, empty)| Drawing { queen, empty, has_labels, ..Drawing::PLAIN };
    plain.into_iter().chain(other).map(drawing).collect()
}

fn arrangements(drawing: Drawing) -> Vec<Decoding> {
    [Arrangement::InTurn, Arrangement::SideBySide, Arrangement::Padded, Arrangement::Flat]
        .map(|arrangement| Decoding::Drawn(Drawing { arrangement, ..drawing }))
        .into()
}

/// A board has each column and each row once, so the next starts where one comes again.
fn queens_before_a_repeat(draft: &Draft) -> usize {
    /// Boards that follow each other with no mark are printed ones, and so are small.
    const MOST_QUEENS: usize = 1000;
    let (mut places, mut values) = (HashSet::new(), HashSet::new());
    let queens = draft.queens.iter().take(MOST_QUEENS + 1);
    let fresh = queens.take_while(|queen| places.insert(queen.place) && values.insert(queen.value));
    Some(fresh.count()).filter(|&count| count <= MOST_QUEENS).unwrap_or(0)
}

/// The rarer and the commoner number of a row that has just two different ones. If they are equally
/// common, the greater is taken for the rarer.
fn rare_and_common(row: &[Value]) -> Option<(i32, i32)> {
    let first = row.first()?.number;
    let second = row.iter().find(|cell| cell.number != first)?.number;
    if row.iter().any(|cell| cell.number != first && cell.number != second) {
        return None;
    }
    let (low, high) = (first.min(second), first.max(second));
    let lows = row.iter().filter(|cell| cell.number == low).count();
    Some(if 2 * lows < row.len() { (low, high) } else { (high, low) })
}

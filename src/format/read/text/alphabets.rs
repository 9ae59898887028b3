//! Which symbols a page may draw its grids with.

use super::page::Page;
use super::symbols::{QUEENS, Symbols, barred_fields, is_sure_queen};
use crate::format::read::fields::{self, CLOSERS, OPENERS, QUOTES};
use crate::format::read::lexer::{Lexeme, tokens};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// What every byte that is not UTF-8 decodes as, such as the lines and dots of an old code page.
const UNDECODED: char = char::REPLACEMENT_CHARACTER;
/// What may part cells that can be blank.
const BARS: [char; 6] = ['|', '[', ',', ';', '\t', UNDECODED];
/// A row has a queen, two kinds of square and marks, and a few symbols for its label and frame.
const MOST_SYMBOLS_IN_ROW: usize = 8;
/// A row of a puzzle may have a queen, and empty, blocked and attacked squares.
const MOST_KINDS_OF_CELL: usize = 4;
/// A row of the smallest board that has a solution has this many empty squares.
const LEAST_EMPTY_SQUARES: usize = 3;
/// A symbol other than `Q` or a crown may be the queen only if it occurs at least this often.
const LEAST_QUEENS: usize = 3;
/// Only this many alphabets of each sort are tried. Nearly every row suggests the right one, so it
/// ranks high.
const TRIED: usize = 4;

/// For each alphabet, how many queens there are in the rows that suggest it.
type Tally = BTreeMap<Symbols, usize>;

/// The alphabets that the lines of `page` suggest, the plainer sorts first.
pub(super) fn likely(page: &Page) -> Vec<Symbols> {
    let text = page.text;
    // A short file may be one partial board.
    let least_queens = if page.is_short_file() { 1 } else { LEAST_QUEENS };
    let mut likely = suggested(text, least_queens);
    // A wrong board may have all its queens in one row, so that no row shows both symbols.
    if let Some(queen) = QUEENS.into_iter().find(|&queen| queen != 'q' && text.contains(queen)) {
        let fresh =
            commonest_symbols(text, 1).into_iter().map(|empty| Symbols::plain(queen, empty));
        likely.extend(fresh.filter(|symbols| !likely.contains(symbols)).collect::<Vec<_>>());
    }
    if has_marks(text) {
        let sure = likely.iter().filter(|symbols| is_sure_queen(symbols.queen));
        let marked: Vec<_> = sure.map(|&symbols| Symbols { has_marks: true, ..symbols }).collect();
        likely.extend(marked);
    }
    likely.extend(with_labels(&likely, text));
    likely
}

/// The alphabets that a puzzle may be drawn with. It may have no queen, or more blocked squares than
/// empty ones, so each symbol that its lines suggest is tried in each role.
pub(super) fn for_a_lone_grid(page: &Page) -> BTreeSet<Symbols> {
    let text = page.text;
    let mut alphabets: BTreeSet<_> = suggested(text, 1).into_iter().collect();
    let mut symbols = BTreeSet::from(['Q', ' ', '.']);
    symbols.extend(alphabets.iter().flat_map(|symbols| [symbols.queen, symbols.empty]));
    symbols.extend(alphabets.iter().filter_map(|symbols| symbols.chequer));
    symbols.extend(QUEENS.into_iter().chain(['1']).filter(|&queen| text.contains(queen)));
    symbols.extend(commonest_symbols(text, MOST_KINDS_OF_CELL));
    let bars = BARS.into_iter().chain([' ']).filter(|&bar| text.contains(bar));
    for bar in bars.map(Some).chain([None]) {
        for &empty in symbols.iter().filter(|empty| !QUEENS.contains(empty)) {
            // A blank shows as a cell only between bars.
            if empty == ' ' && matches!(bar, None | Some(' ')) {
                continue;
            }
            for &queen in symbols.iter().filter(|&&queen| queen != empty && queen != ' ') {
                let has_marks = is_sure_queen(queen) && has_marks(text);
                alphabets.insert(Symbols { has_marks, bar, ..Symbols::plain(queen, empty) });
            }
        }
    }
    alphabets.extend(with_labels(&Vec::from_iter(alphabets.clone()), text));
    alphabets
}

/// `Q` and `.`, `1` and `0`, and the few of each sort that most lines of `text` suggest.
fn suggested(text: &str, least_queens: usize) -> Vec<Symbols> {
    let ranked = ranked(text, least_queens);
    let mut likely = vec![Symbols::plain('Q', '.'), Symbols::plain('1', '0')];
    for sort in [(false, false), (true, false), (false, true), (true, true)] {
        let is_of_sort =
            |symbols: &&Symbols| (symbols.chequer.is_some(), symbols.bar.is_some()) == sort;
        let fresh = ranked.iter().filter(is_of_sort).filter(|symbols| !likely.contains(symbols));
        likely.extend(fresh.take(TRIED).copied().collect::<Vec<_>>());
    }
    likely.retain(|symbols| symbols.bar.is_some() || text.contains(symbols.empty));
    // Cells may be padded to unequal widths, or drawn with two symbols each.
    let plain = ranked.iter().find(|symbols| symbols.chequer.is_none() && symbols.bar.is_none());
    likely.extend(plain.map(|&symbols| Symbols { bar: Some(' '), ..symbols }));
    likely
}

fn has_marks(text: &str) -> bool {
    text.contains(['x', 'X', '*'])
}

/// Those of `alphabets` that would take a row's label for a cell, set to pass over it. Nothing
/// unless some line starts with a 2, as one of any labelled grid does.
fn with_labels(alphabets: &[Symbols], text: &str) -> Vec<Symbols> {
    if !text.lines().any(|line| line.trim_start().starts_with('2')) {
        return Vec::new();
    }
    // A matrix of numbers alone is read as numbers, with its labels.
    let has_one_digit = |symbols: &&Symbols| {
        let digits =
            [symbols.queen, symbols.empty].into_iter().filter(char::is_ascii_digit).count();
        digits == 1 || (digits == 2 && symbols.has_marks)
    };
    let labelled = |&symbols| Symbols { has_labels: true, ..symbols };
    alphabets.iter().filter(has_one_digit).map(labelled).collect()
}

/// The symbols that occur in most lines, among the lines that have at most `most_kinds` different
/// ones. With 1, those are lines such as `# # # #`.
fn commonest_symbols(text: &str, most_kinds: usize) -> Vec<char> {
    let mut rows = BTreeMap::new();
    for line in text.lines() {
        let cells = line.chars().filter(|&symbol| !is_frame(symbol) && !symbol.is_ascii_digit());
        let is_row = |counts: &Vec<(char, usize)>| {
            counts.len() <= most_kinds && counts.iter().map(|(_, times)| times).sum::<usize>() > 1
        };
        for (symbol, _) in count(cells).filter(is_row).unwrap_or_default() {
            *rows.entry(symbol).or_insert(0) += 1;
        }
    }
    let mut symbols: Vec<_> = rows.keys().copied().filter(|cell| !QUEENS.contains(cell)).collect();
    symbols.sort_by_key(|symbol| Reverse(rows[symbol]));
    symbols.truncate(TRIED);
    symbols
}

/// Whether a symbol only sets off or parts the cells of a row.
fn is_frame(symbol: char) -> bool {
    let frames = [&BARS[..], &OPENERS, &CLOSERS, &QUOTES, &[' ', '/']];
    frames.iter().any(|frame| frame.contains(&symbol))
}

/// The alphabets that the lines of `text` suggest, those with a `Q` or a crown first, and otherwise
/// by the queens that they would have.
fn ranked(text: &str, least_queens: usize) -> Vec<Symbols> {
    let mut tally = Tally::new();
    for (_, line) in fields::lines(text) {
        between_words(line, |stretch| {
            stretch.split(':').for_each(|part| suggest(part, &mut tally))
        });
        for bar in BARS.into_iter().filter(|&bar| line.contains(bar)) {
            suggest_with_blanks(line, bar, &mut tally);
        }
    }
    tally.retain(|symbols, queens| *queens >= least_queens || QUEENS.contains(&symbols.queen));
    let mut ranked: Vec<_> = tally.keys().copied().collect();
    ranked.sort_by_key(|symbols| (!QUEENS.contains(&symbols.queen), Reverse(tally[symbols])));
    ranked
}

/// Gives `visit` the stretches of `line` between its words. `OQXO` is a row, and no word.
fn between_words(line: &str, mut visit: impl FnMut(&str)) {
    let mut start = 0;
    for token in tokens(line) {
        let word = &line[token.span()];
        let mut letters = word.chars();
        let first = letters.next();
        let second = letters.find(|&letter| Some(letter) != first);
        let has_third = letters.any(|letter| ![first, second].contains(&Some(letter)));
        let is_word = has_third && (!word.contains('Q') || word.contains(['e', 'E']));
        if is_word || token.lexeme == Lexeme::Fraction {
            visit(&line[start..token.start]);
            start = token.end;
        }
    }
    visit(&line[start..]);
}

/// Adds the alphabets that a stretch of a line suggests, if it is a row.
fn suggest(stretch: &str, tally: &mut Tally) {
    if stretch.len() <= LEAST_EMPTY_SQUARES {
        return;
    }
    suggest_from(stretch.chars().filter(|&symbol| !is_frame(symbol)), tally);
    // A byte of an old code page may be a bar, or the dot of an empty square.
    if stretch.contains(UNDECODED) {
        let is_cell = |symbol: &char| *symbol == UNDECODED || !is_frame(*symbol);
        suggest_from(stretch.chars().filter(is_cell), tally);
    }
}

/// The commonest one or two of `cells` may be empty squares, and any other a queen.
fn suggest_from(cells: impl Iterator<Item = char>, tally: &mut Tally) {
    let Some(counts) = count(cells) else { return };
    for colours in 1..counts.len().min(3) {
        let (squares, queens) = counts.split_at(colours);
        let [empties, others] =
            [squares, queens].map(|part| part.iter().map(|(_, times)| times).sum::<usize>());
        let has_label = colours == 2 && squares.iter().any(|(symbol, _)| symbol.is_ascii_digit());
        if empties < LEAST_EMPTY_SQUARES.max(others) || has_label {
            continue;
        }
        let (one, other) = (squares[0].0, squares[colours - 1].0);
        let chequer = (colours == 2).then_some(one.max(other));
        // A grid of two digits needs no alphabet, since it is read as numbers.
        for &(queen, times) in
            queens.iter().filter(|(queen, _)| !(queen.is_ascii_digit() && one.is_ascii_digit()))
        {
            *tally
                .entry(Symbols { chequer, ..Symbols::plain(queen, one.min(other)) })
                .or_default() += times;
        }
    }
}

/// Adds the alphabets for a row such as `|   | Q | # |`, whose empty squares are blank. Its rarest
/// symbol may be the queen, and a second symbol may be the dark squares.
fn suggest_with_blanks(line: &str, bar: char, tally: &mut Tally) {
    let cells = || barred_fields(line, bar).filter_map(|(.., content)| content);
    let is_mark = |cell: &char| !matches!(cell, ' ' | '0' | '2'..='9');
    let Some(marks) = count(cells().filter(is_mark)) else { return };
    let blanks = cells().filter(|&cell| cell == ' ').count();
    let rarest = marks.iter().rfind(|(mark, _)| !mark.is_ascii_digit()).or(marks.last());
    let Some(&(queen, times)) = rarest.filter(|_| blanks > 0) else { return };
    let blank = Symbols { bar: Some(bar), ..Symbols::plain(queen, ' ') };
    if blanks > 1 {
        *tally.entry(blank).or_default() += times;
    }
    if let [(dark, _), _] = marks[..] {
        *tally.entry(Symbols { chequer: Some(dark), ..blank }).or_default() += times;
    }
}

/// Each symbol and how often it occurs. The likeliest to be an empty square comes first, and the
/// likeliest queen last. The answer is `None` if there are too many different symbols for a row.
fn count(symbols: impl Iterator<Item = char>) -> Option<Vec<(char, usize)>> {
    let mut counts: Vec<(char, usize)> = Vec::new();
    for symbol in symbols {
        match counts.iter().position(|&(known, _)| known == symbol) {
            Some(place) => counts[place].1 += 1,
            None if counts.len() < MOST_SYMBOLS_IN_ROW => counts.push((symbol, 1)),
            None => return None,
        }
    }
    counts
        .sort_by_key(|&(symbol, times)| (symbol == 'Q', Reverse(times), QUEENS.contains(&symbol)));
    Some(counts)
}

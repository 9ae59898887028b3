//! Which symbols a page may draw its grids with.

use super::page::Page;
use super::symbols::{QUEENS, Symbols, barred_fields};
use crate::format::read::fields::{self, CLOSERS, OPENERS, QUOTES};
use crate::format::read::lexer::{Lexeme, tokens};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What may part cells that can be blank. Lines in an old code page decode as the last.
const BARS: [char; 6] = ['|', '[', ',', ';', '\t', char::REPLACEMENT_CHARACTER];
/// A row has a queen, two kinds of square and marks, and a few symbols for its label and frame.
const MOST_SYMBOLS_IN_ROW: usize = 8;
/// A row of the smallest board has this many.
const LEAST_EMPTY_SQUARES: usize = 3;
/// Any symbol may be the queen, if it has about as many places as one has on the smallest board.
const LEAST_QUEENS: usize = 3;
/// Of each sort of alphabet, this many are tried. The right one is in nearly every row.
const TRIED: usize = 4;

/// For each alphabet, the queens in the rows that suggest it.
type Tally = BTreeMap<Symbols, usize>;

/// The alphabets that the lines of `page` suggest, the plainer sorts first.
pub(super) fn likely(page: &Page) -> Vec<Symbols> {
    let text = page.text;
    // A short file may be one partial board.
    let ranked = ranked(text, if page.is_short_file() { 1 } else { LEAST_QUEENS });
    let mut likely = vec![Symbols::plain('Q', '.'), Symbols::plain('1', '0')];
    for sort in [(false, false), (true, false), (false, true), (true, true)] {
        let is_of_sort =
            |symbols: &&Symbols| (symbols.chequer.is_some(), symbols.bar.is_some()) == sort;
        let fresh = ranked.iter().filter(is_of_sort).filter(|symbols| !likely.contains(symbols));
        likely.extend(fresh.take(TRIED).copied().collect::<Vec<_>>());
    }
    likely.retain(|symbols| symbols.bar.is_some() || text.contains(symbols.empty));
    if text.contains(['x', 'X', '*']) {
        let named = likely.iter().filter(|symbols| QUEENS.contains(&symbols.queen));
        likely.extend(
            named.map(|&symbols| Symbols { has_marks: true, ..symbols }).collect::<Vec<_>>(),
        );
    }
    // Cells may be padded to unequal widths, or drawn with two symbols each.
    let plain = ranked.iter().find(|symbols| symbols.chequer.is_none() && symbols.bar.is_none());
    likely.extend(plain.map(|&symbols| Symbols { bar: Some(' '), ..symbols }));
    likely
}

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

/// The commonest symbol or two may be empty squares, and any other a queen.
fn suggest(stretch: &str, tally: &mut Tally) {
    if stretch.len() <= LEAST_EMPTY_SQUARES {
        return;
    }
    let frames = [&BARS[..], &OPENERS, &CLOSERS, &QUOTES, &[' ', '/']];
    let is_frame = |symbol: &char| frames.iter().any(|frame| frame.contains(symbol));
    let Some(counts) = count(stretch.chars().filter(|symbol| !is_frame(symbol))) else { return };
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
        // Grids of numbers are runs of numbers.
        for &(queen, times) in
            queens.iter().filter(|(queen, _)| !(queen.is_ascii_digit() && one.is_ascii_digit()))
        {
            *tally
                .entry(Symbols { chequer, ..Symbols::plain(queen, one.min(other)) })
                .or_default() += times;
        }
    }
}

/// The rarest symbol between the bars of a line with blanks may be a queen, and any other the dark
/// squares.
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

/// How often each symbol comes, from the likeliest square to the likeliest queen. Nothing if there
/// are too many for a row.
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

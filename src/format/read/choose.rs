//! Choosing how to read a file, by trying each notation on its head.

use super::notation::{self, Syntax, grid, param, table::Header};
use super::{Kind, Layout, Reading, Record, Records, lines::MAX_LINE, puzzle, refuse};
use crate::Result;
use itertools::Itertools;
use regex::{Regex, regex};
use std::cmp::Reverse;

/// The head grows until it has this many whole boards, or as many bytes as a line may have.
const ENOUGH: usize = 50;
const LINE_OVERHEAD: usize = 64;
const LONG: usize = 1 << 18;
const NO_BOARD: &str = "found no board and no header; write boards as numbers (2,4,1,3), \
                        squares (a2 b4 c1 d3), FEN or grids";

/// Decides how to read a file, and gives its head. A long stretch without boards is left behind.
pub fn survey(lines: &mut Records, reading: Reading) -> Result<(Layout, Vec<Record>)> {
    let (mut head, mut bytes) = (Vec::new(), 0);
    loop {
        let mut goal = if reading.puzzle { MAX_LINE } else { (16 * bytes).max(1 << 17) };
        head.extend(lines.take_while_inclusive(|line| {
            bytes += line.text.len() + LINE_OVERHEAD;
            // Each round tries the whole head again, so a long line must not see several.
            goal = goal.max(16 * line.text.len()).min(MAX_LINE);
            bytes < goal
        }));
        let is_last = bytes < goal || bytes >= MAX_LINE;
        match choose(&mut head, reading)? {
            Some(layout) if is_last || layout.sizes.len() >= ENOUGH => return Ok((layout, head)),
            None if bytes < goal => return refuse(NO_BOARD),
            None if is_last => (head, bytes) = (Vec::new(), 0),
            _ => {}
        }
    }
}

/// The first header decides, unless a board stands above it.
fn choose(head: &mut Vec<Record>, mut reading: Reading) -> Result<Option<Layout>> {
    if head.iter().any(param::is_setting) {
        return Ok(Some(trial(head, param::syntax(head)?, reading).1));
    } else if reading.puzzle {
        reading.size = puzzle::take_size(head, reading.size)?;
    }
    let header = (0..head.len()).find_map(|at| Some(at).zip(Header::find(&head[at..])));
    if let Some((at, header)) = header {
        let above = best(&head[..at], reading);
        if above.is_none_or(|it| it.sizes.is_empty() && it.notation.size < header.places.len()) {
            return table(head, &header, reading).map(Some);
        }
    }
    let found = best(head, reading);
    let has = |pattern: &Regex| head.iter().any(|line| pattern.is_match(&line.text));
    // Any text has a 1 or a Q somewhere, so a board of one square must stand by itself.
    let has_tiny_board = has(regex!(r"^[ |]*(1[ |]*)?(Q|♛|a1)[ |]*$|^1 x$|\[[01]\]\]?$"));
    match found.as_ref().map(|it| it.notation.kind) {
        Some(Kind::Pairs | Kind::Squares) if reading.puzzle && has(regex!("[Bb]lock")) => refuse(
            format!("a list can only fix queens; draw a grid, or give {}", "blocked squares"),
        ),
        None if reading.size.is_none() && (has_tiny_board || !has(regex!("[^ 01]|[01]."))) => {
            Ok(best(head, Reading { size: Some(1), ..reading }))
        }
        _ => Ok(found),
    }
}

/// A very long line is tried by its start, unless that may be the start of one very long list.
fn best(head: &[Record], reading: Reading) -> Option<Layout> {
    let mut short = head.to_vec();
    short.iter_mut().for_each(|line| line.text.truncate(line.text.floor_char_boundary(LONG)));
    let all = notation::all(reading).into_iter().chain(grid::all(&short, reading.puzzle));
    let is_cut = head.iter().any(|line| line.text.len() > LONG);
    let lengths = |it: &Syntax| (it.parse)(Box::new(short.iter().cloned())).map(|it| it.text.len());
    let needs_all = |it: &Syntax| is_cut && !it.is_guess && lengths(it).max() > Some(LONG / 4);
    let trials = all.map(|it| trial(if needs_all(&it) { head } else { &short }, it, reading));
    let (score, layout) = trials.min_by_key(|(score, it)| (Reverse(*score), it.syntax.is_guess))?;
    score.and(Some(layout))
}

fn table(head: &[Record], header: &Header, mut reading: Reading) -> Result<Layout> {
    let size = header.places.len();
    if let Some(asked) = reading.size.replace(size).filter(|&asked| asked != size) {
        let from = if reading.puzzle { "" } else { &format!(" ({} or the puzzle)", "the size") };
        return refuse(format!("the header names {size} columns, but N = {asked}{from}"));
    }
    let is_oriented = matches!(&*header.stem, "row" | "q" | "col" | "column");
    reading.by_row = if is_oriented { header.stem == "row" } else { reading.by_row };
    let syntaxes = [Kind::Pairs, Kind::Squares, Kind::Numbers].map(|it| header.clone().syntax(it));
    let found = syntaxes.into_iter().map(|it| trial(head, it, reading)).max_by_key(|it| it.0);
    let (_, mut layout) = found.expect("there are three kinds");
    layout.notation.is_oriented = is_oriented;
    layout.notation.header = Some((header.line, header.stem.is_empty()));
    Ok(layout)
}

/// The whole boards, or else the likely ones, give the layout. Without any, there is no score.
fn trial(head: &[Record], syntax: Syntax, reading: Reading) -> (Option<usize>, Layout) {
    let records = (syntax.parse)(Box::new(head.iter().cloned())).take(1 << 18).collect_vec();
    let likely = records.iter().filter(|record| is_likely(record, &syntax, reading));
    let examples = likely.max_set_by_key(|record| record.is_whole());
    let layout = Layout::fit(syntax, &examples, reading);
    let boards = records.iter().filter(|it| !examples.is_empty() && layout.claims(it, 0));
    (boards.map(|board| weight(board, &layout)).sum1(), layout)
}

/// Prose has numbers too, so a board needs more of them after a label, and all of them in a guess.
fn is_likely(record: &Record, &Syntax { kind, is_guess, .. }: &Syntax, reading: Reading) -> bool {
    let size = record.own_size();
    let values = record.items.iter().filter(|&&item| kind.takes(item)).count();
    let fits = record.within(size.max(reading.size.unwrap_or(0))) * 2 > values;
    let is_bare = record.setting.label.is_none();
    let is_tiny = size == 1 && reading.size == Some(1);
    match kind {
        Kind::Grid(_) | Kind::Named(_) if !is_guess => record.size > Some(usize::from(!is_tiny)),
        Kind::Grid(_) => record.damage.is_none() && size >= 4,
        _ if values == 0 => false,
        Kind::Pairs | Kind::Squares if reading.puzzle && !is_guess => is_bare || fits,
        _ if !record.is_mostly_values() => false,
        _ if is_tiny => fits && (is_bare || record.setting.opener == Some('[')),
        _ if reading.size == Some(1) || (size == 1 && kind == Kind::Numbers) => false,
        _ if is_guess && !is_bare && !record.text.contains([' ', ',']) => record.is_whole(),
        _ if is_guess => size >= 4 && record.within(size) == size && record.spread() * 2 > size,
        _ if values == 1 => is_bare && fits && reading.size.is_some(),
        _ if is_bare => fits || values >= 4 || kind != Kind::Numbers,
        _ => fits && values > 2,
    }
}

/// What a board adds to the score: its queens, and the more often the more it is right. None takes
/// away from it, or a reading could win by overlooking damage.
fn weight(board: &Record, layout: &Layout) -> usize {
    let size = board.own_size();
    let has_numbers = layout.notation.base.is_some();
    let is_list = layout.notation.kind == Kind::Numbers;
    let is_binary = is_list && size > 3 && board.count(0) + board.count(1) + 1 == size;
    // Beside lists, a matrix must win: its rows would be judged as lists too.
    let is_matrix = matches!(layout.notation.kind, Kind::Grid('1') | Kind::Named("flat matrices"));
    let queens = if has_numbers { board.spread() } else { size + usize::from(is_matrix) };
    match layout.entry(board.clone()) {
        // It is more likely a row of a matrix, with or without a label.
        _ if is_binary || (has_numbers && board.within(1) == size) => 0,
        Ok(entry) if entry.damage.is_some() => usize::from(layout.sizes.is_empty()),
        // Any few symbols make a small board, and numbers in order are more likely coordinates.
        _ if layout.notation.size < 4 => 2,
        _ if is_list && board.items.is_sorted() => queens,
        Ok(entry) if entry.board.is_solution() && board.index < Some(size as i32) => 10 * queens,
        _ => queens * if board.is_whole() { 8 } else { 3 },
    }
}

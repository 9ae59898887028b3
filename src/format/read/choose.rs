//! Choosing how to read a file, by trying each notation on its head.

use super::frame::{Frame, grid::Grid, param, rows::Look, symbols::is_queen, table::Header};
use super::notation::{GUESSES, PLAIN, Syntax};
use super::trial::{Trial, replay};
use super::{Kind, Line, Lines, Reading, lines::MAX_LINE, puzzle, refuse};
use crate::{Phrase, Result};
use std::convert::identity;

/// The head grows until it has this many whole boards, or as many bytes as a line may have.
const ENOUGH_BOARDS: usize = 50;
const LINE_OVERHEAD: usize = 64;
const NO_BOARD: &str = "found no board and no header; write boards as numbers (2,4,1,3), \
                        squares (a2 b4 c1 d3), FEN or grids";

/// Decides how to read a file. Also gives its head, and the number of lines skipped before that.
pub fn survey(lines: &mut Lines, mut reading: Reading) -> Result<(Trial, Vec<Line>, u64)> {
    let mut head = Vec::new();
    let mut bytes = 0;
    let mut skipped = 0;
    loop {
        let goal = if reading.puzzle { MAX_LINE } else { (16 * bytes).clamp(1 << 17, MAX_LINE) };
        while bytes < goal
            && let Some(line) = lines.next()
        {
            bytes += line.text.len() + LINE_OVERHEAD;
            head.push(line);
        }
        let is_last = bytes < goal || bytes >= MAX_LINE;
        if head.iter().any(param::is_setting) {
            if !is_last {
                continue;
            }
            param::record(replay(&head))?;
            let syntax: Syntax = (Kind::Named("a CSPLib puzzle"), identity);
            return Ok((Trial::run(&head, Frame::Param, &[syntax], false, reading), head, skipped));
        } else if reading.puzzle {
            reading.size = puzzle::take_size(&mut head, reading.size)?;
        }
        match choose(&head, reading)? {
            Some(best) if is_last || best.whole >= ENOUGH_BOARDS => {
                return Ok((best, head, skipped));
            }
            None if bytes < goal => return refuse(NO_BOARD),
            None if is_last => {
                skipped += head.drain(..).len() as u64;
                bytes = 0;
            }
            _ => {}
        }
    }
}

/// The first header decides, unless a board stands above it.
fn choose(head: &[Line], reading: Reading) -> Result<Option<Trial>> {
    let header = head.iter().zip(1..).find_map(|(line, next)| Header::find(line, &head[next..]));
    if let Some(header) = header {
        let above =
            best(&head[..head.partition_point(|line| line.number < header.line.number)], reading);
        if above.is_none_or(|it| it.whole == 0 && it.layout.notation.size < header.places.len()) {
            return table(head, header, reading).map(Some);
        }
    }
    let best = best(head, reading);
    let mentions_blocks = |line: &Line| line.text.to_lowercase().contains("block");
    match best.as_ref().map(|it| it.layout.notation.kind) {
        Some(Kind::Pairs | Kind::Squares) if reading.puzzle && head.iter().any(mentions_blocks) => {
            let why = "a list can only fix queens";
            refuse(format!("{why}; draw a grid, or give {} separately", Phrase::Block))
        }
        None if reading.size.is_none() && has_one_square(head) => {
            choose(head, Reading { size: Some(1), ..reading })
        }
        _ => Ok(best),
    }
}

fn best(head: &[Line], reading: Reading) -> Option<Trial> {
    let plain = PLAIN.into_iter().map(|(frame, all)| Trial::run(head, frame, all, false, reading));
    // The many other trials see only the start of a very long line.
    let start = |line: &Line| line.text[..line.text.floor_char_boundary(1 << 18)].into();
    let head: Vec<_> = head.iter().map(|line| Line { text: start(line), ..*line }).collect();
    let grids = Look::all().filter_map(|look| Grid::learn(replay(&head), look, reading.puzzle));
    let grids = grids.map(|grid| {
        let queen = grid.symbols.queen;
        let is_guess = !reading.puzzle && !is_queen(queen);
        Trial::run(&head, Frame::Grid(grid), &[(Kind::Grid(queen), identity)], is_guess, reading)
    });
    let guesses =
        GUESSES.into_iter().map(|(frame, all)| Trial::run(&head, frame, all, true, reading));
    plain.chain(grids).chain(guesses).reduce(Trial::or_better).filter(|it| it.score.is_some())
}

fn table(head: &[Line], header: Header, mut reading: Reading) -> Result<Trial> {
    let size = header.places.len();
    if let Some(asked) = reading.size.replace(size).filter(|&asked| asked != size) {
        let setting = format!("{} or the puzzle", Phrase::Size);
        let source = if reading.puzzle { "the size" } else { &setting };
        return refuse(format!("the header names {size} columns, but {source} says N = {asked}"));
    }
    let is_oriented = matches!(&*header.stem, "row" | "q" | "col" | "column");
    reading.by_row = if is_oriented { header.stem == "row" } else { reading.by_row };
    let numbered_header = header.stem.is_empty().then_some(header.line.number);
    let all =
        [Kind::Numbers, Kind::Squares, Kind::Pairs].map(|kind| -> Syntax { (kind, identity) });
    let mut best = Trial::run(head, Frame::Table(header), &all, false, reading);
    best.layout.notation.is_oriented = is_oriented;
    best.layout.notation.numbered_header = numbered_header;
    Ok(best)
}

/// Any text has a 1 or a Q somewhere, so a board of one square must stand by itself.
fn has_one_square(head: &[Line]) -> bool {
    let texts = head.iter().map(|line| line.text.trim());
    let is_board = |text: &str| {
        let drawn = text.trim_start_matches('1').trim_matches([' ', '|', '"']);
        let is_listed = ["[0]", "[1]", "[[1]]"].iter().any(|list| text.ends_with(list));
        is_listed || matches!(drawn, "Q" | "♛" | "a1") || text == "1 x"
    };
    texts.clone().any(is_board) || texts.clone().all(|text| matches!(text, "0" | "1"))
}

//! Deciding a file's notation from its first boards.

use super::grid::Sample;
use super::header::Header;
use super::lines::{Line, Lines};
use super::list::{Field, List, counts_up, lists};
use super::notation::{Kind, Notation};
use super::table::lists_under;
use super::{Found, Parser, Reading, commonest, fen, layout, param, row};
use crate::format::Format;
use crate::{Error, Problem, Result};
use std::collections::VecDeque;

const BOARDS: f64 = 1000.0;
/// The head ends sooner if it takes this many bytes, as it may with long lines or long logs.
const MAX_HEAD: usize = 16 << 20;

/// Reads the head of the file and decides how to read all of it.
pub(super) fn survey(
    lines: &mut Lines,
    reading: Reading,
    puzzle: bool,
    found: &mut Found,
) -> Result<(VecDeque<Line>, Notation, Parser)> {
    loop {
        let (mut head, mut boards, mut bytes, mut ended) = (VecDeque::new(), 0.0, 0, false);
        while boards < BOARDS && bytes < MAX_HEAD && !ended {
            let line = lines.next()?;
            ended = line.is_none();
            let Some(line) = line.filter(|line| !line.text.trim().is_empty()) else { continue };
            if boards == 0.0 && param::starts(&line.text) {
                let rest = std::iter::from_fn(|| lines.next().transpose());
                let entry = param::entry(std::iter::once(Ok(line)).chain(rest))?;
                let notation = Notation::drawn(Kind::Param, entry.board.size());
                found.entries.push_back(entry);
                return Ok((VecDeque::new(), notation, Parser::Done));
            }
            boards += weight(&line.text);
            bytes += line.text.len() + 2 * size_of::<Line>();
            head.push_back(line);
        }
        match decide(head.make_contiguous(), reading, puzzle)? {
            Some((notation, parser)) => return Ok((head, notation, parser)),
            None if ended => break,
            None => head.iter().for_each(|line| found.skip(line)),
        }
    }
    Err(Error::Invalid(
        "found no board and no header; write boards as numbers (2,4,1,3), squares (a2 b4 c1 d3), \
         FEN or grids"
            .into(),
    ))
}

/// About how many boards a line holds.
fn weight(line: &str) -> f64 {
    let listed = lists(line).iter().filter(|list| is_evidence(list) && !is_binary(list)).count();
    if listed > 0 || fen::placement(line).is_some() {
        return listed.max(1) as f64;
    }
    let rows = row::rows(line, true).into_iter().filter(|row| row.is_plausible());
    rows.filter(|row| row.symbols() > 1).map(|row| 1.0 / (row.cells.len() + 1) as f64).sum()
}

/// Whether a list is more likely a board than a heading or a statistic such as `Nodes: 2,057`.
fn is_evidence(list: &List) -> bool {
    let (values, bare) = (list.values(), list.label.is_empty());
    let small = |field: &&Field| field.is_value() && field.extent() <= list.fields.len();
    let fits = list.fields.iter().filter(small).count() * 2 > values;
    match Kind::of(list) {
        Some(Kind::Squares) if bare => values > 1,
        _ if bare => values >= 4 || (values > 1 && fits),
        _ => values > 2 && fits,
    }
}

/// Whether a list could be the row of a matrix, perhaps with its number or a slip.
fn is_binary(list: &List) -> bool {
    let core = list.core();
    let others = core.iter().filter(|it| !matches!(it, Field::Number(0 | 1) | Field::Blank));
    let two_by_two = core.len() == 2 && list.delimited;
    !two_by_two && others.count() <= usize::from(core.len() >= 4)
}

/// The header and the lists of the head, each list with the number of its line.
fn header_and_lists(head: &[Line], reading: Reading) -> (Option<Header>, Vec<(u64, List)>) {
    let (mut header, mut strong, mut weak) = (None::<Header>, Vec::new(), Vec::new());
    for line in head {
        let names = Header::parse(&line.text);
        let certain = header.as_ref().filter(|header| !header.resembles_squares);
        let is_header = names.as_ref().is_some_and(|names| !names.resembles_squares);
        let lists = if is_header { Vec::new() } else { lists_under(certain, &line.text) };
        let size = |header: &Option<Header>| header.as_ref().map(Header::size);
        if strong.is_empty() && size(&names) > size(&header) {
            header = names;
        }
        for list in lists.into_iter().filter(|list| list.values() > 0) {
            let pile = if is_evidence(&list) { &mut strong } else { &mut weak };
            pile.extend((pile.len() < BOARDS as usize).then_some((line.number, list)));
        }
    }
    // A title such as `Q1` or `Parts a b` names columns that nothing under it has.
    let header = header.filter(|header| {
        let size = header.size();
        let fills = |(_, list): &(u64, List)| (size..=size + 2).contains(&list.core().len());
        let lists = if strong.is_empty() { &weak } else { &strong };
        (header.is_native() && size > 1) || head.len() == 1 || lists.iter().any(fills)
    });
    if !strong.is_empty() {
        return (header.filter(|header| header.size() > 1), strong);
    }
    // What is left are boards of one square or with one queen, if anything vouches for them.
    let size = header.as_ref().map(Header::size).or(reading.size);
    weak.retain(|(_, list)| list.fields.iter().all(|field| field.extent() <= size.unwrap_or(1)));
    let nothing_else = weak.len() == head.len();
    weak.retain(|(_, list)| {
        let vouched = size == Some(1) || list.fields.len() > 1 || list.bracketed;
        let alone = nothing_else && (size.is_none() || Kind::of(list) == Some(Kind::Squares));
        (vouched || alone) && (list.label.is_empty() || list.bracketed)
    });
    (header, weak)
}

/// The notation that has the most boards wins.
fn decide(head: &[Line], reading: Reading, puzzle: bool) -> Result<Option<(Notation, Parser)>> {
    let (mut header, mut listed) = header_and_lists(head, reading);
    // Coordinates above a grid count up, and the rows of a matrix are lists too.
    let telling = listed.iter().map(|(_, list)| list).filter(|list| {
        let coordinates = counts_up(list.core().iter().map(|field| field.number()));
        is_evidence(list) && !(coordinates || is_binary(list) || (puzzle && list.core().len() == 2))
    });
    // On a tie, `c1,c2,c3,c4` is the header of the numbers under it.
    let kind = commonest(telling.clone().filter_map(Kind::of));
    let list_votes = telling.filter(|list| Kind::of(list) == kind).count();
    let placements: Vec<_> = head.iter().filter_map(|line| fen::placement(&line.text)).collect();
    let native = header.as_ref().is_some_and(Header::is_native);
    let sample = Sample::take(head.iter()).filter(|sample| {
        let most = list_votes.max(placements.len());
        let two_numbers = sample.width == 2 && !puzzle && listed.iter().any(|it| it.1.delimited);
        (most == 0 || sample.boards > most) && !native && !two_numbers
    });
    if let Some(sample) = sample {
        let size = drawn_size(sample.width, reading)?;
        let grid = sample.into_grid(size, puzzle)?;
        let queen = grid.queens.first().copied().unwrap_or('Q');
        return Ok(Some((Notation::drawn(Kind::Grid(queen), size), Parser::Grid(grid))));
    }
    if placements.len() > list_votes && placements.iter().any(|word| word.contains('/')) {
        let ranks = placements.iter().flat_map(|placement| placement.split('/'));
        let size = drawn_size(commonest(ranks.map(|it| fen::rank(it).0)).unwrap_or(0), reading)?;
        return Ok(Some((Notation::drawn(Kind::Fen, size), Parser::Fen)));
    }
    let kind = kind.or(commonest(listed.iter().filter_map(|(_, list)| Kind::of(list))));
    let kind = kind.unwrap_or(Kind::Numbers);
    listed.retain(|(_, list)| Kind::of(list).is_none_or(|it| it == kind));
    header = header.filter(|header| kind == Kind::Numbers || !header.resembles_squares);
    if listed.is_empty() && header.is_none() {
        return Ok(None);
    }
    let (notation, table) = layout::decide(kind, &listed, header, reading)?;
    Problem::new(notation.size)?;
    Ok(Some((notation, Parser::Table(table))))
}

fn drawn_size(width: usize, reading: Reading) -> Result<usize> {
    let size = Problem::new(reading.size.unwrap_or(width))?.size();
    Format::Grid.check_size(size).map(|()| size)
}

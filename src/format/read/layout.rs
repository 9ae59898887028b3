//! Deciding, from the first lists of a file, how large its boards are and where they stand.

use super::header::Header;
use super::list::{Field, List, counts_up, is_permutation};
use super::notation::{Kind, Notation};
use super::table::Table;
use super::{Reading, commonest};
use crate::board::symmetry::orbit_if_smallest;
use crate::{Error, Result};
use std::collections::HashSet;

/// `lists` are of one kind, and each comes with the number of its line.
pub(super) fn decide(
    kind: Kind,
    lists: &[(u64, List)],
    header: Option<Header>,
    reading: Reading,
) -> Result<(Notation, Table)> {
    let mut given = header.as_ref().map(|header| header.size()).or(reading.size);
    if let Some((size, asked)) = given.zip(reading.size).filter(|(size, asked)| size != asked) {
        return Err(Error::Invalid(format!(
            "the header names {size} columns, but --size or the puzzle says N = {asked}"
        )));
    }
    let numbered_header = if header.is_none() { numbered_header(lists) } else { None };
    given = given.or(numbered_header.map(|_| lists[0].1.core().len()));
    let lists: Vec<_> = lists.iter().skip(numbered_header.iter().len()).map(|it| &it.1).collect();

    let mut table = Table { header, numbered_header, ..Table::default() };
    table.label = commonest(lists.iter().map(|list| &list.label)).cloned().unwrap_or_default();
    let ends_in_word =
        |list: &&List| list.fields[list.leading() + list.core().len()..].contains(&Field::Word);
    table.remarks = commonest(lists.iter().map(ends_in_word)).unwrap_or(false);
    let size = match (kind, given) {
        (Kind::Numbers, _) if !lists.is_empty() => columns(&lists, given, &mut table)?,
        (_, Some(size)) => size,
        _ => {
            let whole = |core: &&[Field]| core.iter().all(|field| field.extent() <= core.len());
            let sizes = lists.iter().map(|list| list.core()).filter(whole).map(<[_]>::len);
            commonest(sizes).ok_or_else(|| undecided("no line holds a whole board"))?
        }
    };
    let base = match reading.base {
        _ if kind == Kind::Squares => None,
        Some(base) => Some(base),
        None if lists.is_empty() => Some(1),
        None => Some(base(lists.iter().map(|list| table.queens(list, size)), size)?),
    };
    let by_row = table.header.as_ref().and_then(Header::by_row).unwrap_or(reading.by_row);
    let notation = Notation { size, base, by_row: by_row && base.is_some(), kind, numbered_header };
    Ok((notation, table))
}

fn undecided(why: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("cannot tell the size of the boards: {why}; give --size N"))
}

/// The line of a data frame's `0,1,2,…`. That is also a wrong board, so the rest must bear it out.
fn numbered_header(lists: &[(u64, List)]) -> Option<u64> {
    let ((line, first), rest) = lists.split_first()?;
    let names = first.core();
    let all = |test: &dyn Fn(&List) -> bool| rest.iter().all(|(_, list)| test(list));
    let from_zero = names.first() == Some(&Field::Number(0)) && first.delimited;
    let corner = first.leading() > 0;
    let named_after = first.fields[first.leading()..].contains(&Field::Word);
    let indexed = |list: &List| list.core().len() == names.len() + 1 + usize::from(named_after);
    let borne_out = match rest.first() {
        None => corner && from_zero,
        Some((_, second)) if indexed(second) => corner || all(&|list| !is_permutation(list.core())),
        Some(_) => from_zero && all(&|list| is_solution(list.core())),
    };
    let ascends = names.len() > 1 && counts_up(names.iter().map(|name| name.number()));
    (ascends && borne_out && !first.bracketed).then_some(*line)
}

/// The size of the boards. Notes in `table` which columns hold no queens.
fn columns(lists: &[&List], given: Option<usize>, table: &mut Table) -> Result<usize> {
    let of_width = |width| lists.iter().map(|list| list.core()).filter(move |it| it.len() == width);
    let support = |width| (of_width(width).count(), of_width(width).any(is_permutation));
    let widths: HashSet<_> = lists.iter().map(|list| list.core().len()).collect();
    let width = widths.iter().copied().max_by_key(|&it| (support(it), it)).unwrap_or(0);
    let rows: Vec<_> = of_width(width).collect();

    // Blank cells at the ends are padding if the boards are whole without them.
    let is_whole = |row: &&[Field]| row.iter().skip(1).all(|field| field.extent() <= width);
    let whole = width >= 4 && commonest(rows.iter().map(is_whole)) == Some(true);
    let full_width = commonest(lists.iter().map(|list| list.fields.len())).unwrap_or(width);
    let has_blanks = lists.iter().any(|list| list.fields.contains(&Field::Blank));
    if has_blanks && !given.map_or(whole, |size| width >= size) {
        return Ok(given.unwrap_or(full_width));
    }
    table.padding = commonest(lists.iter().map(|list| list.leading())).unwrap_or(0);
    let rival = widths.iter().filter(|&&it| it != width && support(it) == support(width)).min();
    match (given, rival) {
        (None, Some(rival)) if support(width).1 => {
            Err(undecided(format_args!("as many lines have {rival} numbers as have {width}")))
        }
        (None, _) if lists.len() == 1 && has_blanks && full_width > width + 1 => {
            Err(undecided("the empty fields may be missing queens or unused cells"))
        }
        _ => extra_columns(&rows, given, table),
    }
}

/// Looks for a first column that numbers the boards and a last that gives their orbits.
fn extra_columns(rows: &[&[Field]], given: Option<usize>, table: &mut Table) -> Result<usize> {
    let (width, several) = (rows[0].len(), rows.len() > 1);
    let (first, last) = (|row: &[Field]| row[0].number(), |row: &[Field]| row[width - 1].number());
    let counting = several && rows.is_sorted_by(|above, below| first(above) < first(below));
    let as_they_are = rows.iter().filter(|row| is_permutation(row)).count();
    for (index, orbit) in [(true, false), (false, true), (true, true)] {
        let size = width.saturating_sub(usize::from(index) + usize::from(orbit));
        if size == 0 || given.is_some_and(|given| given != size) {
            continue;
        }
        let boards = || rows.iter().map(|row| &row[usize::from(index)..][..size]);
        let true_orbits = boards().zip(rows).all(|(board, row)| orbit_of(board) == last(row));
        let small = rows.iter().all(|row| matches!(last(row), Some(1..=8)));
        let orbits_fit = small && (several || true_orbits || last(rows[0]) == Some(1));
        if (index && !several && !matches!(first(rows[0]), Some(0 | 1)))
            || (orbit && !(orbits_fit && table.header.is_none()))
        {
            continue;
        }
        let certain = (!index || counting) && (!orbit || (true_orbits && size > 1));
        let test = if several { is_permutation } else { is_solution };
        let fitting = boards().filter(|board| test(board)).count();
        let better = fitting > as_they_are || given.is_some() || (certain && orbit && several);
        // More rising numbers than a board has rows can only be an index.
        let outgrown = certain && !orbit && rows.len() > width + 1;
        if outgrown || (better && fitting * 2 > rows.len()) {
            if !certain && given.is_none() {
                return Err(undecided(format_args!(
                    "a line may be {width} queens, or {size} with an index or orbit column"
                )));
            }
            (table.index, table.orbit) = (index, orbit);
            return Ok(size);
        }
    }
    Ok(given.unwrap_or(width))
}

fn is_solution(fields: &[Field]) -> bool {
    let lines = |slope: i64| {
        let line = |(at, field): (usize, &Field)| field.extent() as i64 + slope * at as i64;
        fields.iter().enumerate().map(line).collect::<HashSet<_>>().len()
    };
    is_permutation(fields) && lines(1) == fields.len() && lines(-1) == fields.len()
}

/// The orbit that a list of fundamental solutions would give this board.
fn orbit_of(board: &[Field]) -> Option<i32> {
    let base = board.iter().map(|field| field.extent()).min()?;
    let rows: Vec<_> = board.iter().map(|field| (field.extent() - base) as u8).collect();
    (rows.len() <= 32 && is_solution(board)).then(|| orbit_if_smallest(&rows, None))?.map(i32::from)
}

/// A whole board has either a 0 or an N. The majority decides.
fn base<'a>(boards: impl Iterator<Item = &'a [Field]>, size: usize) -> Result<u8> {
    let (mut zeros, mut tops) = (0, 0);
    for board in boards {
        let has = |wanted: i32| {
            board.iter().any(|&field| match field {
                Field::Pair(first, second) => first == wanted || second == wanted,
                _ => field == Field::Number(wanted),
            })
        };
        zeros += usize::from(has(0));
        tops += usize::from(has(size as i32) || has(board.len() as i32));
    }
    if zeros == tops {
        let why = match zeros {
            0 => format!("no board has a 0 or a {size}"),
            _ => format!("as many boards have a 0 as have a {size}"),
        };
        return Err(Error::Invalid(format!(
            "cannot tell whether the numbers count from 0 or from 1: {why}; \
             give --base 0 or --base 1"
        )));
    }
    Ok(u8::from(tops > zeros))
}
